// A program with an async Main, which also makes requests.
using System;
using System.IO;
using System.Linq;
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;

Console.WriteLine($"{string.Join('+', args.Take(1))} {Environment.GetEnvironmentVariable("GREETING")}");
// This timer is cancelled, and so must not keep Node running.
using var patience = new CancellationTokenSource(TimeSpan.FromHours(1));
await Task.Delay(1);
switch (args[0])
{
    case "exit": Environment.Exit(3); break;
    case "throw": throw new InvalidOperationException("from Main");
    case "unhandled":
        ThreadPool.QueueUserWorkItem(_ => throw new InvalidOperationException("from the pool"));
        await Task.Delay(-1);
        break;
    case "http": await Request(args[1]); break;
}
Console.Write($"{DateTime.UtcNow.Year > 2000} {Guid.NewGuid() != Guid.NewGuid()}");
return 7;

static async Task Request(string origin)
{
    using var client = new HttpClient { BaseAddress = new Uri(origin) };
    Console.WriteLine(await client.GetStringAsync("http/text"));

    using var post = new HttpRequestMessage(HttpMethod.Put, "http/echo") { Content = new StringContent("größe") };
    post.Headers.Add("X-Token", ["a", "b"]);
    using HttpResponseMessage echo = await client.SendAsync(post);
    Console.WriteLine($"{(int)echo.StatusCode} {echo.Headers.GetValues("X-Token").Single()} {echo.Content.Headers.ContentType} {await echo.Content.ReadAsStringAsync()}");

    using HttpResponseMessage moved = await client.GetAsync("http/moved");
    Console.WriteLine($"{moved.RequestMessage.RequestUri.AbsolutePath} {(await client.GetAsync("http/missing")).StatusCode}");
    Console.WriteLine((await client.GetByteArrayAsync("http/large")).Sum(value => value));

    // This response never ends, so its first line can only come by streaming.
    using var reader = new StreamReader(await client.GetStreamAsync("http/endless"));
    Console.WriteLine(await reader.ReadLineAsync());
    await Report(() => reader.ReadLineAsync(new CancellationTokenSource(5).Token).AsTask());
    await Report(() => client.GetAsync("http/silent", new CancellationTokenSource(5).Token));
    await Report(() => client.GetAsync("http/broken"));
}

static async Task Report(Func<Task> action)
{
    try { await action(); }
    catch (OperationCanceledException) { Console.WriteLine("cancelled"); }
    catch (HttpRequestException) { Console.WriteLine("failed"); }
}
