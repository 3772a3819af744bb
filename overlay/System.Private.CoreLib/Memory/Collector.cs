using System;
using System.Runtime;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

[Patch(typeof(GC))]
static class CollectorPatch
{
    const int Oldest = 2;

    public static int GetMaxGeneration() => Oldest;
    public static int GetGenerationInternal(object instance) => Runtime.cilica_generation(instance);
    public static int _CollectionCount(int generation, int special) => generation > Oldest ? 0 : Runtime.cilica_collection_count(generation);
    public static void _WaitForPendingFinalizers() => Finalizers.RunPending();
    public static void SuppressFinalizeInternal(object instance) => Runtime.cilica_finalizer_suppress(instance);

    public static void _Collect(int generation, int mode, bool lowMemory)
    {
        ClearStack();
        Runtime.cilica_collect((uint)generation > Oldest ? Oldest : generation);
    }

    /// <summary>The collector's own frame is scanned too, and would show what earlier calls left there.</summary>
    [MethodImpl(NoInlining)]
    static void ClearStack()
    {
        Words words = default;
        foreach (ref int word in words)
            System.Threading.Volatile.Write(ref word, 0);
    }

    [InlineArray(64)]
    struct Words
    {
        int _first;
    }

    public static unsafe void ReRegisterForFinalize(object obj)
    {
        ArgumentNullException.ThrowIfNull(obj);
        if (TypeData.Of(obj)->HasFinalizer)
            Runtime.cilica_finalizer_register(obj);
    }

    public static long GetTotalMemory() => Runtime.cilica_heap_bytes();
    public static long GetAllocatedBytesForCurrentThread() => Runtime.cilica_allocated_bytes();
    public static long GetTotalAllocatedBytes(bool precise) => Runtime.cilica_allocated_bytes();

    /// <summary>The nursery is never smaller than this.</summary>
    const long LongestRegion = 1 << 20;

    static bool s_inRegion;
    static int s_collectionsBeforeRegion;

    /// <summary>A region without collections is what an empty nursery holds.</summary>
    public static int _StartNoGCRegion(long size, bool isLargeSizeKnown, long largeSize, bool staysYoung)
    {
        if (s_inRegion)
            return (int)GC.StartNoGCRegionStatus.AlreadyInProgress;
        if (size > LongestRegion)
            return (int)GC.StartNoGCRegionStatus.NotEnoughMemory;
        Runtime.cilica_collect(0);
        (s_inRegion, s_collectionsBeforeRegion) = (true, Runtime.cilica_collection_count(0));
        return (int)GC.StartNoGCRegionStatus.Succeeded;
    }

    public static int _EndNoGCRegion()
    {
        var status = !s_inRegion ? GC.EndNoGCRegionStatus.NotInProgress
            : Runtime.cilica_collection_count(0) != s_collectionsBeforeRegion ? GC.EndNoGCRegionStatus.AllocationExceeded
            : GC.EndNoGCRegionStatus.Succeeded;
        s_inRegion = false;
        return (int)status;
    }

    const long LeastPressure = 4 << 20;

    /// <summary>The unmanaged bytes that objects have taken on since these last caused a collection.</summary>
    static long s_pressure;

    /// <summary>A collection costs as much as the heap is large, so that much pressure must pay for it.</summary>
    public static void _AddMemoryPressure(ulong bytes)
    {
        s_pressure += (long)Math.Min(bytes, uint.MaxValue);
        if (s_pressure < Math.Max(LeastPressure, Runtime.cilica_heap_bytes()))
            return;
        s_pressure = 0;
        Runtime.cilica_collect(Oldest);
    }

    public static void _RemoveMemoryPressure(ulong bytes) => s_pressure = Math.Max(0, s_pressure - (long)bytes);

    // Every object is pinned.
    [MethodImpl(AggressiveInlining)]
    public static T[] AllocateUninitializedArray<T>(int length, bool pinned) => new T[length];

    public static T[] AllocateArray<T>(int length, bool pinned) => new T[length];
}

/// <summary>The settings are kept, and change nothing.</summary>
[Patch(typeof(GCSettings))]
static class CollectorSettingsPatch
{
    static GCLatencyMode? s_latency;
    static bool s_compactsOnce;

    public static bool get_IsServerGC() => false;
    public static GCLatencyMode GetGCLatencyMode() => s_latency ?? GCLatencyMode.Interactive;

    public static GCSettings.SetLatencyModeStatus SetGCLatencyMode(GCLatencyMode mode)
    {
        s_latency = mode;
        return GCSettings.SetLatencyModeStatus.Succeeded;
    }

    public static GCLargeObjectHeapCompactionMode GetLOHCompactionMode() =>
        s_compactsOnce ? GCLargeObjectHeapCompactionMode.CompactOnce : GCLargeObjectHeapCompactionMode.Default;

    public static void SetLOHCompactionMode(GCLargeObjectHeapCompactionMode mode) => s_compactsOnce = mode == GCLargeObjectHeapCompactionMode.CompactOnce;
}
