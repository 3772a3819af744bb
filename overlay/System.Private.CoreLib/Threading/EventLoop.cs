using System;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace Cilica;

/// <summary>Runs queued work and timers inside blocking waits. Waits end innermost first.</summary>
static unsafe class EventLoop
{
    const long Never = long.MaxValue;

    /// <summary>Sleepers may nest this deep; the next one sleeps alone.</summary>
    const int DeepestSleep = 64;

    /// <summary>How often a thread may sleep under a lock before other work runs regardless.</summary>
    const int MostSleepsAlone = 1000;

    /// <summary>Reading the clock leaves the module, so a busy loop looks at timers only this often.</summary>
    const int ItemsPerClockReading = 16;

    /// <summary>A wait that is kept this long past its time is taken to be buried for good.</summary>
    const long LongestBurial = 30_000 * Clocks.NanosecondsPerMillisecond;

    const string Buried = "cilica has one thread, so a blocked thread resumes only after the work that started during its wait has ended. " +
        "That work is itself waiting, perhaps for the blocked thread. Use await in place of the blocking call.";

    static TimerQueue s_timers;
    static long s_timersDue;
    static int s_itemsUntilClock, s_depth, s_sleepsAlone;

    /// <summary>The earliest deadline of the waits in progress, or 0.</summary>
    static long s_earliestDeadline;

    /// <summary>One pool thread for each depth of waiting.</summary>
    sealed class Worker
    {
        public Thread Thread;
        public Worker Deeper;
    }

    static Worker s_idle;

    public static void Schedule(TimerQueue timers, long due)
    {
        s_timers = timers;
        s_timersDue = due;
    }

    /// <summary>Runs other work until the condition holds. False if the time runs out first.</summary>
    public static bool Wait(delegate*<object, bool> isOver, object state, int milliseconds)
    {
        if (isOver(state))
            return true;
        if (milliseconds == 0)
            return false;
        long deadline = Never, outer = s_earliestDeadline;
        if (milliseconds != Timeout.Infinite)
        {
            long now = Clocks.Now;
            if (outer != 0 && now - outer > LongestBurial)
                Startup.Abort("Deadlock. ", Buried);
            deadline = now + milliseconds * Clocks.NanosecondsPerMillisecond;
            if (outer == 0 || deadline < outer)
                s_earliestDeadline = deadline;
        }

        bool over;
        do
        {
            if (!RunOne())
                Idle(deadline);
            over = isOver(state);
        }
        while (!over && (deadline == Never || Clocks.Now < deadline));
        s_earliestDeadline = outer;
        return over;
    }

    public static void Sleep(int milliseconds)
    {
        if (milliseconds == 0)
            Yield();
        else if (milliseconds == Timeout.Infinite || MayRunOthers())
            Wait(&IsNever, null, milliseconds);
        else
            Clocks.Sleep(milliseconds);
    }

    public static bool Yield() => MayRunOthers() && RunOne();

    static bool IsNever(object unused) => false;

    /// <summary>Work that needs a sleeper's lock could never get it, and each sleeper takes stack.</summary>
    static bool MayRunOthers()
    {
        if ((Threads.LocksHeld != 0 || s_depth >= DeepestSleep) && ++s_sleepsAlone < MostSleepsAlone)
            return false;
        s_sleepsAlone = 0;
        return true;
    }

    static bool RunOne()
    {
        if (s_timers != null && (WorkQueue.Count == 0 || --s_itemsUntilClock < 0))
        {
            s_itemsUntilClock = ItemsPerClockReading;
            if (Clocks.Now >= s_timersDue)
                WorkQueue.Add(Atomics.Exchange(ref s_timers, null));
        }
        if (WorkQueue.Take() is not { } item)
        {
            Finalizers.RunPending();
            return WorkQueue.Count != 0;
        }

        Worker worker = s_idle ?? new Worker { Thread = Threads.Describe(Threads.NewId()) };
        Task task = Atomics.Exchange(ref Task.t_currentTask, null);
        worker.Thread._isThreadPool = true;
        s_idle = worker.Deeper;
        s_depth++;
        Threads.RunApart(worker.Thread, &Execute, item);
        s_depth--;
        worker.Deeper = s_idle;
        s_idle = worker;
        Task.t_currentTask = task;
        return true;
    }

    static void Execute(object item)
    {
        Thread thread = Threads.Current;
        if (item is Task task)
            task.ExecuteFromThreadPool(thread);
        else
            Unsafe.As<IThreadPoolWorkItem>(item).Execute();
        ExecutionContext.ResetThreadPoolThread(thread);
    }

    static void Idle(long deadline)
    {
        if (s_timers != null && s_timers.ActiveCount != 0 && s_timersDue < deadline)
            deadline = s_timersDue;
        if (deadline == Never)
            Startup.Abort("Deadlock. ", s_depth == 0 ? "The program is waiting, and no queued work or timer is left to end the wait." : Buried);
        if (deadline - Clocks.Now is > 0 and long left)
            Clocks.Block(left);
    }
}
