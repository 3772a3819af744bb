// Tasks, timers, threads and locks, in orders that do not depend on the number of threads.
using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

static class Program
{
    static int Sum(int from, int to)
    {
        if (to - from == 1)
            return from;
        Task<int> left = Task.Run(() => Sum(from, (from + to) / 2));
        return Sum((from + to) / 2, to) + left.Result;
    }

    static async Task<int> Later(int value)
    {
        await Task.Delay(2);
        await Task.Yield();
        return value > 0 ? value : throw new InvalidOperationException("not positive");
    }

    static void Main()
    {
        Console.WriteLine(Task.Run(() => Sum(0, 8)).Result);
        Console.WriteLine(Task.WhenAll(Enumerable.Range(1, 50).Select(Later)).Result.Sum());
        try { Later(0).Wait(); } catch (AggregateException e) { Console.WriteLine(e.Message); }

        var never = new TaskCompletionSource();
        Console.WriteLine(never.Task.Wait(5));
        try { never.Task.Wait(new CancellationTokenSource(5).Token); } catch (OperationCanceledException e) { Console.WriteLine(e.Message); }

        // The main thread is busy until all three are due.
        string order = "";
        object log = new();
        Task[] delays = [.. ((int[])[150, 1, 300]).Select(async time => { await Task.Delay(time); lock (log) order += time + " "; })];
        for (long end = Environment.TickCount64 + 310; Environment.TickCount64 < end;) { }
        Task.WaitAll(delays);
        Console.WriteLine(order);

        var local = new AsyncLocal<string> { Value = "main" };
        int main = Environment.CurrentManagedThreadId;
        Task.Run(() => { Console.WriteLine($"{local.Value} {Environment.CurrentManagedThreadId != main} {Thread.CurrentThread.IsThreadPoolThread}"); local.Value = "pool"; }).Wait();
        Console.WriteLine(local.Value);

        object monitor = new();
        var gate = new Lock();
        lock (monitor)
            lock (gate)
                lock (monitor)
                    Console.WriteLine(Task.Run(() => (Monitor.TryEnter(monitor), Monitor.IsEntered(monitor), gate.TryEnter(1))).Result);
        try { Monitor.Exit(monitor); } catch (SynchronizationLockException e) { Console.WriteLine(e.Message); }

        bool ready = false;
        var thread = new Thread(() => { lock (monitor) { ready = true; Monitor.Pulse(monitor); } });
        lock (monitor)
        {
            thread.Start();
            while (!ready)
                Monitor.Wait(monitor);
        }
        thread.Join();
        Console.WriteLine(thread.ThreadState);

        using AutoResetEvent first = new(false), second = new(false);
        ThreadPool.QueueUserWorkItem(_ => second.Set());
        Console.WriteLine(WaitHandle.WaitAny([first, second]) + " " + second.WaitOne(1));

        long total = long.MaxValue - 4950;
        Parallel.For(0, 100, i => Interlocked.Add(ref total, i));
        Console.WriteLine(Volatile.Read(ref total));

        Thread starter = Thread.CurrentThread;
        new Thread(() => { Thread.Sleep(1); Console.WriteLine("a foreground thread outlives Main: " + (Thread.CurrentThread != starter)); }).Start();
    }
}
