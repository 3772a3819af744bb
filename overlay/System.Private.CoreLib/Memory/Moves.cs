using System;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

static unsafe class Moves
{
    /// <summary>Copies values of a type that is known only at run time.</summary>
    public static void Value(TypeData* type, ref byte to, ref byte from, nuint length)
    {
        if (type->HoldsReferences)
            Buffer.BulkMoveWithWriteBarrier(ref to, ref from, length);
        else
            SpanHelpers.Memmove(ref to, ref from, length);
    }

    /// <summary>Moves one to two <typeparamref name="T"/>s' worth of bytes, as a first and a last that may overlap.</summary>
    [MethodImpl(AggressiveInlining)]
    public static void Ends<T>(ref byte to, ref byte from, nuint length) where T : unmanaged
    {
        nuint offset = length - (nuint)sizeof(T);
        T first = Unsafe.ReadUnaligned<T>(ref from), last = Unsafe.ReadUnaligned<T>(ref Unsafe.Add(ref from, offset));
        Unsafe.WriteUnaligned(ref to, first);
        Unsafe.WriteUnaligned(ref Unsafe.Add(ref to, offset), last);
    }

    [MethodImpl(AggressiveInlining)]
    public static void ClearEnds<T>(ref byte to, nuint length) where T : unmanaged
    {
        Unsafe.WriteUnaligned(ref to, default(T));
        Unsafe.WriteUnaligned(ref Unsafe.Add(ref to, length - (nuint)sizeof(T)), default(T));
    }
}

/// <summary>Engines leave the module for <c>memory.copy</c> and <c>memory.fill</c>, so short runs avoid them.</summary>
[Patch(typeof(SpanHelpers))]
static class BlockPatch
{
    public static void Memmove(ref byte to, ref byte from, nuint length)
    {
        if (Intrinsics.OptimizesForSize() || length > 64)
            Intrinsics.Copy(ref to, ref from, length);
        else if (length > 32)
        {
            ref byte tail = ref Unsafe.Add(ref from, length - 32);
            var third = Unsafe.ReadUnaligned<Vector128<byte>>(ref tail);
            var fourth = Unsafe.ReadUnaligned<Vector128<byte>>(ref Unsafe.Add(ref tail, 16));
            Moves.Ends<Vector128<byte>>(ref to, ref from, 32);
            Unsafe.WriteUnaligned(ref Unsafe.Add(ref to, length - 32), third);
            Unsafe.WriteUnaligned(ref Unsafe.Add(ref to, length - 16), fourth);
        }
        else if (length >= 16)
            Moves.Ends<Vector128<byte>>(ref to, ref from, length);
        else if (length >= 8)
            Moves.Ends<long>(ref to, ref from, length);
        else if (length >= 4)
            Moves.Ends<int>(ref to, ref from, length);
        else if (length >= 2)
            Moves.Ends<short>(ref to, ref from, length);
        else if (length != 0)
            to = from;
    }

    public static void ClearWithoutReferences(ref byte to, nuint length)
    {
        if (Intrinsics.OptimizesForSize() || length > 256)
            Intrinsics.Fill(ref to, 0, length);
        else if (length >= 16)
        {
            for (nuint offset = 16; offset + 16 < length; offset += 16)
                Unsafe.WriteUnaligned(ref Unsafe.Add(ref to, offset), default(Vector128<byte>));
            Moves.ClearEnds<Vector128<byte>>(ref to, length);
        }
        else if (length >= 8)
            Moves.ClearEnds<long>(ref to, length);
        else if (length >= 4)
            Moves.ClearEnds<int>(ref to, length);
        else if (length >= 2)
            Moves.ClearEnds<short>(ref to, length);
        else if (length != 0)
            to = 0;
    }

    [MethodImpl(AggressiveInlining)]
    public static void ClearWithReferences(ref nint to, nuint words) =>
        SpanHelpers.ClearWithoutReferences(ref Unsafe.As<nint, byte>(ref to), words * 4);
}

[Patch(typeof(Buffer))]
static class BufferPatch
{
    [MethodImpl(AggressiveInlining)]
    public static void BulkMoveWithWriteBarrier(ref byte to, ref byte from, nuint length)
    {
        SpanHelpers.Memmove(ref to, ref from, length);
        if (Intrinsics.HasWriteBarriers())
            Runtime.cilica_mark_cards(ref to, length);
    }

    public static void MemmoveInternal(ref byte to, ref byte from, nuint length) => Intrinsics.Copy(ref to, ref from, length);
    public static void ZeroMemoryInternal(ref byte to, nuint length) => Intrinsics.Fill(ref to, 0, length);
}
