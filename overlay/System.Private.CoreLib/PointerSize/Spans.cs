using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.PointerSize;

[Patch(typeof(SpanHelpers))]
static class SpanEquality
{
    // In each case the last load ends at the last byte, and may overlap the one before.
    public static bool SequenceEqual(ref byte first, ref byte second, nuint length)
    {
        if (length >= 16)
        {
            if (Unsafe.AreSame(ref first, ref second)) return true;
            nuint last = length - 16;
            for (nuint at = 0; at < last; at += 16)
                if (Vector128.LoadUnsafe(ref first, at) != Vector128.LoadUnsafe(ref second, at)) return false;
            return Vector128.LoadUnsafe(ref first, last) == Vector128.LoadUnsafe(ref second, last);
        }
        if (length >= 8)
            return ((Read<ulong>(ref first, 0) ^ Read<ulong>(ref second, 0))
                | (Read<ulong>(ref first, length - 8) ^ Read<ulong>(ref second, length - 8))) == 0;
        if (length >= 4)
            return ((Read<uint>(ref first, 0) ^ Read<uint>(ref second, 0))
                | (Read<uint>(ref first, length - 4) ^ Read<uint>(ref second, length - 4))) == 0;
        if (length >= 2)
            return ((Read<ushort>(ref first, 0) ^ Read<ushort>(ref second, 0))
                | (Read<ushort>(ref first, length - 2) ^ Read<ushort>(ref second, length - 2))) == 0;
        return length == 0 || first == second;
    }

    [MethodImpl(AggressiveInlining)]
    private static T Read<T>(ref byte start, nuint offset) =>
        Unsafe.ReadUnaligned<T>(ref Unsafe.Add(ref start, offset));
}

/// <summary>CoreLib searches native integers as <c>ulong</c>.</summary>
[Patch(typeof(MemoryExtensions))]
static class NativeRanges
{
    [MethodImpl(AggressiveInlining)]
    public static int IndexOfAnyInRange<T>(ReadOnlySpan<T> span, T low, T high) where T : IComparable<T> =>
        typeof(T) == typeof(nint) || typeof(T) == typeof(nuint)
            ? SpanHelpers.IndexOfAnyInRangeUnsignedNumber(
                ref Word(ref MemoryMarshal.GetReference(span)), Word(ref low), Word(ref high), span.Length)
            : MemoryExtensions.IndexOfAnyInRange(span, low, high);

    [MethodImpl(AggressiveInlining)]
    public static int IndexOfAnyExceptInRange<T>(ReadOnlySpan<T> span, T low, T high) where T : IComparable<T> =>
        typeof(T) == typeof(nint) || typeof(T) == typeof(nuint)
            ? SpanHelpers.IndexOfAnyExceptInRangeUnsignedNumber(
                ref Word(ref MemoryMarshal.GetReference(span)), Word(ref low), Word(ref high), span.Length)
            : MemoryExtensions.IndexOfAnyExceptInRange(span, low, high);

    [MethodImpl(AggressiveInlining)]
    public static int LastIndexOfAnyInRange<T>(ReadOnlySpan<T> span, T low, T high) where T : IComparable<T> =>
        typeof(T) == typeof(nint) || typeof(T) == typeof(nuint)
            ? SpanHelpers.LastIndexOfAnyInRangeUnsignedNumber(
                ref Word(ref MemoryMarshal.GetReference(span)), Word(ref low), Word(ref high), span.Length)
            : MemoryExtensions.LastIndexOfAnyInRange(span, low, high);

    [MethodImpl(AggressiveInlining)]
    public static int LastIndexOfAnyExceptInRange<T>(ReadOnlySpan<T> span, T low, T high) where T : IComparable<T> =>
        typeof(T) == typeof(nint) || typeof(T) == typeof(nuint)
            ? SpanHelpers.LastIndexOfAnyExceptInRangeUnsignedNumber(
                ref Word(ref MemoryMarshal.GetReference(span)), Word(ref low), Word(ref high), span.Length)
            : MemoryExtensions.LastIndexOfAnyExceptInRange(span, low, high);

    [MethodImpl(AggressiveInlining)]
    private static ref uint Word<T>(ref T value) => ref Unsafe.As<T, uint>(ref value);
}
