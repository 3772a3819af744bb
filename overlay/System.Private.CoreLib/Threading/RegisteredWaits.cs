using System;
using System.Collections.Generic;
using System.Threading;
using Microsoft.Win32.SafeHandles;

namespace Cilica;

/// <summary>One call of <c>RegisterWaitForSingleObject</c>. It blocks no thread: signalling its handle queues it.</summary>
sealed unsafe class RegisteredWait : IThreadPoolWorkItem
{
    static Dictionary<RegisteredWaitHandle, RegisteredWait> s_byHandle;
    static Dictionary<nint, List<RegisteredWait>> s_bySignal;

    readonly RegisteredWaitHandle _handle;
    readonly Signal* _signal;
    readonly TimerQueueTimer _timer;

    /// <summary>Whether each queued callback is for a timeout.</summary>
    readonly Queue<bool> _queued = new();
    int _unfinished;
    bool _isListening = true;
    SafeWaitHandle _toNotify;

    public RegisteredWait(RegisteredWaitHandle handle)
    {
        _handle = handle;
        _signal = Signal.Of(handle._waitHandle);
        bool added = false;
        handle._waitHandle.DangerousAddRef(ref added);
        Signal.OnRelease = &Poll;
        (s_byHandle ??= []).Add(handle, this);
        (s_bySignal ??= []).TryAdd((nint)_signal, []);
        s_bySignal[(nint)_signal].Add(this);
        if (!handle.IsInfiniteTimeout)
            _timer = new TimerQueueTimer(static wait => ((RegisteredWait)wait).Fire(timedOut: true), this, Period, uint.MaxValue, false);
        Poll(_signal);
    }

    uint Period => (uint)_handle._signedMillisecondsTimeout;

    static void Poll(Signal* signal)
    {
        if (s_bySignal.TryGetValue((nint)signal, out List<RegisteredWait> waits))
            foreach (RegisteredWait wait in waits.ToArray())
                // An event that stays set would otherwise fill the queue.
                if (signal->IsReadyFor(Threads.CurrentId) && (wait._unfinished == 0 || signal->Kind != Signal.Kinds.ManualEvent))
                {
                    signal->Take();
                    wait.Fire(timedOut: false);
                }
    }

    void Fire(bool timedOut)
    {
        if (!_isListening)
            return;
        _queued.Enqueue(timedOut);
        _unfinished++;
        WorkQueue.Add(this);
        if (_handle._repeating)
            _timer?.Change(Period, uint.MaxValue);
        else
            StopListening();
    }

    void StopListening()
    {
        if (!Atomics.Exchange(ref _isListening, false))
            return;
        _timer?.Dispose();
        List<RegisteredWait> waits = s_bySignal[(nint)_signal];
        waits.Remove(this);
        if (waits.Count == 0)
            s_bySignal.Remove((nint)_signal);
        _handle._waitHandle.DangerousRelease();
    }

    public void Execute()
    {
        _ThreadPoolWaitOrTimerCallback.PerformWaitOrTimerCallback(_handle._callbackHelper, _queued.Dequeue());
        _unfinished--;
        if (_isListening)
            Poll(_signal);
        else
            Finish();
    }

    void Finish()
    {
        if (_unfinished != 0)
            return;
        s_byHandle.Remove(_handle);
        if (_toNotify is { IsInvalid: false, IsClosed: false })
            Signal.Of(_toNotify)->Release(1);
    }

    public static bool Unregister(RegisteredWaitHandle handle, SafeWaitHandle toNotify)
    {
        if (handle._unregisterCalled)
            return false;
        handle._unregisterCalled = true;
        if (!s_byHandle.TryGetValue(handle, out RegisteredWait wait))
        {
            if (toNotify is { IsInvalid: false })
                Signal.Of(toNotify)->Release(1);
            return true;
        }
        wait._toNotify = toNotify;
        wait.StopListening();
        wait.Finish();
        // An invalid handle asks to block until the callbacks have ended.
        if (toNotify is { IsInvalid: true })
            EventLoop.Wait(&IsFinished, wait, Timeout.Infinite);
        return true;
    }

    static bool IsFinished(object wait) => ((RegisteredWait)wait)._unfinished == 0;
}

[Patch(typeof(ThreadPool))]
static class RegisterWaitPatch
{
    public static RegisteredWaitHandle RegisterWaitForSingleObject(WaitHandle waitObject, WaitOrTimerCallback callBack, object state, uint timeout, bool once, bool flow)
    {
        ArgumentNullException.ThrowIfNull(waitObject);
        ArgumentNullException.ThrowIfNull(callBack);
        var handle = new RegisteredWaitHandle(waitObject, new _ThreadPoolWaitOrTimerCallback(callBack, state, flow), (int)timeout, !once);
        _ = new RegisteredWait(handle);
        return handle;
    }
}

[Patch(typeof(RegisteredWaitHandle))]
static class RegisteredWaitHandlePatch
{
    public static bool Unregister(RegisteredWaitHandle self, WaitHandle waitObject) => RegisteredWait.Unregister(self, waitObject?.SafeWaitHandle);
}
