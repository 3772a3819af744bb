using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Cilica;

/// <summary>What calls into C need. Objects never move, so an argument is a reference that outlives the call.</summary>
public static unsafe class NativeCalls
{
    /// <summary>An intrinsic: the address of the C library's <c>errno</c>, or null if none is linked.</summary>
    public static int* ErrorNumber() => null;

    /// <summary>An intrinsic that runs the C library's <c>atexit</c> handlers and flushes its streams, if it is linked.</summary>
    public static void Destruct() { }

    public static ref byte Utf8(string text)
    {
        if (text == null)
            return ref Unsafe.NullRef<byte>();
        byte[] bytes = new byte[Encoding.UTF8.GetByteCount(text) + 1];
        Encoding.UTF8.GetBytes(text, bytes);
        return ref bytes[0];
    }

    public static ref char Utf16(string text) => ref text == null ? ref Unsafe.NullRef<char>() : ref text._firstChar;

    public static ref byte Elements(byte[] vector) =>
        ref vector == null ? ref Unsafe.NullRef<byte>() : ref MemoryMarshal.GetArrayDataReference(vector);

    /// <summary>As in .NET, a string that C returns belongs to the caller.</summary>
    public static string TakeUtf8(nint text) => Freeing(text, Marshal.PtrToStringUTF8(text));

    public static string TakeUtf16(nint text) => Freeing(text, Marshal.PtrToStringUni(text));

    static string Freeing(nint block, string copy)
    {
        Runtime.free((void*)block);
        return copy;
    }

    public static void ClearError() => Marshal.SetLastSystemError(0);

    public static void SaveError() => Marshal.SetLastPInvokeError(Marshal.GetLastSystemError());
}
