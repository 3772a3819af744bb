// Arithmetic, bits and lanes of Vector128, for each element type.
using System;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;

Run<sbyte>("sbyte");
Run<byte>("byte");
Run<short>("short");
Run<ushort>("ushort");
Run<int>("int");
Run<uint>("uint");
Run<long>("long");
Run<ulong>("ulong");
Run<float>("float");
Run<double>("double");

static void Run<T>(string title) where T : unmanaged, INumber<T>
{
    T[] values = Edges.Of<T>();
    for (int i = 0; i < 32 * 48; i++)
    {
        Vector128<T> a = Vector128.Create(values, i % 32), b = Vector128.Create(values, i / 32);
        T x = values[i / 32];
        int lane = i % Vector128<T>.Count, count = i % 70 - 2;
        Digest.Restart();
        Digest.Add(a + b);
        Digest.Add(a - b);
        Digest.Add(a * b);
        Digest.Add(a * x);
        Digest.Add(-a);
        Digest.Add(~a);
        Digest.Add(a & b);
        Digest.Add(a | b);
        Digest.Add(a ^ b);
        Digest.Add(a << count);
        Digest.Add(a >> count);
        Digest.Add(a >>> count);
        Digest.Add(a / Vector128.Max(b, Vector128<T>.One));
        Digest.Add(Vector128.AndNot(a, b));
        Digest.Add(Vector128.Min(a, b));
        Digest.Add(Vector128.Max(a, b));
        Digest.Add(Vector128.MinNative(a, b));
        Digest.Add(Vector128.MaxNative(a, b));
        Digest.Add(Vector128.MinNumber(a, b));
        Digest.Add(Vector128.MaxMagnitude(a, b));
        Digest.Add(Vector128.AddSaturate(a, b));
        Digest.Add(Vector128.SubtractSaturate(a, b));
        Digest.Add(Vector128.Abs(a));
        Digest.Add(Vector128.Sqrt(Vector128.Max(a, Vector128<T>.Zero)));
        Digest.Add(Vector128.ConditionalSelect(a, b, a + b));
        Digest.Add(Vector128.Create(Vector128.Sum(a)));
        Digest.Add(Vector128.Create(Vector128.Dot(a, b)));
        Digest.Add(Vector128.CreateScalar(x));
        Digest.Add(Vector128.Create(Vector128.CreateScalarUnsafe(x).ToScalar()));
        Digest.Add(Vector128.Create(a[lane]));
        Digest.Add(a.WithElement(lane, x));
        Digest.Add(a.WithElement(1, b[1]));
        Digest.Add(Vector128.Create(a.GetUpper(), b.GetLower()));
        Digest.Add(Vector128<T>.Indices);
        Digest.Add(Vector128<T>.AllBitsSet);
        Digest.Add(Vector128.LoadUnsafe(ref values[0], (nuint)lane));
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
