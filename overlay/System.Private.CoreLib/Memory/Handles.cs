using System;
using System.Runtime;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Cilica;

static unsafe class Handles
{
    public const int DependentKind = 4;

    public static nint New(object target, int kind, object dependent)
    {
        nint handle = Runtime.cilica_handle_new(target, kind, dependent);
        return handle != 0 ? handle : throw new OutOfMemoryException();
    }

    public static ref object Target(nint handle) => ref Unsafe.AsRef<object>((void*)handle);
    public static ref object Dependent(nint handle) => ref Unsafe.Add(ref Target(handle), 1);
}

[Patch(typeof(GCHandle))]
static class HandlePatch
{
    public static nint InternalAlloc(object value, GCHandleType type) => Handles.New(value, (int)type, null);
    public static void InternalFree(nint handle) => Runtime.cilica_handle_free(handle);
    public static void InternalSet(nint handle, object value) => Handles.Target(handle) = value;
    public static object InternalCompareExchange(nint handle, object value, object expected) => Atomics.CompareExchange(ref Handles.Target(handle), value, expected);
}

[Patch(typeof(DependentHandle))]
static class DependentHandlePatch
{
    public static nint InternalAlloc(object target, object dependent) => Handles.New(target, Handles.DependentKind, dependent);
    public static nint InternalAllocWithGCTransition(object target, object dependent) => InternalAlloc(target, dependent);
    public static void InternalFreeWithGCTransition(nint handle) => Runtime.cilica_handle_free(handle);

    public static bool InternalFree(nint handle)
    {
        Runtime.cilica_handle_free(handle);
        return true;
    }

    public static object InternalGetDependent(nint handle) => Handles.Target(handle) == null ? null : Handles.Dependent(handle);
    public static void InternalSetDependent(nint handle, object dependent) => Handles.Dependent(handle) = dependent;
    public static void InternalSetTargetToNull(nint handle) => Handles.Target(handle) = null;

    public static object InternalGetTargetAndDependent(nint handle, out object dependent)
    {
        dependent = InternalGetDependent(handle);
        return Handles.Target(handle);
    }
}

/// <summary>CoreCLR's collector frees this handle itself.</summary>
[Patch(typeof(WeakReference<>))]
static class WeakReferencePatch<T> where T : class
{
    const nint TracksResurrection = 1;

    [Named("Finalize")]
    public static void Release(WeakReference<T> self)
    {
        nint handle = self._taggedHandle & ~TracksResurrection;
        self._taggedHandle &= TracksResurrection;
        if (handle != 0)
            Runtime.cilica_handle_free(handle);
    }

    public static T get_Target(WeakReference<T> self)
    {
        nint handle = self._taggedHandle & ~TracksResurrection;
        return handle == 0 ? null : Unsafe.As<T>(Handles.Target(handle));
    }
}

[Patch(typeof(ComAwareWeakReference.ComInfo))]
static class ComInfoPatch
{
    public static ComAwareWeakReference.ComInfo FromObject(object target) => null;
}
