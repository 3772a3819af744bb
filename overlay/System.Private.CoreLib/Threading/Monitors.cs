using System;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Cilica;

/// <summary>Objects have no room for a lock, so the few that are held are listed, latest first.</summary>
[Patch(typeof(Monitor))]
static unsafe class MonitorPatch
{
    sealed class Hold
    {
        public object Target;
        public int Owner, Count;
        public Hold Next;
    }

    sealed class Sleeper
    {
        public object Target;
        public bool Pulsed;
        public Sleeper Outer;
    }

    static Hold s_held, s_spare;
    static Sleeper s_sleepers;

    /// <summary>The link to this object's hold, or the null that ends the list.</summary>
    static ref Hold Find(object target)
    {
        ref Hold link = ref s_held;
        while (link != null && link.Target != target)
            link = ref link.Next;
        return ref link;
    }

    static bool Acquire(object obj, int milliseconds)
    {
        if (obj == null)
            throw new ArgumentNullException(null);
        if (Find(obj) is { } held)
        {
            if (held.Owner == Threads.CurrentId)
            {
                held.Count++;
                return true;
            }
            Threads.FailToLock(milliseconds);
            return false;
        }
        Hold hold = s_spare ?? new Hold();
        s_spare = hold.Next;
        (hold.Target, hold.Owner, hold.Count, hold.Next) = (obj, Threads.CurrentId, 1, s_held);
        s_held = hold;
        Threads.LocksHeld++;
        return true;
    }

    static ref Hold Owned(object obj)
    {
        ArgumentNullException.ThrowIfNull(obj);
        ref Hold link = ref Find(obj);
        if (link == null || link.Owner != Threads.CurrentId)
            throw new SynchronizationLockException();
        return ref link;
    }

    static void Release(ref Hold link)
    {
        Hold hold = link;
        link = hold.Next;
        (hold.Target, hold.Next) = (null, s_spare);
        s_spare = hold;
        Threads.LocksHeld--;
    }

    public static void Enter(object obj) => Acquire(obj, Timeout.Infinite);
    public static bool TryEnter(object obj) => Acquire(obj, 0);

    public static void Enter(object obj, ref bool lockTaken)
    {
        if (lockTaken)
            Monitor.ThrowLockTakenException();
        lockTaken = Acquire(obj, Timeout.Infinite);
    }

    public static bool TryEnter(object obj, int millisecondsTimeout)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(millisecondsTimeout, Timeout.Infinite);
        return Acquire(obj, millisecondsTimeout);
    }

    public static void TryEnter_Timeout_WithLockTaken(object obj, int milliseconds, ref bool lockTaken) => lockTaken = Monitor.TryEnter(obj, milliseconds);

    public static void Exit(object obj)
    {
        ref Hold link = ref Owned(obj);
        if (--link.Count == 0)
            Release(ref link);
    }

    public static void ExitIfLockTaken(object obj, ref bool lockTaken)
    {
        if (Atomics.Exchange(ref lockTaken, false))
            Monitor.Exit(obj);
    }

    public static bool IsEnteredNative(object obj) => Find(obj)?.Owner == Threads.CurrentId;
    public static long get_LockContentionCount() => 0;

    public static bool Wait(object obj, int millisecondsTimeout)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(millisecondsTimeout, Timeout.Infinite);
        ref Hold link = ref Owned(obj);
        int count = link.Count;
        Release(ref link);
        Sleeper sleeper = s_sleepers = new Sleeper { Target = obj, Outer = s_sleepers };
        try
        {
            return EventLoop.Wait(&IsPulsed, sleeper, millisecondsTimeout);
        }
        finally
        {
            s_sleepers = sleeper.Outer;
            Acquire(obj, Timeout.Infinite);
            Find(obj).Count = count;
        }
    }

    static bool IsPulsed(object sleeper) => Unsafe.As<Sleeper>(sleeper).Pulsed;

    public static void Pulse(object obj) => Wake(obj, all: false);
    public static void PulseAll(object obj) => Wake(obj, all: true);

    /// <summary>The latest sleeper is woken first, as only it can resume.</summary>
    static void Wake(object target, bool all)
    {
        Owned(target);
        for (Sleeper sleeper = s_sleepers; sleeper != null; sleeper = sleeper.Outer)
            if (sleeper.Target == target && !sleeper.Pulsed)
            {
                sleeper.Pulsed = true;
                if (!all)
                    return;
            }
    }
}

[Patch(typeof(Lock))]
static class LockPatch
{
    [Named(".ctor")] public static void Construct(Lock self) { }
    [Named(".ctor")] public static void Construct(Lock self, bool useTrivialWaits) { }

    public static bool get_IsHeldByCurrentThread(Lock self) => self._owningThreadId == Threads.CurrentId;

    public static Lock.ThreadId TryEnter_Inlined(Lock self, int milliseconds)
    {
        if (self._owningThreadId != 0 && !self.IsHeldByCurrentThread)
        {
            Threads.FailToLock(milliseconds);
            return default;
        }
        self._owningThreadId = (uint)Threads.CurrentId;
        self._recursionCount++;
        Threads.LocksHeld++;
        return new Lock.ThreadId(self._owningThreadId);
    }

    public static void Exit(Lock self, Lock.ThreadId owner) => self.Exit();

    public static void Exit(Lock self)
    {
        if (!self.IsHeldByCurrentThread)
            throw new SynchronizationLockException(SR.Lock_Exit_SynchronizationLockException);
        Threads.LocksHeld--;
        if (--self._recursionCount == 0)
            self._owningThreadId = 0;
    }
}
