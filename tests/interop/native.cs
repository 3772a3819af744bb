using System;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

record struct Pair(int X, int Y);
record struct Inner(double Value);
record struct Boxed(Inner Inner);
unsafe struct Mixed { public byte Tag; public long Wide; public float Scale; public fixed short List[5]; }

static unsafe partial class Program
{
    const string C = "native";

    [DllImport(C)] static extern int start_order();
    [DllImport(C)] static extern int weak_symbols();
    [DllImport(C)] static extern double scalars(sbyte a, ushort b, long c, float d, double e);
    [DllImport(C, EntryPoint = "wide_result")] static extern sbyte narrow_result();
    [DllImport(C)] static extern double half_sine(double x);
    [DllImport(C)] static extern bool truthy(bool flag);
    [DllImport(C)] [return: MarshalAs(UnmanagedType.U1)] static extern bool negate([MarshalAs(UnmanagedType.U1)] bool flag);
    [DllImport(C)] static extern Pair swap(Pair pair);
    [DllImport(C)] static extern Boxed twice(Boxed boxed);
    [DllImport(C)] static extern Mixed spoil(Mixed mixed);
    [DllImport(C)] static extern void divide(int a, int b, out int quotient, ref Pair both);
    [DllImport(C)] static extern void squares(int[] items, int count);
    [DllImport(C)] static extern int bytes_in(string text);
    [DllImport(C, CharSet = CharSet.Unicode)] static extern int last_unit(string text);
    [DllImport(C)] static extern string shout(string text);
    [DllImport(C)] static extern int fold(int[] items, int count, delegate* unmanaged<int, int, int> step);
    [DllImport(C)] static extern Pair through(delegate* unmanaged<Boxed, Pair, Pair> function);
    [DllImport(C)] static extern delegate* unmanaged<Pair, Pair> swapper();

    [LibraryImport(C, EntryPoint = "shout", StringMarshalling = StringMarshalling.Utf8)]
    private static partial string Shout(string text);

    [LibraryImport(C, EntryPoint = "squares", SetLastError = true)]
    private static partial void Squares(Span<int> items, int count);

    [UnmanagedCallersOnly]
    static int Step(int total, int item)
    {
        GC.Collect();
        int[] litter = Enumerable.Repeat(-1, 4).ToArray();
        try { throw new InvalidOperationException(); }
        catch (InvalidOperationException) { return total * 10 + item + bytes_in("a") + litter[3]; }
    }

    [UnmanagedCallersOnly(CallConvs = [typeof(CallConvCdecl)])]
    static Pair Scale(Boxed by, Pair pair) => new((int)(pair.X * by.Inner.Value), (int)(pair.Y * by.Inner.Value));

    static void Main()
    {
        Console.WriteLine($"{start_order()} {weak_symbols()} {scalars(-3, 65535, 1L << 40, 0.5f, 0.25)} {narrow_result()}");
        Console.WriteLine($"{half_sine(1):F9} {truthy(true) == true} {truthy(false)} {negate(true)} {negate(false)}");

        var mixed = new Mixed { Tag = 200, Wide = 1L << 35, Scale = 1.5f };
        mixed.List[4] = -7;
        Mixed spoiled = spoil(mixed);
        Console.WriteLine($"{swap(new(1, 2))} {twice(new(new(1.25)))} {spoiled.Wide} {spoiled.Scale} {mixed.Wide}");

        var holder = new Pair[] { new(100, 0) };
        divide(17, 5, out int quotient, ref holder[0]);
        int[] items = [1, 2, 3];
        squares(items, 3);
        squares(null, 3);
        Squares(items.AsSpan(1), 2);
        Console.WriteLine($"{quotient} {holder[0]} {string.Join(",", items)} {Marshal.GetLastPInvokeError()}");

        Console.WriteLine($"{bytes_in("café")} {bytes_in("")} {bytes_in(null)} {last_unit("a€")} {shout("café")}");
        Console.WriteLine(Shout(new string('x', 300) + "é")[297..]);

        delegate* unmanaged<int, int, int> step = &Step;
        Console.WriteLine($"{fold([1, 2, 3, 4], 4, step)} {step(5, 6)} {through((delegate* unmanaged<Boxed, Pair, Pair>)(delegate* unmanaged[Cdecl]<Boxed, Pair, Pair>)&Scale)} {swapper()(new(8, 9))}");
    }
}
