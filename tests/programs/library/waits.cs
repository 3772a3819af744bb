// Interrupts, registered waits, wait handles, and locks that exclude.
using System;
using System.Collections.Concurrent;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

object gate = new();
Interrupted("sleep", () => Thread.Sleep(Timeout.Infinite));
Interrupted("event", () => new AutoResetEvent(false).WaitOne());
Interrupted("slim", () => new ManualResetEventSlim().Wait());
Interrupted("task", () => new TaskCompletionSource().Task.Wait());
Interrupted("monitor", () => { lock (gate) Monitor.Wait(gate); });

Thread main = Thread.CurrentThread;
new Thread(() => { while (!main.ThreadState.HasFlag(ThreadState.WaitSleepJoin)) Thread.Yield(); main.Interrupt(); }).Start();
try { Thread.Sleep(Timeout.Infinite); } catch (ThreadInterruptedException) { Console.WriteLine("main was interrupted"); }
Thread.Sleep(1);

var signal = new AutoResetEvent(false);
var calls = new BlockingCollection<string>();
var flowing = new AsyncLocal<string> { Value = "flowed" };
var repeating = ThreadPool.RegisterWaitForSingleObject(signal, (state, late) => calls.Add($"{state} {late} {flowing.Value}"), "again", -1, false);
for (int i = 0; i < 3; i++)
{
    signal.Set();
    Console.WriteLine(calls.Take());
}
var ended = new ManualResetEvent(false);
Console.WriteLine($"{repeating.Unregister(ended)} {ended.WaitOne()} {repeating.Unregister(null)}");
signal.Set();
Console.WriteLine($"{calls.TryTake(out _, 20)} {signal.WaitOne(0)}");
ThreadPool.UnsafeRegisterWaitForSingleObject(signal, (state, late) => calls.Add($"{state} {late} {flowing.Value}"), "timeout", 5, true);
Console.WriteLine(calls.Take());
var permits = new Semaphore(2, 5);
ThreadPool.RegisterWaitForSingleObject(permits, (state, late) => calls.Add($"{state} {late}"), "once", -1, true);
Console.WriteLine($"{calls.Take()} {permits.Release()}");

WaitHandle[] handles = [new AutoResetEvent(false), new Semaphore(0, 1), new ManualResetEvent(false)];
Task.Run(() => ((Semaphore)handles[1]).Release());
Console.WriteLine($"{WaitHandle.WaitAny(handles)} {WaitHandle.WaitAny(handles, 1)}");
Task.Run(() => { ((AutoResetEvent)handles[0]).Set(); ((Semaphore)handles[1]).Release(); ((ManualResetEvent)handles[2]).Set(); });
Console.WriteLine($"{WaitHandle.WaitAll(handles)} {string.Join(",", handles.Select(handle => handle.WaitOne(0)))}");

var modern = new Lock();
var mutex = new Mutex(true);
var spin = new SpinLock();
bool taken = false;
spin.Enter(ref taken);
lock (gate)
    lock (modern)
        OnThread(() => Console.WriteLine($"{Monitor.TryEnter(gate, 2)} {modern.TryEnter()} {mutex.WaitOne(2)} {spin.IsHeldByCurrentThread}"));
mutex.ReleaseMutex();

OnThread(() => mutex.WaitOne());
try { mutex.WaitOne(); } catch (AbandonedMutexException) { Console.WriteLine("abandoned"); }
mutex.ReleaseMutex();
Console.WriteLine(mutex.WaitOne(0));

int inside = 0, overlaps = 0, total = 0;
Task.WaitAll(Enumerable.Range(0, 8).Select(i => Task.Run(() =>
{
    lock (gate)
    {
        overlaps += inside++;
        Thread.Sleep(1);
        Thread.Yield();
        total += i;
        inside--;
    }
})).ToArray());
Console.WriteLine($"{overlaps} {total}");

var countdown = new CountdownEvent(5);
for (int i = 0; i < 5; i++)
    ThreadPool.QueueUserWorkItem(_ => countdown.Signal());
countdown.Wait();
var barrier = new Barrier(2, own => Console.WriteLine($"phase {own.CurrentPhaseNumber}"));
Task partner = Task.Run(() => barrier.SignalAndWait());
barrier.SignalAndWait();
partner.Wait();

static void OnThread(Action action)
{
    var thread = new Thread(() => action());
    thread.Start();
    thread.Join();
}

void Interrupted(string name, Action wait)
{
    var thread = new Thread(() =>
    {
        try { wait(); }
        catch (ThreadInterruptedException) { Console.WriteLine($"{name} was interrupted, {Monitor.IsEntered(gate)}"); }
        Thread.Sleep(1);
    });
    thread.Start();
    thread.Interrupt();
    thread.Join();
}
