// What a library does beyond passing values: errors, callbacks, views, waits and lifetimes.
#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.InteropServices.JavaScript;
using System.Threading;
using System.Threading.Tasks;

namespace Tests;

public static partial class Host
{
    [JSImport("call", "host")] public static partial int Call(int argument);
    [JSImport("pair", "host")] public static partial string Pair(string first, JSObject second);
    [JSImport("promise", "host")] public static partial Task<int> Promise();
    [JSImport("make", "host")] public static partial JSObject Make();
    [JSImport("nested.self", "host")] public static partial string Self();
    [JSImport("globalThis.Math.max")] public static partial double Max(double left, double right);
    [JSImport("absent", "nowhere")] public static partial void Absent();
    [JSImport("\"]</script>\u2028`${x}`*/.__proto__", "'\"\\\n")] public static partial int Strange();
    [JSImport("twice", "later")] public static partial int Twice(int value);
    [JSImport("span", "host")] public static partial void Lend([JSMarshalAs<JSType.MemoryView>] Span<int> values);
    [JSImport("listen", "host")] public static partial void Listen([JSMarshalAs<JSType.Function>] Action listener);
}

public static partial class Calls
{
    static int s_initialized;
    static readonly Exception s_own = new FormatException("our own");
    static readonly Action s_listener = () => s_initialized += 10;

#pragma warning disable CA2255
    [ModuleInitializer] internal static void Initialize() => s_initialized++;

    [JSExport] public static int Initialized() => s_initialized;
    [JSExport] public static bool IsBrowser() => OperatingSystem.IsBrowser() && !OperatingSystem.IsWasi() && RuntimeInformation.RuntimeIdentifier == "browser-wasm";
    [JSExport] public static string Order(string a, int b, string c, double d) => $"{a} {b} {c} {d}";
    [JSExport] public static int Count() => 0;
    [JSExport] public static int Count(int a, int b) => 2;
    [JSExport] public static int __proto__(int @function) => @function;
    [JSExport] public static string Imports() => $"{Host.Self()} {Host.Max(2, 3)}";
    [JSExport] public static void Absent() => Host.Absent();
    [JSExport] public static int Strange() => Host.Strange();
    [JSExport] public static int Recurse(int depth) => Recurse(depth + 1) ^ Recurse(depth + 2);
    [JSExport] public static void Listen() => Host.Listen(s_listener);
    [JSExport] public static void Throw(string message) => throw new InvalidOperationException(message);
    [JSExport] public static void ThrowOwn() => throw s_own;
    [JSExport] public static int Relay(int argument) => Host.Call(argument);
    [JSExport] public static void Exit(int code) => Environment.Exit(code);
    [JSExport] public static void Print(string text) { Console.Write(text); Console.Error.WriteLine(text.Length); }

    [JSExport]
    public static string Catch()
    {
        try { return Host.Call(0).ToString(); }
        catch (Exception exception) { return exception == s_own ? "the same" : $"{exception.GetType().Name} {exception.Message}"; }
    }

    /// <summary>Each level holds objects in its frame while deeper ones collect and throw.</summary>
    [JSExport]
    public static int Descend(int depth)
    {
        var held = new List<string> { new('x', depth + 1) };
        int[] numbers = [depth, depth];
        int below = 0;
        try { below = depth == 0 ? 0 : Host.Call(depth - 1); }
        catch (ArgumentException thrown) { below = int.Parse(thrown.Message); }
        finally { Churn(); }
        int total = below + held[0].Length + numbers[0] - numbers[1];
        return depth % 3 == 1 ? throw new ArgumentException(total.ToString()) : total;
    }

    [JSExport]
    public static void Churn()
    {
        GC.Collect();
        for (int i = 0; i < 50; i++)
            GC.KeepAlive(new string('?', i));
    }

    public static partial class Inner
    {
        [JSExport] public static string Größe() => "nested";
    }
}

public static partial class Objects
{
    sealed class Opaque;

    static readonly Opaque s_opaque = new();
    static readonly List<WeakReference> s_watched = [];

    [JSExport] public static bool Same(JSObject left, JSObject right) => ReferenceEquals(left, right);
    [JSExport] public static JSObject Global() => JSHost.GlobalThis;
    [JSExport] [return: JSMarshalAs<JSType.Any>] public static object GetOpaque() => s_opaque;
    [JSExport] public static string TypeOf([JSMarshalAs<JSType.Any>] object? value) => value is JSObject ? "JSObject" : value is Task<object> ? "Task" : value?.GetType().Name ?? "null";

    [JSExport]
    public static string Properties(JSObject target)
    {
        target.SetProperty("flag", !target.GetPropertyAsBoolean("flag"));
        target.SetProperty("count", target.GetPropertyAsInt32("count") + 1);
        target.SetProperty("ratio", target.GetPropertyAsDouble("ratio") * 2);
        target.SetProperty("text", target.GetPropertyAsString("text") + "!");
        target.SetProperty("copy", target.GetPropertyAsJSObject("inner"));
        target.SetProperty("bytes", (byte[])[.. target.GetPropertyAsByteArray("bytes")!, 9]);
        return $"{target.HasProperty("flag")} {target.HasProperty("other")} {target.GetTypeOfProperty("text")}";
    }

    [JSExport]
    public static string UseDisposed(JSObject target)
    {
        target.Dispose();
        try { return Host.Pair("lost", target); }
        catch (ObjectDisposedException) { return Host.Pair(target.IsDisposed.ToString(), Host.Make()); }
    }

    [JSExport]
    public static async Task<int> Import(string url)
    {
        using JSObject module = await JSHost.ImportAsync("later", url);
        return Host.Twice(module.GetPropertyAsInt32("base"));
    }

    [JSExport]
    public static int Lend()
    {
        Span<int> values = stackalloc int[] { 1, 2, 3 };
        Host.Lend(values[1..]);
        return values[0] * 100 + values[1] * 10 + values[2];
    }

    [JSExport] public static void LendFromHeap() => Host.Lend(new[] { 4, 5, 6 });
    [JSExport] public static int First([JSMarshalAs<JSType.MemoryView>] Span<int> values) => values[0];
    [JSExport] [return: JSMarshalAs<JSType.MemoryView>] public static ArraySegment<double> Segment() => new([0.5, 1.5, 2.5, 3.5], 1, 2);
    [JSExport] public static string Describe([JSMarshalAs<JSType.MemoryView>] ArraySegment<double> part) => $"{part.Offset} {part.Count} {string.Join(' ', part.Array!)}";
    [JSExport] public static void Grow() => GC.KeepAlive(new byte[40 << 20]);

    [JSExport]
    [return: JSMarshalAs<JSType.Function<JSType.Number>>]
    public static Func<int> Watched(int result)
    {
        Func<int> function = () => result;
        s_watched.Add(new WeakReference(function));
        return function;
    }

    [JSExport]
    public static int CountWatched()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
        return s_watched.FindAll(weak => weak.IsAlive).Count;
    }

    [JSExport] public static JSObject Keep(JSObject value, string text, [JSMarshalAs<JSType.Function<JSType.Number>>] Func<int> callback) => callback() == text.Length ? value : null!;
    [JSExport] [return: JSMarshalAs<JSType.Function<JSType.Number>>] public static Func<int> Closure(int result) => () => result;
}

public static partial class Waits
{
    static bool s_stops;

    [JSExport] public static async Task<int> AddOne() => await Host.Promise() + 1;
    [JSExport] public static async Task<int> Delay(int milliseconds) { await Task.Delay(milliseconds); return await Task.Run(() => milliseconds); }
    [JSExport] public static async Task Fail(string message) { await Task.Yield(); throw new InvalidOperationException(message); }
    [JSExport] public static Task Cancelled() => Task.Delay(-1, new CancellationTokenSource(1).Token);
    [JSExport] public static Task Forever() => new TaskCompletionSource().Task;
    [JSExport] public static void Stop() => s_stops = true;
    [JSExport] public static int BlockOnPromise() => Host.Promise().Result;
    [JSExport] public static void BlockOnTimer() => Task.Delay(5).Wait();
    [JSExport] public static void Sleep() => Thread.Sleep(5);

    [JSExport]
    public static async Task YieldUntilStopped()
    {
        while (!s_stops)
            await Task.Yield();
    }

    [JSExport]
    public static int BlockOnManagedWork()
    {
        int sum = Task.Run(() => 1000).Result;
        Parallel.For(0, 10, i => Interlocked.Add(ref sum, i));
        return sum;
    }
}
