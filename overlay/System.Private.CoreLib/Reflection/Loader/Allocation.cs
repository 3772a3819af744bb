using System;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Cilica;

/// <summary>Allocates from a type alone, which is safe only if the compiler expected it.</summary>
static unsafe class Allocation
{
    public static TypeData* Checked(TypeData* type) =>
        type->IsConstructed ? type : throw NotKept.Part("the code for instances of", type);

    public static object New(TypeData* type)
    {
        object instance = Heap.New(Checked(type));
        if (type->HasFinalizer)
            Finalizers.Register(instance);
        return instance;
    }

    /// <summary>The value of a variable, as an object.</summary>
    public static object Box(TypeData* type, ref byte variable)
    {
        if (type->IsPointer)
            return Pointer.Box(Unsafe.As<byte, nint>(ref variable).ToPointer(), TypeData.ToType(type));
        if (!type->IsValueType)
            return Unsafe.As<byte, object>(ref variable);
        if (type->IsByRefLike)
            throw new NotSupportedException(SR.NotSupported_ByRefLike);
        Checked(type->IsNullable ? type->Related : type);
        return RuntimeHelpers.Box((MethodTable*)type, ref variable);
    }

    /// <summary>Sets a variable from an object that is of its type, or from null for its default.</summary>
    public static void Unbox(TypeData* type, object value, ref byte variable)
    {
        if (type->IsPointer)
            Unsafe.As<byte, nint>(ref variable) = value is null ? 0 : (nint)value;
        else if (!type->IsValueType)
            Unsafe.As<byte, object>(ref variable) = value;
        else if (value is null)
            SpanHelpers.ClearWithoutReferences(ref variable, type->ValueSize);
        else if (type->IsNullable)
            CastHelpers.Unbox_Nullable(ref variable, (MethodTable*)type, value);
        else
            Moves.Value(type, ref variable, ref value.GetRawData(), type->ValueSize);
    }

    /// <summary>A vector of references, without the type loader.</summary>
    public static object[] NewVector(TypeData* element, int length) =>
        Unsafe.As<object[]>(Heap.AllocateArray((TypeData*)Runtime.cilica_instantiate(Metadata.Root->VectorTemplate, &element), length));

    /// <summary>The type of an array that the program makes from its element's.</summary>
    public static RuntimeType ArrayType(RuntimeType element, int rank, bool isVector)
    {
        Uses.Arrays();
        if (element.IsByRef || element.IsByRefLike || element == typeof(void) || element.ContainsGenericParameters)
            throw new NotSupportedException(
                element.IsByRef ? "Cannot create arrays of ByRef values."
                : element.IsByRefLike ? "Cannot create arrays of ByRef-like values."
                : element == typeof(void) ? "Arrays of System.Void are not supported." : "Cannot create arrays of open type.");
        return TypeData.ToType(Checked(TypeData.From(isVector ? element.MakeArrayType() : element.MakeArrayType(rank))));
    }
}
