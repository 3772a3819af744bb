namespace Cilica;

/// <summary>A blocking wait in progress. Only the innermost can end, so the others are watched.</summary>
sealed unsafe class Waiter
{
    public const long Never = long.MaxValue;

    public const string Buried = "cilica has one thread, so a blocked thread resumes only after the work that started during its wait has ended. " +
        "That work is itself waiting, perhaps for the blocked thread. Use await in place of the blocking call.";

    const long Second = 1000 * Clocks.NanosecondsPerMillisecond;

    /// <summary>A wait that could have ended this long ago is taken to be buried for good.</summary>
    const long LongestBurial = 30 * Second;

    public static Waiter Innermost;
    static long s_nextCheck;

    public Waiter Outer;
    public int ThreadId;

    /// <summary>It must have no effect, since it is also asked while the wait cannot end.</summary>
    public delegate*<object, bool> IsOver;
    public object State;
    public long Deadline;
    long _overSince;

    /// <summary>Ends the process if one of these waits has been kept from ending for too long.</summary>
    public static void CheckBuried(Waiter first)
    {
        if (first == null)
            return;
        long now = Clocks.Now;
        if (now < s_nextCheck)
            return;
        s_nextCheck = now + Second;
        for (Waiter waiter = first; waiter != null; waiter = waiter.Outer)
            if (now < waiter.Deadline && !waiter.IsOver(waiter.State))
                waiter._overSince = 0;
            else if (waiter._overSince == 0)
                waiter._overSince = now;
            else if (now - waiter._overSince > LongestBurial)
                Startup.Abort("Deadlock. ", Buried);
    }

    public static bool IsWaiting(int threadId)
    {
        Waiter waiter = Innermost;
        while (waiter != null && waiter.ThreadId != threadId)
            waiter = waiter.Outer;
        return waiter != null;
    }
}
