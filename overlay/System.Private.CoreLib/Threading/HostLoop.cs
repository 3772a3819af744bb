using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Cilica;

/// <summary>Under JavaScript the host owns the event loop, and calls in to run queued work and timers.</summary>
static unsafe class HostLoop
{
    /// <summary>After this long, a turn gives way to the host's input and drawing.</summary>
    const long LongestTurn = 8 * Clocks.NanosecondsPerMillisecond;

    static bool s_hasTurn;
    static long s_due;

    public static bool IsActive => OperatingSystem.IsBrowser();

    [DllImport("cilica:js")] static extern void runSoon(delegate*<nint, void> work);
    [DllImport("cilica:js")] static extern void setTimer(delegate*<nint, void> work, int milliseconds);
    [DllImport("cilica:js")] public static extern void clearTimer();

    public static void WakeSoon()
    {
        if (!s_hasTurn)
            runSoon(&Turn);
        s_hasTurn = true;
    }

    public static void WakeAt(long due)
    {
        s_due = due;
        setTimer(&Ring, (int)Math.Clamp((due - Clocks.Now - 1) / Clocks.NanosecondsPerMillisecond + 1, 0, int.MaxValue));
    }

    public static Exception CannotBlock() => new PlatformNotSupportedException(
        "This wait cannot end until JavaScript's event loop runs, and it blocks that loop. Use await in place of the blocking call.");

    /// <summary>The host's timer may be early by our clock.</summary>
    static void Ring(nint unused)
    {
        if (Clocks.Now < s_due)
            WakeAt(s_due);
        else if (!s_hasTurn)
            Turn(0);
    }

    static void Turn(nint unused)
    {
        s_hasTurn = true;
        long end = Clocks.Now + LongestTurn;
        while (EventLoop.RunOne())
            if (Clocks.Now >= end)
            {
                runSoon(&Turn);
                return;
            }
        s_hasTurn = false;
    }
}

[Patch(typeof(TimerQueue))]
static class HostTimerPatch
{
    /// <summary>A timer that is left set would keep Node running.</summary>
    public static void DeleteTimer(TimerQueue self, TimerQueueTimer timer)
    {
        self.DeleteTimer(timer);
        if (HostLoop.IsActive && self.ActiveCount == 0)
        {
            self._isTimerScheduled = false;
            HostLoop.clearTimer();
        }
    }
}
