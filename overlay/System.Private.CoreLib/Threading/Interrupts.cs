using System.Collections.Generic;
using System.Threading;

namespace Cilica;

/// <summary><c>Thread.Interrupt</c>. Only a program that calls it carries this code.</summary>
static unsafe class Interrupts
{
    static List<int> s_threadIds;
    static delegate*<void> s_deliver;

    public static void Request(Thread thread)
    {
        s_deliver = &DeliverPending;
        s_threadIds ??= [];
        if (!thread._isDead && !s_threadIds.Contains(thread._managedThreadId))
            s_threadIds.Add(thread._managedThreadId);
    }

    /// <summary>Throws if the current thread, which is about to block, has been interrupted.</summary>
    public static void Deliver()
    {
        if (s_deliver != null)
            s_deliver();
    }

    static void DeliverPending()
    {
        if (s_threadIds.Remove(Threads.CurrentId))
            throw new ThreadInterruptedException();
    }
}
