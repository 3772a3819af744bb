using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

[Patch(typeof(Array))]
static unsafe class ArrayPatch
{
    /// <summary>Native integers are given as 32-bit ones, because CoreLib's searches and sorts would take them for 64.</summary>
    public static CorElementType GetCorElementTypeOfElementType(Array self) => TypeData.Of(self)->Related->ElementType switch
    {
        CorElementType.ELEMENT_TYPE_I => CorElementType.ELEMENT_TYPE_I4,
        CorElementType.ELEMENT_TYPE_U => CorElementType.ELEMENT_TYPE_U4,
        var other => other,
    };

    [MethodImpl(AggressiveInlining)]
    public static int GetLength(Array self, int dimension) => IsOnly(self, dimension) ? self.Length : Bound(self, dimension, 0);

    [MethodImpl(AggressiveInlining)]
    public static int GetLowerBound(Array self, int dimension) => IsOnly(self, dimension) ? 0 : Bound(self, dimension, TypeData.Of(self)->Rank);

    [MethodImpl(AggressiveInlining)]
    public static int GetUpperBound(Array self, int dimension) => self.GetLowerBound(dimension) + self.GetLength(dimension) - 1;

    [MethodImpl(AggressiveInlining)]
    static bool IsOnly(Array array, int dimension) => dimension == 0 && TypeData.Of(array)->IsVector;

    /// <summary>A word of the lengths and lower bounds that precede the elements.</summary>
    [MethodImpl(AggressiveInlining)]
    static int Bound(Array array, int dimension, int skipped)
    {
        if ((uint)dimension >= TypeData.Of(array)->Rank)
            ThrowNoDimension();
        return Unsafe.Add(ref Unsafe.As<byte, int>(ref Unsafe.As<RawArrayData>(array).Data), skipped + dimension);
    }

    static void ThrowNoDimension() => throw new IndexOutOfRangeException(SR.IndexOutOfRange_ArrayRankIndex);

    public static Array InternalCreate(RuntimeType element, int rank, int* lengths, int* lowerBounds) =>
        InternalCreateFromArrayType(Allocation.ArrayType(element, rank, rank == 1 && (lowerBounds == null || *lowerBounds == 0)), rank, lengths, lowerBounds);

    public static Array InternalCreateFromArrayType(RuntimeType arrayType, int rank, int* lengths, int* lowerBounds)
    {
        TypeData* type = TypeData.From(arrayType);
        if (type->IsVector)
            return Unsafe.As<Array>(Heap.AllocateArray(type, *lengths));
        int* pairs = stackalloc int[rank * 2];
        for (int i = 0; i < rank; i++)
        {
            pairs[i * 2] = lowerBounds == null ? 0 : lowerBounds[i];
            pairs[i * 2 + 1] = lengths[i];
        }
        return Unsafe.As<Array>(Heap.AllocateGrid(type, pairs, rank * 2));
    }

    /// <summary>Only a struct can have a constructor to run, and only reflection knows which do.</summary>
    public static void Initialize(Array self)
    {
        TypeData* element = TypeData.Of(self)->Related;
        if (!element->IsValueType || element->IsPrimitiveOrEnum || element->IsNullable)
            return;
        if (Array.Find(TypeMembers.Of(element).Constructors, own => !own.Routine.IsStatic && own.Routine.ParameterCount == 0) is not { } constructor)
            return;
        Uses.Construct();
        var run = (delegate*<ref byte, void>)Call.Of(constructor.Routine).Target;
        for (nuint i = 0; i < self.NativeLength; i++)
            run(ref Unsafe.Add(ref System.Runtime.InteropServices.MemoryMarshal.GetArrayDataReference(self), i * element->ValueSize));
    }
}
