// Vector<T>, checked in ways that do not depend on its width, and Vector2, Vector3 and Vector4.
using System;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;

Run<byte>("byte");
Run<short>("short");
Run<int>("int");
Run<ulong>("ulong");
Run<float>("float");
Run<double>("double");

Console.WriteLine(Vector.IsHardwareAccelerated && Vector128.IsHardwareAccelerated);
Vector.Widen(new Vector<sbyte>(-3), out Vector<short> low, out Vector<short> high);
Console.WriteLine(Vector.Narrow(low * 100, high * 100)[0] + Vector.NarrowWithSaturation(low, high * 100)[Vector<sbyte>.Count - 1]);
Console.WriteLine(Vector.ConvertToInt32(Vector.Floor(new Vector<float>(-2.5f)))[1]);
Console.WriteLine(Vector.Sum(Vector<int>.Indices) == Vector<int>.Count * (Vector<int>.Count - 1) / 2);
Console.WriteLine(Vector.IndexOf(Vector<short>.Indices, (short)5));

Vector3 p = new(1, -2, 3.5f), q = new(0.25f, 8, -4);
Console.WriteLine(Vector3.Cross(p, q) + p * q / new Vector3(2) - Vector3.Min(p, q));
Console.WriteLine(Vector3.Dot(p, q) + Vector2.Distance(new(3, 0), new(0, 4)));
Console.WriteLine(-p * 3 - q / 8);
Vector2 r = new(1.5f, -2), s = new(4, 0.25f);
Console.WriteLine(-r * 3 - s / 8 + r * s / (r - s));
Console.WriteLine(Vector2.Dot(-Vector2.Zero, Vector2.One) + " " + Vector3.Dot(-Vector3.Zero, Vector3.One));
Console.WriteLine(Vector4.Transform(new Vector4(p, 1), Matrix4x4.CreateTranslation(q) * Matrix4x4.CreateScale(2)));
Console.WriteLine((Vector256.Create(1, 2, 3, 4, 5, 6, 7, 8) * 3).GetUpper() + Vector64.Create(1, 2).ToVector128());

// These use estimates, whose last digits vary between platforms.
var angles = Vector128.Create(0.5f, -2, 10, 1e-3f);
foreach (var result in new[] { Vector128.Sin(angles), Vector128.Exp(angles), Vector128.Log(angles * angles) })
    Console.WriteLine(Vector128.Sum(result).ToString("G5"));
Console.WriteLine((Vector.Cos(new Vector<double>(0.7)) + Vector.Exp(new Vector<double>(3.5)))[0].ToString("G12"));

Fails(() => _ = Vector128<char>.Count);
Fails(() => _ = default(Vector128<bool>) + default(Vector128<bool>));
Fails(() => _ = Vector128.Create('c' == 'd'));
Fails(() => _ = Vector<decimal>.Zero);
Fails(() => _ = Vector128<int>.One[4]);
Fails(() => _ = Vector128<int>.One.WithElement(-1, 0));
Fails(() => _ = Vector128<short>.One / Vector128<short>.Zero);
Fails(() => _ = Vector128.Create(new int[3]));

static void Fails(Action action)
{
    try { action(); }
    catch (Exception error) { Console.WriteLine(error.GetType().Name); }
}

static void Run<T>(string title) where T : unmanaged, INumber<T>
{
    T[] values = Edges.Of<T>();
    for (int shift = 0; shift < 32; shift++)
    for (int i = 0; i < 64; i += Vector<T>.Count)
    {
        Vector<T> a = new(values, i), b = new(values, i + shift);
        Digest.Restart();
        Digest.Add(a + b);
        Digest.Add(a - b);
        Digest.Add(a * b);
        Digest.Add(a / Vector.Max(b, Vector<T>.One));
        Digest.Add(-a);
        Digest.Add(~a);
        Digest.Add(a & b);
        Digest.Add(a | b);
        Digest.Add(a ^ b);
        Digest.Add(a << shift);
        Digest.Add(a >> shift);
        Digest.Add(a >>> shift);
        Digest.Add(Vector.Abs(a));
        Digest.Add(new Vector<T>(values[shift]));
        Digest.Add(Vector.Equals(a, b));
        Digest.Add(Vector.LessThan(a, b));
        Digest.Add(Vector.LessThanOrEqual(a, b));
        Digest.Add(Vector.GreaterThan(a, b));
        Digest.Add(Vector.GreaterThanOrEqual(a, b));
        Digest.Add(Vector.AndNot(a, b));
        Digest.Add(Vector.Min(a, b));
        Digest.Add(Vector.Max(a, b));
        Digest.Add(Vector.AddSaturate(a, b));
        Digest.Add(Vector.SubtractSaturate(a, b));
        Digest.Add(Vector.ConditionalSelect(a, b, -b));
    }
    Digest.Print(title);
}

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
    public static void Add<T>(Vector<T> value, [CallerArgumentExpression(nameof(value))] string name = "")
    {
        if (typeof(T) == typeof(float) || typeof(T) == typeof(double)) value |= ~Vector.Equals(value, value);
        names[next] = name;
        for (int i = 0; i < Vector<long>.Count; i++) hashes[next] = Mix(hashes[next], Vector.AsVectorInt64(value)[i]);
        next++;
    }

    public static void Print(string title)
    {
        for (int i = 0; i < next; i++) Console.WriteLine(title + " " + names[i] + " " + hashes[i].ToString());
        Array.Clear(hashes);
    }

    static uint Mix(uint hash, long value) => (uint)((((ulong)value ^ hash) + 1) * 0x9e3779b97f4a7c15 >> 32) + hash * 31;
}
