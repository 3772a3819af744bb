using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace Cilica;

/// <summary>The thread pool's one queue, a ring of tasks and work items.</summary>
static class WorkQueue
{
    struct Slot
    {
        public object Item;
    }

    static Slot[] s_ring;
    static int s_first;
    public static int Count;
    public static long Taken;

    static ref object At(int index) => ref s_ring[(s_first + index) & (s_ring.Length - 1)].Item;

    public static void Add(object item)
    {
        if (s_ring == null || Count == s_ring.Length)
        {
            var larger = new Slot[Count == 0 ? 16 : Count * 2];
            for (int i = 0; i < Count; i++)
                larger[i].Item = At(i);
            s_ring = larger;
            s_first = 0;
        }
        At(Count++) = item;
        if (HostLoop.IsActive)
            HostLoop.WakeSoon();
    }

    public static object Take()
    {
        if (Count == 0)
            return null;
        object item = Atomics.Exchange(ref At(0), null);
        s_first++;
        Count--;
        Taken++;
        return item;
    }

    /// <summary>Takes back a recent item, so that a task which waits for its child runs it directly.</summary>
    public static bool Withdraw(object item)
    {
        const int Recent = 64;
        for (int i = Count - 1; i >= 0 && i >= Count - Recent; i--)
            if (At(i) == item)
            {
                for (Count--; i < Count; i++)
                    At(i) = At(i + 1);
                At(Count) = null;
                return true;
            }
        return false;
    }

    public static object[] Snapshot()
    {
        var items = new object[Count];
        for (int i = 0; i < items.Length; i++)
            items[i] = At(i);
        return items;
    }
}

[Patch(typeof(ThreadPoolWorkQueue))]
static class ThreadPoolWorkQueuePatch
{
    [Named(".ctor")]
    public static void Construct(ThreadPoolWorkQueue self) { }

    public static void Enqueue(ThreadPoolWorkQueue self, object item, bool forceGlobal) => WorkQueue.Add(item);
    public static void TransferAllLocalWorkItemsToHighPriorityGlobalQueue() { }
}

[Patch(typeof(ThreadPool))]
static class ThreadPoolPatch
{
    [Named(".cctor")]
    public static void Initialize()
    {
        Unsafe.AsRef(in ThreadPool.s_workQueue) = new ThreadPoolWorkQueue();
        Unsafe.AsRef(in ThreadPool.s_invokeAsyncStateMachineBox) = new Action<object>(Resume);
    }

    static void Resume(object box) => ((IAsyncStateMachineBox)box).MoveNext();

    public static void UnsafeQueueUserWorkItemInternal(object item, bool preferLocal) => WorkQueue.Add(item);
    public static void UnsafeQueueHighPriorityWorkItemInternal(IThreadPoolWorkItem item) => WorkQueue.Add(item);
    public static bool TryPopCustomWorkItem(object item) => Threads.Current._isThreadPool && WorkQueue.Withdraw(item);
    public static IEnumerable<object> GetQueuedWorkItems() => WorkQueue.Snapshot();

    public static long get_PendingWorkItemCount() => WorkQueue.Count;
    public static long get_CompletedWorkItemCount() => WorkQueue.Taken;
    public static int get_ThreadCount() => 1;
    public static bool SetMinThreads(int workers, int completionPorts) => workers is 0 or 1 && completionPorts is 0 or 1;
    public static bool SetMaxThreads(int workers, int completionPorts) => workers == 1 && completionPorts == 1;
    public static void GetMinThreads(out int workers, out int completionPorts) => workers = completionPorts = 1;
    public static void GetMaxThreads(out int workers, out int completionPorts) => workers = completionPorts = 1;
    public static void GetAvailableThreads(out int workers, out int completionPorts) => workers = completionPorts = 1;

    public static void NotifyWorkItemProgress() { }
    public static bool NotifyThreadBlocked() => false;
    public static void NotifyThreadUnblocked() { }
}

[Patch(typeof(Task))]
static unsafe class TaskPatch
{
    sealed class CancellableWait(Task task, CancellationToken token)
    {
        public bool IsOver => task.IsCompleted || token.IsCancellationRequested;
    }

    public static bool SpinThenBlockingWait(Task self, int milliseconds, CancellationToken token)
    {
        EventLoop.Wait(&IsOver, new CancellableWait(self, token), milliseconds);
        if (!self.IsCompleted)
            token.ThrowIfCancellationRequested();
        return self.IsCompleted;
    }

    static bool IsOver(object wait) => Unsafe.As<CancellableWait>(wait).IsOver;
}
