using System;
using System.Globalization;
using System.Runtime.CompilerServices;
using System.Threading;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

/// <summary>Logical threads. Each runs to its end on top of the one that is waiting.</summary>
static unsafe class Threads
{
    public const int MainId = 1;

    // Ids are kept less MainId, so that they need no initialiser.
    static int s_currentId, s_lastId;
    static Thread s_current;

    /// <summary>How many locks all logical threads hold.</summary>
    public static int LocksHeld;

    public static bool IsMain => s_currentId == 0;
    public static int CurrentId => s_currentId + MainId;

    public static Thread Current
    {
        [MethodImpl(AggressiveInlining)]
        get => s_current ?? DescribeCurrent();
    }

    public static int NewId() => ++s_lastId + MainId;

    public static ref ThreadState State(Thread thread) => ref Unsafe.As<nint, ThreadState>(ref thread._DONT_USE_InternalThread);

    [MethodImpl(NoInlining)]
    static Thread DescribeCurrent() => s_current = Describe(CurrentId);

    /// <summary>The object for a thread that the program did not create.</summary>
    public static Thread Describe(int id)
    {
        var thread = new Thread(new ThreadStart(Nothing)) { _startHelper = null };
        thread._managedThreadId = id;
        State(thread) = id == MainId ? ThreadState.Running : ThreadState.Background;
        return thread;
    }

    static void Nothing() { }

    /// <summary>Another thread's lock stays held, because its owner has ended or lies beneath this one.</summary>
    public static void FailToLock(int milliseconds)
    {
        if (milliseconds == Timeout.Infinite)
            Startup.Abort("Deadlock. ", "cilica has one thread, and the owner of this lock cannot resume to release it. Do not block while holding a lock.");
        Clocks.Sleep(milliseconds);
    }

    /// <summary>Runs work as another thread, with its own id, contexts, cultures and statics, which it gives back. It cannot throw into its host.</summary>
    public static ThreadStatics.Table RunApart(Thread thread, delegate*<object, void> work, object argument, ThreadStatics.Table statics = default)
    {
        int id = s_currentId;
        Thread host = s_current;
        CultureInfo culture = Cultures.Current, uiCulture = Cultures.CurrentUI;
        Handler* handlers = Exports.HideHandlers(), outermost = Crashes.Outermost;
        ThreadStatics.Table hostStatics = Atomics.Exchange(ref ThreadStatics.Current, statics);

        s_currentId = (thread == null ? NewId() : thread._managedThreadId) - MainId;
        s_current = thread;
        Cultures.Current = Cultures.CurrentUI = null;
        try
        {
            Crashes.Outermost = Exceptions.Innermost;
            work(argument);
        }
        catch
        {
            Crashes.End();
        }

        s_currentId = id;
        s_current = host;
        Cultures.Current = culture;
        Cultures.CurrentUI = uiCulture;
        Exports.RestoreHandlers(handlers);
        Crashes.Outermost = outermost;
        return Atomics.Exchange(ref ThreadStatics.Current, hostStatics);
    }
}

[Patch(typeof(Thread))]
static unsafe class ThreadPatch
{
    static int s_foreground;

    [MethodImpl(AggressiveInlining)] public static Thread get_CurrentThread() => Threads.Current;
    [MethodImpl(AggressiveInlining)] public static Thread get_CurrentThreadAssumedInitialized() => Threads.Current;

    public static void Initialize(Thread self)
    {
        self._managedThreadId = Threads.NewId();
        self._priority = (int)ThreadPriority.Normal;
        Threads.State(self) = ThreadState.Unstarted;
    }

    public static void StartCore(Thread self)
    {
        if ((Threads.State(self) & ThreadState.Unstarted) == 0)
            throw new ThreadStateException("Thread is running or terminated; it cannot restart.");
        Threads.State(self) &= ~ThreadState.Unstarted;
        s_foreground += Foreground(self);
        Startup.AfterMain = &AwaitForeground;
        WorkQueue.Add(new Start(self));
    }

    sealed class Start(Thread thread) : IThreadPoolWorkItem
    {
        public void Execute() => Threads.RunApart(thread, &Run, thread);

        static void Run(object argument)
        {
            var thread = Unsafe.As<Thread>(argument);
            thread.StartCallback();
            s_foreground -= Foreground(thread);
            Threads.State(thread) = ThreadState.Stopped;
            thread._isDead = true;
            Signal.AbandonMutexes(thread._managedThreadId);
        }
    }

    /// <summary>1 if this thread keeps the process alive after <c>Main</c>.</summary>
    static int Foreground(Thread thread) => Threads.State(thread) == ThreadState.Running && thread._managedThreadId != Threads.MainId ? 1 : 0;

    static void AwaitForeground() => EventLoop.Wait(&NoForeground, null, Timeout.Infinite);
    static bool NoForeground(object unused) => s_foreground <= 0;
    static bool IsDead(object thread) => Unsafe.As<Thread>(thread)._isDead;

    public static bool Join(Thread self, int millisecondsTimeout)
    {
        if (millisecondsTimeout < Timeout.Infinite)
            throw new ArgumentOutOfRangeException(nameof(millisecondsTimeout), SR.ArgumentOutOfRange_NeedNonNegOrNegative1);
        if ((Threads.State(self) & ThreadState.Unstarted) != 0)
            throw new ThreadStateException("Thread has not been started.");
        return EventLoop.Wait(&IsDead, self, millisecondsTimeout);
    }

    public static ThreadState get_ThreadState(Thread self) =>
        Threads.State(self) | (Waiter.IsWaiting(self._managedThreadId) ? ThreadState.WaitSleepJoin : 0);

    public static bool get_IsBackground(Thread self) => (LiveState(self) & ThreadState.Background) != 0;

    public static void set_IsBackground(Thread self, bool value)
    {
        ThreadState others = LiveState(self) & ~ThreadState.Background;
        s_foreground -= Foreground(self);
        Threads.State(self) = value ? others | ThreadState.Background : others;
        s_foreground += Foreground(self);
    }

    static ThreadState LiveState(Thread thread) => thread._isDead ? throw new ThreadStateException(SR.ThreadState_Dead_State) : Threads.State(thread);

    public static void set_Priority(Thread self, ThreadPriority value) => self._priority = (int)value;
    public static void ThreadNameChanged(Thread self, string name) { }
    public static void InternalFinalize(Thread self) { }
    public static void Interrupt(Thread self) => Interrupts.Request(self);

    public static void SleepInternal(int milliseconds) => EventLoop.Sleep(milliseconds);
    public static bool Yield() => EventLoop.Yield();
    public static void SpinWait(int iterations) => EventLoop.Yield();
    public static int get_OptimalMaxSpinWaitsPerSpinIteration() => 1;
    public static int GetCurrentProcessorId() => 0;
    public static ulong GetCurrentOSThreadId() => (ulong)Threads.CurrentId;
    public static void FastPollGC() { }
}

[Patch(typeof(SpinWait))]
static class SpinWaitPatch
{
    /// <summary>Leaves the spins before a wait at none. Work that ran in one would bury a thread that only seems ready.</summary>
    [Named(".cctor")]
    public static void Initialize() { }
}
