// One call across each boundary of a program. The argument is the scale.
using System;
using System.Diagnostics;
using System.Runtime.InteropServices;

record struct Point(double X, double Y);

static unsafe partial class Calls
{
    [DllImport("calls")] static extern int add(int a, int b);
    [DllImport("calls")] static extern int first_byte(string text);
    [DllImport("calls")] static extern Point mirror(Point point);
    [DllImport("calls")] static extern int call_back(delegate* unmanaged<int, int> function, int value);

    [LibraryImport("calls", EntryPoint = "first_byte", StringMarshalling = StringMarshalling.Utf8)]
    private static partial int FirstByte(string text);

    [UnmanagedCallersOnly]
    static int Halve(int value) => value / 2;

    static void Main(string[] args)
    {
        int count = 20_000 * int.Parse(args[0]);
        Measure("C, numbers", count, static n => { int sum = 0; while (n > 0) sum = add(sum, n--); return sum; });
        Measure("C, a struct", count, static n => { Point point = new(1, 2); while (n-- > 0) point = mirror(point); return (int)point.X; });
        Measure("C, a string by DllImport", count, static n => { int sum = 0; while (n-- > 0) sum += first_byte("a short text"); return sum; });
        Measure("C, a string by LibraryImport", count, static n => { int sum = 0; while (n-- > 0) sum += FirstByte("a short text"); return sum; });
        Measure("C, with a callback", count, static n => { int sum = 0; while (n > 0) sum += call_back(&Halve, n--); return sum; });
        Measure("WASI, the clock", count / 10, static n => { int sum = 0; while (n-- > 0) sum += Stopwatch.GetTimestamp() >= 0 ? 1 : 0; return sum; });
    }

    static void Measure(string name, int count, Func<int, int> calls)
    {
        double best = double.MaxValue;
        int checksum = 0;
        for (int batch = 0; batch < 6; batch++)
        {
            long start = Stopwatch.GetTimestamp();
            checksum = calls(count);
            best = Math.Min(best, Stopwatch.GetElapsedTime(start).TotalMicroseconds / count);
        }
        Console.WriteLine($"{name}: {checksum}");
        Console.Error.WriteLine($"microseconds {best} {name}");
    }
}
