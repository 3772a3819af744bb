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

    public static void* Allocate(int count, int size) => NativeMemory.AllocZeroed((nuint)count, (nuint)size);

    public static void Free(void* block) => Runtime.free(block);

    public static nint CopyUtf8(string text) => Marshal.StringToCoTaskMemUTF8(text);

    public static nint CopyUtf16(string text) => Marshal.StringToCoTaskMemUni(text);

    public static string ReadUtf8(nint text) => Marshal.PtrToStringUTF8(text);

    public static string ReadUtf16(nint text) => Marshal.PtrToStringUni(text);

    /// <summary>Fills zeroed room with as many characters as leave one for the end.</summary>
    public static void FillUtf8(string text, byte* room, int length)
    {
        int count = Encoding.UTF8.GetBytes(Start(text, length - 1), new Span<byte>(room, length));
        room[Math.Min(count, length - 1)] = 0;
    }

    public static void FillUtf16(string text, char* room, int length) => Start(text, length - 1).CopyTo(new Span<char>(room, length));

    static ReadOnlySpan<char> Start(ReadOnlySpan<char> text, int most) => text[..Math.Min(text.Length, most)];

    public static string ReadFilledUtf8(byte* room, int length) => Encoding.UTF8.GetString(BeforeZero(new ReadOnlySpan<byte>(room, length)));

    public static string ReadFilledUtf16(char* room, int length) => new(BeforeZero(new ReadOnlySpan<char>(room, length)));

    static ReadOnlySpan<T> BeforeZero<T>(ReadOnlySpan<T> units) where T : struct, IEquatable<T> =>
        units.IndexOf(default(T)) is >= 0 and int end ? units[..end] : units;

    /// <summary>C may fill a builder's capacity and one unit more. Another zero ends whatever it leaves.</summary>
    public static byte* BufferUtf8(StringBuilder builder, bool isFilled)
    {
        if (builder == null)
            return null;
        int length = Encoding.UTF8.GetMaxByteCount(builder.Capacity);
        byte* buffer = (byte*)Allocate(length + 1, 1);
        if (isFilled)
            Encoding.UTF8.GetBytes(builder.ToString(), new Span<byte>(buffer, length));
        return buffer;
    }

    public static char* BufferUtf16(StringBuilder builder, bool isFilled)
    {
        if (builder == null)
            return null;
        char* buffer = (char*)Allocate(builder.Capacity + 2, sizeof(char));
        if (isFilled)
            builder.CopyTo(0, new Span<char>(buffer, builder.Length), builder.Length);
        return buffer;
    }

    public static void RefillUtf8(StringBuilder builder, nint buffer) => builder.Clear().Append(ReadUtf8(buffer));

    public static void RefillUtf16(StringBuilder builder, nint buffer) => builder.Clear().Append(ReadUtf16(buffer));

    /// <summary>As in .NET, a character outside ASCII becomes the first byte of its UTF-8.</summary>
    public static byte Narrow(char unit) =>
        (byte)(unit < 0x80 ? unit : unit < 0x800 ? 0xc0 | unit >> 6 : char.IsSurrogate(unit) ? 0xef : 0xe0 | unit >> 12);

    public static char Widen(byte unit) => unit < 0x80 ? (char)unit : '\ufffd';

    public static void RequireLength(byte[] vector, int least)
    {
        if (vector.Length < least)
            throw new ArgumentException(
                "Type could not be marshaled because the length of an embedded array instance does not match the declared length in the layout.");
    }

    public static nint Acquire(SafeHandle pHandle, ref bool isAcquired)
    {
        ArgumentNullException.ThrowIfNull(pHandle);
        pHandle.DangerousAddRef(ref isAcquired);
        return pHandle.DangerousGetHandle();
    }

    public static void Release(SafeHandle handle) => handle.DangerousRelease();

    public static void Adopt(SafeHandle handle, nint value) => Marshal.InitHandle(handle, value);

    public static nint HandleOf(HandleRef reference) => reference.Handle;

    public static void ThrowNull(string name) => throw new ArgumentNullException(name);

    public static void ClearError() => Marshal.SetLastSystemError(0);

    public static void SaveError() => Marshal.SetLastPInvokeError(Marshal.GetLastSystemError());
}
