// Runs into the limit that its argument names.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

switch (args[0])
{
    case "plain recursion": Console.WriteLine(Plain(0)); break;
    case "framed recursion": Console.WriteLine(Framed("")); break;
    case "huge frames": Console.WriteLine(Huge(0)); break;
    case "huge stackalloc": Console.WriteLine(Allocate(int.MaxValue - args.Length)); break;
    case "unhandled": Culprit.Fail(); break;
    case "nothing left": new ManualResetEvent(false).WaitOne(); break;
    case "lock": lock (args) Task.Run(() => { lock (args) { } }).Wait(); break;
    case "buried":
        var (ready, go) = (new SemaphoreSlim(0), new SemaphoreSlim(0));
        new Thread(() => { ready.Release(); go.Wait(); }).Start();
        ready.Wait();
        go.Release();
        break;
    case "buried under a sleeper":
        var started = new SemaphoreSlim(0);
        new Thread(() => { started.Release(); while (true) Thread.Sleep(100); }) { IsBackground = true }.Start();
        started.Wait();
        break;
    case "idle": Task.Delay(100).Wait(); Thread.Sleep(100); new AutoResetEvent(false).WaitOne(100); break;
    case "trace": try { Culprit.Fail(); } catch (Exception e) { Console.WriteLine(e); } break;
    case "exhaust":
        var kept = new List<byte[]>();
        try { while (true) { kept.Add(new byte[64 << 20]); kept[^1][^1] = (byte)kept.Count; } }
        catch (OutOfMemoryException) { GC.Collect(); }
        Console.WriteLine($"{kept.Count > 48} {kept[^1][^1] == kept.Count}");
        kept.Clear();
        Console.WriteLine(new byte[1 << 30].Length);
        break;
    case "exhaust small":
        var big = new List<byte[]>(1000);
        for (int size = 256 << 20; size > 1 << 20; size /= 2)
            try { while (true) big.Add(new byte[size]); } catch (OutOfMemoryException) { }
        try { Fill(); } catch (OutOfMemoryException) { }
        Console.WriteLine($"recovered {big.Count > 0}");
        break;
}

[MethodImpl(MethodImplOptions.NoInlining)]
static object Fill()
{
    object[] chain = null;
    while (chain?.Length != 3)
        chain = [chain, null];
    return chain;
}

static int Plain(int depth) => Plain(depth + 1) + 1;
static int Framed(string text) => Framed(new string('x', 1)) + text.Length;

[SkipLocalsInit]
static int Huge(int depth)
{
    Unsafe.SkipInit(out Block block);
    return Touch(block) + Huge(depth + 1) + Touch(block);
}

[SkipLocalsInit] static int Allocate(int size) => Touch(stackalloc byte[size]);
[MethodImpl(MethodImplOptions.NoInlining)] static int Touch(Span<byte> bytes) => ++bytes[^1];

[InlineArray(100 << 20)]
struct Block { byte _first; }

static class Culprit
{
    [MethodImpl(MethodImplOptions.NoInlining)] public static void Fail() => throw new FormatException("bad");
}
