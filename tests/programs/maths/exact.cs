// The functions whose results are exact or correctly rounded, and the bit operations.
using System;
using System.Buffers.Binary;
using System.Numerics;
using System.Runtime.CompilerServices;

foreach (double x in Edges.Of<double>().AsSpan(0, 32))
foreach (double y in Edges.Of<double>().AsSpan(0, 32))
{
    float a = (float)x, b = (float)y;
    Digest.Restart();
    Digest.Add(Math.Abs(x));
    Digest.Add(Math.Sqrt(x));
    Digest.Add(Math.Ceiling(x));
    Digest.Add(Math.Floor(x));
    Digest.Add(Math.Truncate(x));
    Digest.Add(Math.Round(x));
    Digest.Add(Math.Round(x, MidpointRounding.AwayFromZero));
    Digest.Add(Math.Round(x, 1));
    Digest.Add(Math.Min(x, y));
    Digest.Add(Math.Max(x, y));
    Digest.Add(Math.MaxMagnitude(x, y));
    Digest.Add(Math.CopySign(x, y));
    Digest.Add(Math.FusedMultiplyAdd(x, y, -x));
    Digest.Add(MathF.Abs(a));
    Digest.Add(MathF.Sqrt(a));
    Digest.Add(MathF.Ceiling(a));
    Digest.Add(MathF.Floor(a));
    Digest.Add(MathF.Truncate(a));
    Digest.Add(MathF.Round(a));
    Digest.Add(MathF.Round(a, MidpointRounding.AwayFromZero));
    Digest.Add(MathF.Round(a, 1));
    Digest.Add(MathF.Min(a, b));
    Digest.Add(MathF.Max(a, b));
    Digest.Add(MathF.MaxMagnitude(a, b));
    Digest.Add(MathF.CopySign(a, b));
    Digest.Add(MathF.FusedMultiplyAdd(a, b, -a));
    Digest.Add(double.IsNaN(x) ? 0 : BitConverter.SingleToInt32Bits(a));
    Digest.Add(double.ConvertToIntegerNative<int>(double.IsNaN(x) ? 0 : Math.Clamp(x, -1e9, 1e9)));
}
Digest.Print("real");

foreach (long x in Edges.Of<long>().AsSpan(0, 32))
foreach (long y in Edges.Of<long>().AsSpan(0, 32))
{
    (uint a, ulong b, int count) = ((uint)x, (ulong)x, (int)y);
    Digest.Restart();
    Digest.Add((long)BitOperations.LeadingZeroCount(a));
    Digest.Add((long)BitOperations.LeadingZeroCount(b));
    Digest.Add((long)BitOperations.TrailingZeroCount(a));
    Digest.Add((long)BitOperations.TrailingZeroCount(b));
    Digest.Add((long)BitOperations.PopCount(a));
    Digest.Add((long)BitOperations.PopCount(b));
    Digest.Add((long)BitOperations.Log2(a));
    Digest.Add((long)BitOperations.Log2(b));
    Digest.Add((long)BitOperations.RoundUpToPowerOf2(a));
    Digest.Add((long)BitOperations.RoundUpToPowerOf2(b));
    Digest.Add((long)BitOperations.RotateLeft(a, count));
    Digest.Add((long)BitOperations.RotateLeft(b, count));
    Digest.Add((long)BitOperations.RotateRight(a, count));
    Digest.Add((long)BitOperations.RotateRight(b, count));
    Digest.Add(BinaryPrimitives.ReverseEndianness(x));
    Digest.Add(BinaryPrimitives.ReverseEndianness(a));
    Digest.Add(Math.BigMul(x, y, out long low));
    Digest.Add(low);
    Digest.Add((long)Math.BigMul(b, (ulong)y, out _));
    Digest.Add(short.LeadingZeroCount((short)x));
    Digest.Add(long.TrailingZeroCount(x));
    Digest.Add(BitConverter.Int64BitsToDouble(x));
    Digest.Add(BitConverter.UInt32BitsToSingle(a));
}
Digest.Print("integer");

static class Edges
{
    static readonly long[] integers =
    [
        0, 1, -1, 2, 3, 127, 128, -128, -129, 255, 256, 32767, 32768, -32768, -32769, 65535, 65536, int.MaxValue,
        int.MinValue, 0x80000000, uint.MaxValue, 1L << 32, -0x80000001L, long.MaxValue, long.MinValue,
        0x123456789abcdef, -77, 7, 15, 16, 0x20000020000001, 4,
    ];

    static readonly double[] reals =
    [
        0, -0.0, 1, -1, 0.5, -0.5, 1.5, 2.5, -2.5, double.NaN, 0.1, double.PositiveInfinity, double.NegativeInfinity, 1e-40,
        double.Epsilon, 2147483648, -2147483904, 4294967296, 3e9, 1e19, -1e19, 9.3e18, 2e19, 1e300, -1e300, 8388609,
        0.49999999999999994, 3, -7.75, 100, 1e-3, 4,
    ];

    // The same values come in two orders, so that each meets many others.
    public static T[] Of<T>() where T : INumberBase<T>
    {
        var values = new T[96];
        for (int i = 0; i < values.Length; i++)
        {
            int at = (i < 32 ? i : i * 7) % 32;
            bool isReal = typeof(T) == typeof(float) || typeof(T) == typeof(double);
            values[i] = isReal ? T.CreateTruncating(reals[at]) : T.CreateTruncating(integers[at]);
        }
        return values;
    }
}

// Hashes what each operation gives over all inputs. Every NaN counts as the same.
static class Digest
{
    static readonly string[] names = new string[100];
    static readonly uint[] hashes = new uint[100];
    static int next;

    public static void Restart() => next = 0;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Add(long value, [CallerArgumentExpression(nameof(value))] string name = "")
    {
        names[next] = name;
        hashes[next] = Mix(hashes[next], value);
        next++;
    }

    public static void Add(bool value, [CallerArgumentExpression(nameof(value))] string name = "") =>
        Add(value ? 1 : 0, name);

    public static void Add(double value, [CallerArgumentExpression(nameof(value))] string name = "") =>
        Add(double.IsNaN(value) ? -1 : BitConverter.DoubleToInt64Bits(value), name);

    public static void Print(string title)
    {
        for (int i = 0; i < next; i++) Console.WriteLine(title + " " + names[i] + " " + hashes[i].ToString());
        Array.Clear(hashes);
    }

    static uint Mix(uint hash, long value) => (uint)((((ulong)value ^ hash) + 1) * 0x9e3779b97f4a7c15 >> 32) + hash * 31;
}
