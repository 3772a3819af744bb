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

    public static SafeWaitHandle Create(Kinds kind, int count, int maximum, string name)
    {
        if (name != null)
            throw Exceptions.Unsupported("named wait handles");
        var signal = (Signal*)NativeMemory.Alloc((nuint)sizeof(Signal));
        *signal = new Signal { Kind = kind, Count = count, Maximum = maximum, Owner = Threads.CurrentId };
        Marshal.SetLastPInvokeError(0);
        return new SafeWaitHandle((nint)signal, ownsHandle: true);
    }

    public static Signal* Of(SafeWaitHandle handle)
    {
        ObjectDisposedException.ThrowIf(handle.IsClosed, handle);
        return (Signal*)handle.DangerousGetHandle();
    }

    public readonly bool IsReady => Kind == Kinds.Mutex ? Count == 0 || Owner == Threads.CurrentId : Count > 0;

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
        Runtime.free((void*)handle);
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
    sealed class Request(nint[] signals, bool all)
    {
        public int Index;

        public static bool TryTake(object request) => Unsafe.As<Request>(request).TryTake();

        bool TryTake()
        {
            int index = 0;
            while (index < signals.Length && ((Signal*)signals[index])->IsReady == all)
                index++;
            if (index == signals.Length != all)
                return false;
            if (all)
                foreach (nint signal in signals)
                    ((Signal*)signal)->Take();
            else
                ((Signal*)signals[Index = index])->Take();
            return true;
        }
    }

    static int Wait(nint[] signals, bool all, int milliseconds)
    {
        var request = new Request(signals, all);
        return EventLoop.Wait(&Request.TryTake, request, milliseconds) ? request.Index : WaitHandle.WaitTimeout;
    }

    public static int WaitOneCore(nint handle, int milliseconds, bool useTrivialWaits) => Wait([handle], all: false, milliseconds);
    public static int WaitMultipleIgnoringSyncContextCore(ReadOnlySpan<nint> handles, bool all, int milliseconds) => Wait(handles.ToArray(), all, milliseconds);

    public static int SignalAndWaitCore(nint toSignal, nint toWaitOn, int milliseconds) => ((Signal*)toSignal)->Release(1)
        ? Wait([toWaitOn], all: false, milliseconds)
        : throw new InvalidOperationException(SR.Threading_WaitHandleTooManyPosts);
}
