// Corners of the runtime that everyday C# seldom reaches.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

class Locked<T>
{
    [MethodImpl(MethodImplOptions.Synchronized)]
    public (bool, long, long, long, T) Instance(bool fails) => fails ? throw new FormatException() : (Monitor.IsEntered(this), 1, 2, 3, default);

    [MethodImpl(MethodImplOptions.Synchronized)]
    public static bool Static() => Monitor.IsEntered(typeof(Locked<T>));
}

class Fails { public Fails() => throw new FormatException("from a class"); }
struct FailsToo { public FailsToo() => throw new FormatException("from a struct"); }
class FailsEarly { static FailsEarly() => throw new FormatException(); }
class Works { public override string ToString() => _text; readonly string _text = "made"; }

[StructLayout(LayoutKind.Explicit)]
struct Union
{
    [FieldOffset(0)] public double Real;
    [FieldOffset(0)] public long Bits;
    [FieldOffset(3)] public short Middle;
    [FieldOffset(0)] public (byte, int) Padded;
    [FieldOffset(8)] public object Any;
    [FieldOffset(8)] public string Text;
}

[StructLayout(LayoutKind.Explicit)]
class Overlaid
{
    [FieldOffset(0)] public int Whole;
    [FieldOffset(1)] public byte Second;
    [FieldOffset(0)] public float Real;
}

[StructLayout(LayoutKind.Explicit)]
struct Forged
{
    [FieldOffset(0)] public object Any;
    [FieldOffset(0)] public long Bits;
}

static class Program
{
    static void Try(Func<object> work)
    {
        try { Console.WriteLine(work()); }
        catch (TypeLoadException) { Console.WriteLine("does not load"); }
        catch (Exception error) { Console.WriteLine($"{error.GetType()}: {error.Message} {error.InnerException?.Message}"); }
    }

    static object Make<T>() where T : new() => new T();

    [MethodImpl(MethodImplOptions.NoInlining)]
    static Union Pass(Union value) => value;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static unsafe bool IsNull(int size)
    {
        byte* block = stackalloc byte[size];
        return block == null;
    }

    static void Main()
    {
        var locked = new Locked<string>();
        Try(() => locked.Instance(false));
        Try(() => locked.Instance(true));
        Try(() => (Monitor.IsEntered(locked), Locked<string>.Static(), Locked<int>.Static(), Monitor.IsEntered(typeof(Locked<int>))));

        Try(Make<Fails>);
        Try(Make<FailsToo>);
        Try(Make<FailsEarly>);
        Try(Make<Works>);

        Action action = () => { };
        Try(() => action.BeginInvoke(null, null));

        var union = Pass(new Union { Real = Math.PI, Middle = -2, Any = "shared" });
        GC.Collect();
        Try(() => (union.Bits, union.Padded, union.Text.Length));
        var overlaid = new Overlaid { Real = 1.5f, Second = 9 };
        Try(() => (overlaid.Whole, overlaid.Real));
        Try(() => new Forged { Any = "" }.Bits);

        Try(() => { GC.EndNoGCRegion(); return null; });
        Try(() =>
        {
            bool started = GC.TryStartNoGCRegion(200_000);
            int before = GC.CollectionCount(0);
            for (int i = 0; i < 100; i++)
                GC.KeepAlive(new byte[1000]);
            int collections = GC.CollectionCount(0) - before;
            GC.EndNoGCRegion();
            return (started, collections);
        });

        Try(() => Marshal.SizeOf<Guid>() + Marshal.SizeOf(1.5));
        Try(() => (IsNull(0), IsNull(1)));
    }
}
