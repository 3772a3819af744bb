using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;
using Microsoft.Win32.SafeHandles;

namespace Cilica;

/// <summary>An event, semaphore or mutex. A wait handle is its address in native memory.</summary>
unsafe struct Signal
{
    public enum Kinds { ManualEvent, AutoEvent, Semaphore, Mutex }

    public Kinds Kind;

    /// <summary>How many waits would succeed; for a mutex, how often its owner holds it.</summary>
    public int Count;
    public int Maximum, Owner;

    /// <summary>The mutex's owner ended while holding it, and nobody has taken it since.</summary>
    public bool IsAbandoned;

    /// <summary>The open mutexes form a list.</summary>
    Signal* _nextMutex;
    static Signal* s_mutexes;

    /// <summary>Set once the program registers a wait.</summary>
    public static delegate*<Signal*, void> OnRelease;

    public static SafeWaitHandle Create(Kinds kind, int count, int maximum, string name)
    {
        if (name != null)
            throw Exceptions.Unsupported("named wait handles");
        var signal = (Signal*)NativeMemory.Alloc((nuint)sizeof(Signal));
        *signal = new Signal { Kind = kind, Count = count, Maximum = maximum, Owner = Threads.CurrentId };
        if (kind == Kinds.Mutex)
        {
            signal->_nextMutex = s_mutexes;
            s_mutexes = signal;
        }
        Marshal.SetLastPInvokeError(0);
        return new SafeWaitHandle((nint)signal, ownsHandle: true);
    }

    public static void Close(Signal* signal)
    {
        if (signal->Kind == Kinds.Mutex)
        {
            ref Signal* link = ref s_mutexes;
            while (link != signal)
                link = ref link->_nextMutex;
            link = signal->_nextMutex;
        }
        Runtime.free(signal);
    }

    public static void AbandonMutexes(int thread)
    {
        for (Signal* mutex = s_mutexes; mutex != null; mutex = mutex->_nextMutex)
            if (mutex->Owner == thread && mutex->Count != 0)
                (mutex->Count, mutex->IsAbandoned) = (0, true);
    }

    public static Signal* Of(SafeWaitHandle handle)
    {
        ObjectDisposedException.ThrowIf(handle.IsClosed, handle);
        return (Signal*)handle.DangerousGetHandle();
    }

    public readonly bool IsReadyFor(int thread) => Kind == Kinds.Mutex ? Count == 0 || Owner == thread : Count > 0;

    public void Take()
    {
        Count += Kind == Kinds.Mutex ? 1 : Kind == Kinds.ManualEvent ? 0 : -1;
        Owner = Threads.CurrentId;
    }

    public bool Release(int count)
    {
        if (Kind == Kinds.Mutex ? Count == 0 || Owner != Threads.CurrentId : Kind == Kinds.Semaphore && count > Maximum - Count)
            return false;
        Count = Kind == Kinds.Mutex ? Count - 1 : Kind == Kinds.Semaphore ? Count + count : 1;
        if (OnRelease != null)
            OnRelease((Signal*)Unsafe.AsPointer(ref this));
        return true;
    }
}

[Patch(typeof(Interop.Kernel32))]
static unsafe class SignalsPatch
{
    const uint ManualReset = 1, InitiallySet = 2;

    public static SafeWaitHandle CreateEventEx(nint security, string name, uint flags, uint access) =>
        Signal.Create((flags & ManualReset) != 0 ? Signal.Kinds.ManualEvent : Signal.Kinds.AutoEvent, (flags & InitiallySet) != 0 ? 1 : 0, 1, name);

    public static SafeWaitHandle CreateSemaphoreEx(nint security, int count, int maximum, string name, uint flags, uint access) =>
        Signal.Create(Signal.Kinds.Semaphore, count, maximum, name);

    public static bool SetEvent(SafeWaitHandle handle) => Signal.Of(handle)->Release(1);
    public static bool ReleaseMutex(SafeWaitHandle handle) => Signal.Of(handle)->Release(1);

    public static bool ResetEvent(SafeWaitHandle handle)
    {
        Signal.Of(handle)->Count = 0;
        return true;
    }

    public static bool ReleaseSemaphore(SafeWaitHandle handle, int count, out int previous)
    {
        previous = Signal.Of(handle)->Count;
        return Signal.Of(handle)->Release(count);
    }

    public static bool CloseHandle(nint handle)
    {
        Signal.Close((Signal*)handle);
        return true;
    }

    public static string GetMessage(int error, nint module) => "Error " + error.ToString();
}

[Patch(typeof(Mutex))]
static unsafe class MutexPatch
{
    public static SafeWaitHandle CreateMutex(bool owned, string name, bool currentUserOnly, byte* errors, uint errorsLength) =>
        Signal.Create(Signal.Kinds.Mutex, owned ? 1 : 0, 0, name);
}

[Patch(typeof(WaitHandle))]
static unsafe class WaitHandlePatch
{
    const int Abandoned = 0x80;

    sealed class Request(nint[] signals, bool all)
    {
        readonly int _thread = Threads.CurrentId;
        public int Index;

        public static bool IsReady(object request) => Unsafe.As<Request>(request).IsReady();

        bool IsReady()
        {
            Index = 0;
            while (Index < signals.Length && ((Signal*)signals[Index])->IsReadyFor(_thread) == all)
                Index++;
            return Index == signals.Length == all;
        }
    }

    static int Wait(nint[] signals, bool all, int milliseconds)
    {
        var request = new Request(signals, all);
        if (!EventLoop.Wait(&Request.IsReady, request, milliseconds))
            return WaitHandle.WaitTimeout;
        int result = all ? 0 : request.Index;
        for (int i = 0; i < signals.Length; i++)
            if (all || i == request.Index)
            {
                var signal = (Signal*)signals[i];
                signal->Take();
                if (Atomics.Exchange(ref signal->IsAbandoned, false))
                    result |= Abandoned;
            }
        return result;
    }

    public static int WaitOneCore(nint handle, int milliseconds, bool useTrivialWaits) => Wait([handle], all: false, milliseconds);
    public static int WaitMultipleIgnoringSyncContextCore(ReadOnlySpan<nint> handles, bool all, int milliseconds) => Wait(handles.ToArray(), all, milliseconds);

    public static int SignalAndWaitCore(nint toSignal, nint toWaitOn, int milliseconds) => ((Signal*)toSignal)->Release(1)
        ? Wait([toWaitOn], all: false, milliseconds)
        : throw new InvalidOperationException(SR.Threading_WaitHandleTooManyPosts);
}
