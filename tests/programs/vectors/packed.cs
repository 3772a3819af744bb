// PackedSimd where it is supported, and what each operation should give where it is not.
using System;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.Wasm;
using static System.Runtime.Intrinsics.Vector128;

bool wasm = PackedSimd.IsSupported;
for (int i = 0; i < 64; i++)
{
    var i8 = Create(Edges.Of<sbyte>(), i);
    var u8 = Create(Edges.Of<byte>(), i);
    var i16 = Create(Edges.Of<short>(), i);
    var i32 = Create(Edges.Of<int>(), i);
    var u64 = Create(Edges.Of<ulong>(), i);
    var f32 = Create(Edges.Of<float>(), i);
    var f64 = Create(Edges.Of<double>(), i);
    Digest.Restart();
    Digest.Add(wasm ? PackedSimd.Swizzle(u8, u8)
        : Shuffle(u8, u8), "Swizzle");
    Digest.Add(wasm ? PackedSimd.AverageRounded(u8, ~u8 >> 1)
        : (u8 | ~u8 >> 1) - ((u8 ^ ~u8 >> 1) >> 1), "AverageRounded");
    Digest.Add(wasm ? PackedSimd.MultiplyWideningUpper(i8, ~i8)
        : WidenUpper(i8) * WidenUpper(~i8), "MultiplyWideningUpper");
    Digest.Add(wasm ? PackedSimd.AddPairwiseWidening(i16)
        : (i16.AsInt32() >> 16) + (i16.AsInt32() << 16 >> 16), "AddPairwiseWidening");
    Digest.Add(wasm ? PackedSimd.ZeroExtendWideningLower(i8)
        : WidenLower(i8.AsByte()).AsInt16(), "ZeroExtendWideningLower");
    Digest.Add(wasm ? PackedSimd.SignExtendWideningUpper(u8)
        : WidenUpper(u8.AsSByte()).AsUInt16(), "SignExtendWideningUpper");
    Digest.Add(wasm ? PackedSimd.ConvertNarrowingSaturateUnsigned(i16, i16)
        : Narrow(Clamp(i16, default, Create((short)255)), Clamp(i16, default, Create((short)255))).AsByte(), "ConvertNarrowingSaturateUnsigned");
    Digest.Add(wasm ? PackedSimd.ShiftRightArithmetic(u8, i)
        : (u8.AsSByte() >> i).AsByte(), "ShiftRightArithmetic");
    Digest.Add(wasm ? PackedSimd.CompareLessThan(u64, ~u64)
        : LessThan(u64, ~u64), "CompareLessThan");
    Digest.Add(wasm ? PackedSimd.CompareNotEqual(f32, -f32)
        : ~Vector128.Equals(f32, -f32), "CompareNotEqual");
    Digest.Add(wasm ? PackedSimd.PseudoMin(f64, -f64)
        : ConditionalSelect(LessThan(-f64, f64), -f64, f64), "PseudoMin");
    Digest.Add(wasm ? PackedSimd.BitwiseSelect(i32, ~i32, i32 * 3)
        : ConditionalSelect(i32 * 3, i32, ~i32), "BitwiseSelect");
    Digest.Add(wasm ? PackedSimd.ConvertToInt32Saturate(f64)
        : Create((int)f64[0], (int)f64[1], 0, 0), "ConvertToInt32Saturate");
    Digest.Add(wasm ? PackedSimd.ConvertToDoubleLower(i32)
        : Create((double)i32[0], i32[1]), "ConvertToDoubleLower");
    Digest.Add(wasm ? PackedSimd.ReplaceScalar(i8, 3, 300)
        : i8.WithElement(3, (sbyte)44), "ReplaceScalar");
    Digest.Add(wasm ? PackedSimd.Bitmask(i16)
        : (int)i16.ExtractMostSignificantBits(), "Bitmask");
    Digest.Add(wasm ? PackedSimd.AllTrue(i32)
        : !EqualsAny(i32, default), "AllTrue");
    Digest.Add(wasm ? PackedSimd.ExtractScalar(i8, 5)
        : i8[5], "ExtractScalar");
}
Digest.Print("PackedSimd");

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
