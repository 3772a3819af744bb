// Native integers behave as the fixed-size integers of their width do, whichever that is.
using System;
using System.Globalization;
using System.Numerics;

if (IntPtr.Size == 4)
{
    Compare<nint, int>();
    Compare<nuint, uint>();
}
else
{
    Compare<nint, long>();
    Compare<nuint, ulong>();
}

static void Compare<TNative, TFixed>()
    where TNative : IBinaryInteger<TNative>, IMinMaxValue<TNative>
    where TFixed : IBinaryInteger<TFixed>, IMinMaxValue<TFixed>
{
    long[] values = [0, 1, -1, 255, -129, int.MaxValue, int.MinValue, uint.MaxValue, 1L << 32, long.MaxValue, long.MinValue];
    foreach (long value in values)
    {
        string native = Describe<TNative>(value), expected = Describe<TFixed>(value);
        Console.WriteLine(native == expected ? "same" : native + " is not " + expected);
    }
}

static string Describe<T>(long source) where T : IBinaryInteger<T>, IMinMaxValue<T>
{
    T value = T.CreateTruncating(source);
    byte[] bytes = new byte[9];
    char[] text = new char[20];
    T[] parsed = [T.One, T.One];
    return string.Join(" ", new object[]
    {
        T.MinValue, T.MaxValue, value, value.ToString("x", null), value.GetByteCount(), value.GetShortestBitLength(),
        value.TryFormat(text, out int length, "X", null), new string(text, 0, length),
        T.TryParse(source.ToString(), NumberStyles.Integer, null, out parsed[0]), parsed[0], parsed[1],
        T.Parse(value.ToString("x", null), NumberStyles.HexNumber, null),
        T.LeadingZeroCount(value), T.TrailingZeroCount(value), T.PopCount(value), T.Log2(value >>> 1),
        T.RotateLeft(value, 5), T.RotateRight(value, 37), value << 33,
        value.TryWriteBigEndian(bytes, out length), length, Convert.ToHexString(bytes),
        T.TryReadBigEndian(bytes.AsSpan(0, 5), false, out T read), read,
        value.TryWriteLittleEndian(bytes, out length), length, Convert.ToHexString(bytes),
        T.TryReadLittleEndian(bytes, true, out read), read,
        T.CreateSaturating(source), T.CreateSaturating((ulong)source), T.CreateSaturating((uint)source),
        T.CreateSaturating((Int128)source), T.CreateSaturating((UInt128)source), T.CreateSaturating((double)source),
        T.CreateSaturating((decimal)source), T.CreateTruncating((decimal)source),
        uint.CreateSaturating(value), short.CreateSaturating(value), long.CreateSaturating(value),
    });
}
