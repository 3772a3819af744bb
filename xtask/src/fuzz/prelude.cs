// What every generated program may use.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using static Prelude;

public struct Pair<TA, TB> { public TA A; public TB B; }
public sealed class Cell<T> { public T A; }
[InlineArray(4)] public struct Four<T> { T first; }
public interface IStep { int Step(int x); }
public class Fault : Exception { public int Code; }
public sealed class Worse : Fault { }

public static class Prelude
{
    static ulong hash;

    public static void Mix(ulong x) => hash = (hash ^ x ^ (hash >> 29)) * 0x9E3779B97F4A7C15 + 1;
    [MethodImpl(MethodImplOptions.NoInlining)] public static void Sum(long x) => Mix((ulong)x);
    // The sign and payload of a NaN differ between processors.
    [MethodImpl(MethodImplOptions.NoInlining)] public static void SumReal(double x) => Mix(x != x ? 1 : BitConverter.DoubleToUInt64Bits(x));
    [MethodImpl(MethodImplOptions.NoInlining)] public static bool Seen(bool x) { Mix(x ? 3UL : 4UL); return x; }
    [MethodImpl(MethodImplOptions.NoInlining)] public static void Caught(Exception e) => Mix(e is Fault f ? (ulong)f.Code : (ulong)e.HResult);

    // The C# compiler cannot see through these. The optimiser can, but for Hide and HideRef.
    public static T Id<T>(T x) => x;
    public static ref T Ref<T>(ref T x) => ref x;
    public static ref T Pick<T>(bool c, ref T a, ref T b) => ref c ? ref a : ref b;
    [MethodImpl(MethodImplOptions.NoInlining)] public static T Hide<T>(T x) => x;
    [MethodImpl(MethodImplOptions.NoInlining)] public static ref T HideRef<T>(ref T x) => ref x;

    public static void Swap<T>(ref T a, ref T b) { T t = a; a = b; b = t; }
    public static T Exchange<T>(ref T a, T b) { T t = a; a = b; return t; }
    public static int StepOn<T>(ref T a, int x) where T : IStep => a.Step(x);
    public static ref byte At<T>(ref T x, int offset) => ref Unsafe.Add(ref Unsafe.As<T, byte>(ref x), offset);
    public static Span<byte> Bytes<T>(ref T x, int offset, int length) => MemoryMarshal.CreateSpan(ref At(ref x, offset), length);

    // Allocates over whatever has just been freed.
    [MethodImpl(MethodImplOptions.NoInlining)] public static void Churn() => Hide(new long[3] { -1, -1, -1 });

    public static void Report(string name, Action program)
    {
        hash = 0;
        program();
        Console.WriteLine(name + " " + hash.ToString());
    }
}
