using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.PointerSize;

#pragma warning disable CS0618 // The overloads that take an object are obsolete.

[Patch(typeof(Marshal))]
static class NativeMarshal
{
    [MethodImpl(AggressiveInlining)]
    public static nint ReadIntPtr(nint source, int offset) => Marshal.ReadInt32(source, offset);

    [MethodImpl(AggressiveInlining)]
    public static void WriteIntPtr(nint destination, int offset, nint value) =>
        Marshal.WriteInt32(destination, offset, (int)value);

    [MethodImpl(AggressiveInlining)]
    public static nint ReadIntPtr(object source, int offset) => Marshal.ReadInt32(source, offset);

    [MethodImpl(AggressiveInlining)]
    public static void WriteIntPtr(object destination, int offset, nint value) =>
        Marshal.WriteInt32(destination, offset, (int)value);
}

[Patch(typeof(RuntimeHelpers))]
static class StringLayout
{
    [MethodImpl(AggressiveInlining)]
    public static int get_OffsetToStringData() => 8;
}
