// Channels, AsyncLocal, timers, cancellation, Parallel and PLINQ on the event loop.
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Channels;
using System.Threading.Tasks;

var channel = Channel.CreateBounded<int>(3);
Task<long>[] readers = [.. Enumerable.Range(0, 3).Select(_ => Task.Run(async () =>
{
    long sum = 0;
    await foreach (int item in channel.Reader.ReadAllAsync())
        sum += item;
    return sum;
}))];
await Parallel.ForAsync(0, 500, (i, token) => channel.Writer.WriteAsync(i, token));
channel.Writer.Complete();
Console.WriteLine((await Task.WhenAll(readers)).Sum());

var local = new AsyncLocal<string> { Value = "outer" };
await Task.Run(async () => { local.Value += " inner"; await Task.Yield(); Console.WriteLine(local.Value); });
Task<string> bare;
using (ExecutionContext.SuppressFlow())
    bare = Task.Run(() => local.Value ?? "none");
Console.WriteLine($"{local.Value} {await bare}");

using (var periodic = new PeriodicTimer(TimeSpan.FromMilliseconds(2)))
    for (int i = 0; i < 3; i++)
        Console.WriteLine(await periodic.WaitForNextTickAsync());
var ticked = new SemaphoreSlim(0);
await using (new Timer(_ => ticked.Release(), null, 1, 1))
    for (int i = 0; i < 3; i++)
        ticked.Wait();

await Fails(token => Task.Delay(Timeout.Infinite, token));
await Fails(token => new SemaphoreSlim(0).WaitAsync(token));
await Fails(token => Task.Run(() => new SemaphoreSlim(0).Wait(token)));
await Fails(token => Task.Run(() => new BlockingCollection<int>().Take(token)));
await Fails(token => Task.Run(() => { token.WaitHandle.WaitOne(); token.ThrowIfCancellationRequested(); }));
await Fails(token => Task.Run(() => { while (true) { token.ThrowIfCancellationRequested(); Thread.Sleep(1); } }));
await Fails(token => Channel.CreateUnbounded<int>().Reader.ReadAsync(token).AsTask());
await Fails(_ => new TaskCompletionSource().Task.WaitAsync(TimeSpan.FromMilliseconds(2)));
await Fails(_ => Task.Run(() => Parallel.Invoke(() => { }, () => throw new FormatException())));

Console.WriteLine(Parallel.For(0, 1000, (i, loop) => { if (i == 17) loop.Break(); }).LowestBreakIteration);
var words = new ConcurrentBag<string>();
Parallel.ForEach(Enumerable.Range(0, 100), i => words.Add((i % 7).ToString()));
foreach (int degree in (int[])[1, 4])
{
    ParallelQuery<int> Numbers() => Enumerable.Range(0, 400_000).AsParallel().WithDegreeOfParallelism(degree);
    Console.WriteLine(Numbers().Where(i => i % 3 == 0).Count());
    int seen = 0;
    foreach (int item in Numbers().Select(i => i & 1))
        seen += item;
    Console.WriteLine(seen);
}
Console.WriteLine(string.Join(",", words.AsParallel().GroupBy(word => word).Select(group => $"{group.Key}:{group.Count()}").OrderBy(text => text, StringComparer.Ordinal)));
Console.WriteLine(string.Join(",", Enumerable.Range(0, 50).AsParallel().AsOrdered().Select(i => i * i).Skip(3).Take(5)));

var pair = new ConcurrentExclusiveSchedulerPair();
var order = new List<int>();
await Task.WhenAll(Enumerable.Range(0, 5).Select(i => Task.Factory.StartNew(() => order.Add(i), default, default, pair.ExclusiveScheduler)));
Console.WriteLine(string.Join(",", order));
Console.WriteLine(Task.Factory.StartNew(() => Thread.CurrentThread.IsThreadPoolThread, TaskCreationOptions.LongRunning).Result);
Console.WriteLine(Fibonacci(12));

static int Fibonacci(int n)
{
    if (n < 2)
        return n;
    Task<int> left = Task.Run(() => Fibonacci(n - 1));
    return Fibonacci(n - 2) + left.Result;
}

static async Task Fails(Func<CancellationToken, Task> start)
{
    using var source = new CancellationTokenSource(3);
    try { await start(source.Token); }
    catch (Exception e) { Console.WriteLine(e.GetType().Name); }
}
