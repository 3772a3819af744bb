using System;
using System.Collections.Generic;
using System.Threading;

namespace Cilica;

[Patch(typeof(TimerQueue))]
static class TimerQueuePatch
{
    static TimerQueue[] s_queues;

    [Named(".cctor")]
    public static void Initialize() { }

    public static TimerQueue[] get_Instances() => s_queues ??= [new TimerQueue(0)];

    /// <summary>Timers count whole milliseconds of the same clock.</summary>
    public static bool SetTimer(TimerQueue self, uint milliseconds)
    {
        EventLoop.Schedule(self, (Environment.TickCount64 + milliseconds) * Clocks.NanosecondsPerMillisecond);
        return true;
    }

    /// <summary>The loop can be late, so timers are queued in the order in which they fell due.</summary>
    public static void FireNextTimers(TimerQueue self)
    {
        long now = Environment.TickCount64, next = long.MaxValue;
        var due = new List<TimerQueueTimer>();
        for (int list = 0; list < 2; list++)
            for (TimerQueueTimer timer = list == 0 ? self._shortTimers : self._longTimers; timer != null; timer = timer._next)
                if (DueAt(timer) <= now)
                    due.Add(timer);
                else
                    next = Math.Min(next, DueAt(timer));

        foreach (TimerQueueTimer timer in Sorted(due, 0, due.Count))
        {
            timer._everQueued = true;
            WorkQueue.Add(timer);
            if (timer._period == uint.MaxValue)
            {
                self.DeleteTimer(timer);
                continue;
            }
            long late = now - DueAt(timer);
            timer._startTicks = now;
            timer._dueTime = late < timer._period ? timer._period - (uint)late : 1;
            next = Math.Min(next, DueAt(timer));
        }

        self._isTimerScheduled = false;
        if (next != long.MaxValue)
            self.EnsureTimerFiresBy((uint)(next - now));
    }

    static long DueAt(TimerQueueTimer timer) => timer._startTicks + timer._dueTime;

    /// <summary>A merge sort. CoreLib's lists have the latest timer first, so ties are reversed.</summary>
    static TimerQueueTimer[] Sorted(List<TimerQueueTimer> timers, int start, int count)
    {
        if (count <= 1)
            return count == 0 ? [] : [timers[start]];
        TimerQueueTimer[] left = Sorted(timers, start, count / 2), right = Sorted(timers, start + count / 2, count - count / 2);
        var merged = new TimerQueueTimer[count];
        for (int i = 0, j = 0; i + j < count;)
            merged[i + j] = j == right.Length || (i < left.Length && DueAt(left[i]) < DueAt(right[j])) ? left[i++] : right[j++];
        return merged;
    }
}
