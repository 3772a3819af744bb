// Each thread has its own thread statics: of every kind of type, in shared generic code, and across collections.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

static unsafe class Program
{
    [ThreadStatic] static int t_number;
    [ThreadStatic] static byte t_small;
    [ThreadStatic] static DayOfWeek t_day;
    [ThreadStatic] static string t_text;
    [ThreadStatic] static int* t_pointer;
    [ThreadStatic] static (long Count, string Name, object Other, double Scale, int Last) t_mixed;
    [ThreadStatic] static int t_seeded = 5;

    static class Per<T>
    {
        [ThreadStatic] public static T Value;
        [ThreadStatic] public static KeyValuePair<T, int> Pair;
    }

    static string Nest<T>(int depth, T value)
    {
        string before = $"{Per<T>.Value == null}/{Per<T>.Pair.Value} ";
        (Per<T>.Value, Per<T>.Pair) = (value, new(value, depth + 1));
        return depth == 0 ? before : before + Nest(depth - 1, new List<T> { value });
    }

    static void Show(string who) => Console.WriteLine($"{who}: {t_number} {t_small} {t_day} {t_text} {(long)t_pointer} {t_mixed} {t_seeded} {Per<long>.Value}");

    static void Visit(int depth)
    {
        Show($"enter {depth}");
        (t_number, t_small, t_day, t_text) = (depth + 1, 200, (DayOfWeek)depth + 1, new string('x', depth + 1));
        t_pointer = (int*)(depth + 8);
        t_mixed = (depth, "n" + depth, depth, 0.5, 9);
        Per<long>.Value = depth + 100;
        Console.WriteLine(Nest(12, "leaf"));
        ref int held = ref t_number;
        if (depth < 3)
            OnThread(() => Visit(depth + 1));
        GC.Collect();
        held += 10;
        Show($"leave {depth}");
        Console.WriteLine(Nest(12, "leaf"));
    }

    static void OnThread(Action action)
    {
        var thread = new Thread(() => action());
        thread.Start();
        thread.Join();
    }

    static void Main()
    {
        Visit(0);

        int made = 0;
        using var local = new ThreadLocal<int>(() => Interlocked.Increment(ref made), trackAllValues: true);
        Console.WriteLine(local.Value);
        for (int i = 0; i < 3; i++)
            OnThread(() => Console.WriteLine($"{local.IsValueCreated} {local.Value} {local.Value}"));
        Console.WriteLine($"{local.Value} {string.Join(",", local.Values.Order())}");

        using var sums = new ThreadLocal<long>(trackAllValues: true);
        Parallel.For(0, 1000, i => sums.Value += i);
        Console.WriteLine(sums.Values.Sum());

        var done = new ManualResetEventSlim();
        Task.Run(() => { Console.WriteLine($"pool: {t_number} {Task.CurrentId != null}"); done.Set(); });
        done.Wait();
        Console.WriteLine($"main: {t_number} {Task.CurrentId != null}");

        var rw = new ReaderWriterLockSlim();
        rw.EnterReadLock();
        OnThread(() => Console.WriteLine($"{rw.IsReadLockHeld} {rw.TryEnterWriteLock(0)} {rw.TryEnterReadLock(0)} {rw.CurrentReadCount}"));
    }
}
