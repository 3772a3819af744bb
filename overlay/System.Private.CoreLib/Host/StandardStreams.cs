using System;
using System.IO;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

#pragma warning disable CS0649 // The scratch space is written through a pointer.

namespace Cilica;

/// <summary>The process's three streams. Nothing is held back between calls, so a trap loses no output.</summary>
public static unsafe class StandardStreams
{
    public const int Input = 0, Output = 1, Error = 2;
    const int BufferSize = 4096;

    struct Scratch
    {
        // The longest step adds a replacement character and three more bytes; then comes the line's end.
        public fixed byte Bytes[BufferSize + 8];

        /// <summary>For each stream, a high surrogate that ended the last write.</summary>
        public fixed char Pending[3];
    }

    static Scratch s_scratch;

    [MethodImpl(AggressiveInlining)]
    public static void Write(int descriptor, string text, bool endLine) =>
        Write(descriptor, ref text == null ? ref Unsafe.NullRef<char>() : ref text._firstChar, text == null ? 0 : text.Length, endLine);

    /// <summary>Writes text as UTF-8. A surrogate without its partner becomes U+FFFD.</summary>
    [MethodImpl(NoInlining), SkipLocalsInit]
    public static void Write(int descriptor, ref char text, int length, bool endLine)
    {
        var scratch = (Scratch*)Unsafe.AsPointer(ref s_scratch);
        byte* start = scratch->Bytes, end = start;
        uint high = scratch->Pending[descriptor];
        for (int i = 0, count = endLine ? length + 1 : length; i < count; i++)
        {
            uint unit = i < length ? Unsafe.Add(ref text, i) : '\n';
            if ((unit | high) < 0x80)
                *end++ = (byte)unit;
            else
            {
                bool isLow = unit - 0xdc00 < 0x400;
                if (high != 0 && !isLow)
                    end = Encode(end, 0xfffd);
                if (isLow)
                    unit = high == 0 ? 0xfffd : (high << 10) + unit - 0x35f_dc00;
                high = unit - 0xd800 < 0x400 ? unit : 0;
                if (high == 0)
                    end = Encode(end, unit);
            }
            if (end - start >= BufferSize)
            {
                WriteBytes(descriptor, start, (int)(end - start));
                end = start;
            }
        }
        scratch->Pending[descriptor] = (char)high;
        WriteBytes(descriptor, start, (int)(end - start));
    }

    [MethodImpl(NoInlining)]
    static byte* Encode(byte* to, uint scalar)
    {
        int extra = scalar < 0x80 ? 0 : scalar < 0x800 ? 1 : scalar < 0x1_0000 ? 2 : 3;
        for (int i = extra; i > 0; i--, scalar >>= 6)
            to[i] = (byte)(0x80 | (scalar & 0x3f));
        *to = (byte)(extra == 0 ? scalar : (0xff80u >> extra) | scalar);
        return to + extra + 1;
    }

    /// <summary>Output to a closed stream is dropped, as .NET drops it on a broken pipe.</summary>
    [MethodImpl(NoInlining)]
    public static void WriteBytes(int descriptor, byte* bytes, int length)
    {
        var rest = new Wasi.Slice { Start = bytes, Length = length };
        while (rest.Length > 0)
        {
            int written = 0;
            int error = Wasi.fd_write(descriptor, &rest, 1, &written);
            if (error is not (0 or Wasi.TryAgain or Wasi.Interrupted))
                return;
            rest.Start += written;
            rest.Length -= written;
        }
    }

    public static int ReadInput(Span<byte> buffer)
    {
        fixed (byte* start = buffer)
        {
            var slice = new Wasi.Slice { Start = start, Length = buffer.Length };
            int read = 0, error;
            do error = Wasi.fd_read(Input, &slice, 1, &read);
            while (error is Wasi.TryAgain or Wasi.Interrupted);
            return error == 0 ? read : throw new IOException("Standard input cannot be read.", error);
        }
    }

    public static bool IsTerminal(int descriptor)
    {
        // Of character devices, only terminals cannot seek.
        const int CharacterDevice = 2, SeekRight = 1 << 2;
        long* status = stackalloc long[3];
        return Wasi.fd_fdstat_get(descriptor, status) == 0 && *(byte*)status == CharacterDevice && (status[1] & SeekRight) == 0;
    }
}
