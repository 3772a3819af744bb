using System;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace Cilica;

/// <summary>Runs queued work and timers inside blocking waits. Waits end innermost first.</summary>
static unsafe class EventLoop
{
    const long Never = Waiter.Never;

    /// <summary>Sleepers may nest this deep; the next one sleeps alone.</summary>
    const int DeepestSleep = 64;

    /// <summary>How often a thread may sleep under a lock before other work runs regardless.</summary>
    const int MostSleepsAlone = 1000;

    /// <summary>Reading the clock leaves the module, so a busy loop looks at timers only this often.</summary>
    const int ItemsPerClockReading = 16;

    static TimerQueue s_timers;
    static long s_timersDue;
    static int s_itemsUntilClock, s_depth, s_sleepsAlone;

    /// <summary>One pool thread for each depth of waiting.</summary>
    sealed class Worker
    {
        public Thread Thread;
        public ThreadStatics.Table Statics;
        public Worker Deeper;
    }

    static Worker s_idle;

    public static void Schedule(TimerQueue timers, long due)
    {
        s_timers = timers;
        s_timersDue = due;
        if (HostLoop.IsActive)
            HostLoop.WakeAt(due);
    }

    /// <summary>Runs other work until the condition holds. False if the time runs out first.</summary>
    public static bool Wait(delegate*<object, bool> isOver, object state, int milliseconds)
    {
        Interrupts.Deliver();
        if (isOver(state))
            return true;
        if (milliseconds == 0)
            return false;
        long deadline = milliseconds == Timeout.Infinite ? Never : Clocks.Now + milliseconds * Clocks.NanosecondsPerMillisecond;
        Waiter outer = Waiter.Innermost;
        Waiter.Innermost = new Waiter { Outer = outer, ThreadId = Threads.CurrentId, IsOver = isOver, State = state, Deadline = deadline };
        try
        {
            do
            {
                if (!RunOne())
                {
                    Waiter.CheckBuried(outer);
                    Idle(deadline);
                }
                if (isOver(state))
                    return true;
                Interrupts.Deliver();
            }
            while (deadline == Never || Clocks.Now < deadline);
            return false;
        }
        finally
        {
            Waiter.Innermost = outer;
        }
    }

    public static void Sleep(int milliseconds)
    {
        Interrupts.Deliver();
        if (milliseconds == 0)
            Yield();
        else if (milliseconds == Timeout.Infinite || MayRunOthers())
            Wait(&IsNever, null, milliseconds);
        else
            Clocks.Sleep(milliseconds);
    }

    public static bool Yield()
    {
        // A thread that yields is a waiter whose time is already up.
        Waiter outer = Waiter.Innermost;
        Waiter.Innermost = new Waiter { Outer = outer };
        bool ran = MayRunOthers() && RunOne();
        Waiter.Innermost = outer;
        if (!ran)
            Waiter.CheckBuried(outer);
        return ran;
    }

    static bool IsNever(object unused) => false;

    /// <summary>Work that needs a sleeper's lock could never get it, and each sleeper takes stack.</summary>
    static bool MayRunOthers()
    {
        if ((Threads.LocksHeld != 0 || s_depth >= DeepestSleep) && ++s_sleepsAlone < MostSleepsAlone)
            return false;
        s_sleepsAlone = 0;
        return true;
    }

    internal static bool RunOne()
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
        worker.Thread._isThreadPool = true;
        s_idle = worker.Deeper;
        s_depth++;
        worker.Statics = Threads.RunApart(worker.Thread, &Execute, item, worker.Statics);
        s_depth--;
        worker.Deeper = s_idle;
        s_idle = worker;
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
        if (HostLoop.IsActive)
            throw HostLoop.CannotBlock();
        if (s_timers != null && s_timers.ActiveCount != 0 && s_timersDue < deadline)
            deadline = s_timersDue;
        if (deadline == Never)
            Startup.Abort("Deadlock. ", s_depth == 0 ? "The program is waiting, and no queued work or timer is left to end the wait." : Waiter.Buried);
        if (deadline - Clocks.Now is > 0 and long left)
            Clocks.Block(left);
    }
}
