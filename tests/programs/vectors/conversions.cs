// Widening, narrowing, conversion, rounding and shuffles of Vector128.
using System;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;

for (int i = 0; i < 64; i++)
{
    var i8 = Vector128.Create(Edges.Of<sbyte>(), i);
    var u8 = Vector128.Create(Edges.Of<byte>(), i);
    var i16 = Vector128.Create(Edges.Of<short>(), i);
    var u16 = Vector128.Create(Edges.Of<ushort>(), i);
    var i32 = Vector128.Create(Edges.Of<int>(), i);
    var u32 = Vector128.Create(Edges.Of<uint>(), i);
    var i64 = Vector128.Create(Edges.Of<long>(), i);
    var u64 = Vector128.Create(Edges.Of<ulong>(), i);
    var f32 = Vector128.Create(Edges.Of<float>(), i);
    var f64 = Vector128.Create(Edges.Of<double>(), i);
    Digest.Restart();
    Digest.Add(Vector128.WidenLower(i8));
    Digest.Add(Vector128.WidenUpper(i8));
    Digest.Add(Vector128.WidenLower(u8));
    Digest.Add(Vector128.WidenUpper(u8));
    Digest.Add(Vector128.WidenLower(i16));
    Digest.Add(Vector128.WidenUpper(i16));
    Digest.Add(Vector128.WidenLower(u16));
    Digest.Add(Vector128.WidenUpper(u16));
    Digest.Add(Vector128.WidenLower(i32));
    Digest.Add(Vector128.WidenUpper(i32));
    Digest.Add(Vector128.WidenLower(u32));
    Digest.Add(Vector128.WidenUpper(u32));
    Digest.Add(Vector128.WidenLower(f32));
    Digest.Add(Vector128.WidenUpper(f32));
    Digest.Add(Vector128.Narrow(i16, ~i16));
    Digest.Add(Vector128.NarrowWithSaturation(i16, ~i16));
    Digest.Add(Vector128.Narrow(u16, ~u16));
    Digest.Add(Vector128.NarrowWithSaturation(u16, ~u16));
    Digest.Add(Vector128.Narrow(i32, ~i32));
    Digest.Add(Vector128.NarrowWithSaturation(i32, ~i32));
    Digest.Add(Vector128.Narrow(u32, ~u32));
    Digest.Add(Vector128.NarrowWithSaturation(u32, ~u32));
    Digest.Add(Vector128.Narrow(i64, ~i64));
    Digest.Add(Vector128.NarrowWithSaturation(i64, ~i64));
    Digest.Add(Vector128.Narrow(u64, ~u64));
    Digest.Add(Vector128.NarrowWithSaturation(u64, ~u64));
    Digest.Add(Vector128.Narrow(f64, ~f64));
    Digest.Add(Vector128.NarrowWithSaturation(f64, ~f64));
    Digest.Add(Vector128.ConvertToSingle(i32));
    Digest.Add(Vector128.ConvertToSingle(u32));
    Digest.Add(Vector128.ConvertToDouble(i64));
    Digest.Add(Vector128.ConvertToDouble(u64));
    Digest.Add(Vector128.ConvertToInt32(f32));
    Digest.Add(Vector128.ConvertToUInt32(f32));
    Digest.Add(Vector128.ConvertToInt64(f64));
    Digest.Add(Vector128.ConvertToUInt64(f64));
    Digest.Add(Vector128.Ceiling(f32));
    Digest.Add(Vector128.Ceiling(f64));
    Digest.Add(Vector128.Floor(f32));
    Digest.Add(Vector128.Floor(f64));
    Digest.Add(Vector128.Round(f32));
    Digest.Add(Vector128.Round(f64));
    Digest.Add(Vector128.Truncate(f32));
    Digest.Add(Vector128.Truncate(f64));
    Digest.Add(Vector128.FusedMultiplyAdd(f32, f32, -f32));
    Digest.Add(Vector128.FusedMultiplyAdd(f64, f64, -f64));
    Digest.Add(Vector128.Shuffle(i8 * 3, i8));
    Digest.Add(Vector128.Shuffle(u8 * 3, u8));
    Digest.Add(Vector128.Shuffle(i16 * 3, i16));
    Digest.Add(Vector128.Shuffle(u16 * 3, u16));
    Digest.Add(Vector128.Shuffle(i32 * 3, i32));
    Digest.Add(Vector128.Shuffle(u32 * 3, u32));
    Digest.Add(Vector128.Shuffle(i64 * 3, i64));
    Digest.Add(Vector128.Shuffle(u64 * 3, u64));
    Digest.Add(Vector128.Shuffle(f32 * 3, i32));
    Digest.Add(Vector128.Shuffle(f64 * 3, i64));
    Digest.Add(Vector128.Shuffle(i32, Vector128.Create(3, 0, 4, 1)));
    Digest.Add(Vector128.ShuffleNative(u8, u8 >>> 4));
    Digest.Add(Vector128.ShuffleNative(i16, i16 >>> 13));
    Digest.Add(Vector128.ShuffleNative(f32, i32 >>> 30));
    Digest.Add(Vector128.ShuffleNative(u64, u64 >>> 63));
    Digest.Add(Vector128.Create(
        i8[15], i8[14], i8[13], i8[12], i8[11], i8[10], i8[9], i8[8],
        i8[7], i8[6], i8[5], i8[4], i8[3], i8[2], i8[1], i8[0]), "Create(sbyte, ...)");
    Digest.Add(Vector128.Create(
        u8[15], u8[14], u8[13], u8[12], u8[11], u8[10], u8[9], u8[8],
        u8[7], u8[6], u8[5], u8[4], u8[3], u8[2], u8[1], u8[0]), "Create(byte, ...)");
    Digest.Add(Vector128.Create(i16[7], i16[6], i16[5], i16[4], i16[3], i16[2], i16[1], i16[0]), "Create(short, ...)");
    Digest.Add(Vector128.Create(u16[7], u16[6], u16[5], u16[4], u16[3], u16[2], u16[1], u16[0]), "Create(ushort, ...)");
    Digest.Add(Vector128.Create(i32[3], i32[2], i32[1], i32[0]));
    Digest.Add(Vector128.Create(u32[3], u32[2], u32[1], u32[0]));
    Digest.Add(Vector128.Create(i64[1], i64[0]));
    Digest.Add(Vector128.Create(u64[1], u64[0]));
    Digest.Add(Vector128.Create(f32[3], f32[2], f32[1], f32[0]));
    Digest.Add(Vector128.Create(f64[1], f64[0]));
}
Digest.Print("Vector128");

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

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Add<T>(Vector128<T> value, [CallerArgumentExpression(nameof(value))] string name = "")
    {
        if (typeof(T) == typeof(float) || typeof(T) == typeof(double)) value |= ~Vector128.Equals(value, value);
        Add(Mix(Mix(0, value.AsInt64()[0]), value.AsInt64()[1]), name);
    }

    public static void Print(string title)
    {
        for (int i = 0; i < next; i++) Console.WriteLine(title + " " + names[i] + " " + hashes[i].ToString());
        Array.Clear(hashes);
    }

    static uint Mix(uint hash, long value) => (uint)((((ulong)value ^ hash) + 1) * 0x9e3779b97f4a7c15 >> 32) + hash * 31;
}
