using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

#pragma warning disable CS0649 // The reserve is written through a pointer.

namespace Cilica;

/// <summary>Allocation, where it is not inline.</summary>
public static unsafe class Heap
{
    const int LongestString = 0x3fff_ffdf;
    const uint LargestObject = 0x7fff_fff8;

    [MethodImpl(NoInlining)]
    public static object Allocate(TypeData* type, uint size)
    {
        object result = Runtime.cilica_allocate(type, size);
        if (result == null)
            ThrowOutOfMemory();
        return result;
    }

    [MethodImpl(NoInlining)]
    public static object AllocateArray(TypeData* type, int length)
    {
        if (length < 0)
            Exceptions.ThrowOverflow();
        ulong size = type->BaseSize - 4 + (ulong)(uint)length * type->ComponentSize + 7;
        if (size > LargestObject || length > (type->IsArray ? Array.MaxLength : LongestString))
            ThrowOutOfMemory();
        object result = Allocate(type, (uint)size & ~7u);
        Unsafe.As<RawArrayData>(result).Length = (uint)length;
        return result;
    }

    /// <summary>The arguments are the lengths, or pairs of a lower bound and a length.</summary>
    [MethodImpl(NoInlining)]
    public static object AllocateGrid(TypeData* type, int* arguments, int count)
    {
        int rank = type->Rank, stride = count / rank;
        int* lengths = arguments + stride - 1;
        ulong total = 1;
        for (int i = 0; i < rank; i++)
        {
            int length = lengths[i * stride];
            if (length < 0)
                Exceptions.ThrowOverflow();
            if (stride == 2 && (long)arguments[i * 2] + length - 1 > int.MaxValue)
                throw new ArgumentOutOfRangeException(null, "Higher indices will exceed Int32.MaxValue because of large lower bound and/or length.");
            total *= (uint)length;
            if (total > int.MaxValue)
                ThrowOutOfMemory();
        }

        object result = AllocateArray(type, (int)total);
        ref int bounds = ref Unsafe.As<byte, int>(ref Unsafe.As<RawArrayData>(result).Data);
        for (int i = 0; i < rank; i++)
        {
            Unsafe.Add(ref bounds, i) = lengths[i * stride];
            if (stride == 2)
                Unsafe.Add(ref bounds, rank + i) = arguments[i * 2];
        }
        return result;
    }

    /// <summary>Fills an array from a field's data, of which <paramref name="available"/> bytes exist.</summary>
    public static void InitializeArray(object array, void* data, int available)
    {
        TypeData* type = TypeData.Of(array);
        if (!type->Related->IsPrimitiveOrEnum)
            throw new ArgumentException(SR.Argument_BadArrayForInitializeArray);
        uint length = Unsafe.As<RawArrayData>(array).Length * type->ComponentSize;
        if (length > (uint)available)
            throw new ArgumentException(SR.Argument_BadFieldForInitializeArray);
        Intrinsics.Copy(ref MemoryMarshal.GetArrayDataReference(Unsafe.As<Array>(array)), ref *(byte*)data, length);
    }

    [MethodImpl(AggressiveInlining)]
    public static void RegisterFinalizer(object instance) => Finalizers.Register(instance);

    /// <summary>A zeroed instance of a class or a box, as <c>newobj</c> would allocate it.</summary>
    internal static object New(TypeData* type) => Allocate(type, (type->BaseSize + 3) & ~7u);

    /// <summary>Room among the roots for an exception, whatever the alignment.</summary>
    [InlineArray(20)]
    struct Reserve
    {
        object _word;
    }

    static Reserve s_reserve;
    static bool s_exhausted;

    static TypeData** ReserveAddress => (TypeData**)(((nuint)Unsafe.AsPointer(ref s_reserve[0]) + 7) & ~(nuint)7);

    internal static bool IsReserve(object exception) => Intrinsics.AddressOf(exception) == ReserveAddress;

    [MethodImpl(NoInlining)]
    static void ThrowOutOfMemory()
    {
        OutOfMemoryException exception;
        if (s_exhausted)
        {
            // There was no room for the exception either.
            TypeData** address = ReserveAddress;
            *address = TypeData.From(typeof(OutOfMemoryException));
            exception = Unsafe.As<OutOfMemoryException>(Intrinsics.ObjectAt(address));
            exception._HResult = unchecked((int)0x8007_000e);
        }
        else
        {
            s_exhausted = true;
            exception = new OutOfMemoryException();
        }
        s_exhausted = false;
        exception._message = null;
        throw exception;
    }
}
