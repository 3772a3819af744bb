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
    public static int _CollectionCount(int generation, int special) => generation > Oldest || special != 0 ? 0 : Runtime.cilica_collection_count(generation);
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

    /// <summary>What <c>MemoryFailPoint</c> rounds to.</summary>
    public static ulong GetSegmentSize() => 1 << 20;

    /// <summary>The sizes are today's rather than the last collection's, and the rest is not measured.</summary>
    public static void GetMemoryInfo(GCMemoryInfoData data, int kind)
    {
        const long AddressSpace = (4096L - 64) << 20;
        (data._totalAvailableMemoryBytes, data._highMemoryLoadThresholdBytes) = (AddressSpace, AddressSpace / 10 * 9);
        data._heapSizeBytes = data._totalCommittedBytes = data._memoryLoadBytes = Runtime.cilica_heap_bytes();
        data._index = Runtime.cilica_collection_count(kind == (int)GCKind.FullBlocking ? Oldest : 0);
    }

    public static long GetTotalMemory() => Runtime.cilica_heap_bytes();
    public static long GetAllocatedBytesForCurrentThread() => Runtime.cilica_allocated_bytes();
    public static long GetTotalAllocatedBytes(bool precise) => Runtime.cilica_allocated_bytes();

    const long LongestRegion = 1 << 30;

    internal static bool InRegion;
    static int s_collectionsBeforeRegion;

    /// <summary>A region without collections is an empty nursery that is large enough, padding included.</summary>
    public static int _StartNoGCRegion(long size, bool isLargeSizeKnown, long largeSize, bool staysYoung)
    {
        const uint Spare = 64 << 10;
        if (InRegion)
            return (int)GC.StartNoGCRegionStatus.AlreadyInProgress;
        if (size > LongestRegion)
            return (int)GC.StartNoGCRegionStatus.AmountTooLarge;
        Runtime.cilica_collect(staysYoung ? 0 : Oldest);
        Runtime.cilica_postpone((uint)(size + size / 16) + Spare);
        (InRegion, s_collectionsBeforeRegion) = (true, Runtime.cilica_collection_count(0));
        return (int)GC.StartNoGCRegionStatus.Succeeded;
    }

    internal static bool HasLeftRegion => Runtime.cilica_collection_count(0) != s_collectionsBeforeRegion;

    public static int _EndNoGCRegion()
    {
        var status = !InRegion ? GC.EndNoGCRegionStatus.NotInProgress
            : HasLeftRegion ? GC.EndNoGCRegionStatus.AllocationExceeded
            : GC.EndNoGCRegionStatus.Succeeded;
        InRegion = false;
        return (int)status;
    }

    const long LeastPressure = 4 << 20;

    /// <summary>The unmanaged bytes that objects hold, and those that they held when these last caused a collection.</summary>
    static long s_pressure, s_earlierPressure;

    /// <summary>Unmanaged bytes count as heap, so they cause a collection each time that the two together have doubled.</summary>
    public static void _AddMemoryPressure(ulong bytes)
    {
        s_pressure += Addressable(bytes);
        if (s_pressure - s_earlierPressure < Math.Max(LeastPressure, s_earlierPressure + Runtime.cilica_heap_bytes()))
            return;
        s_earlierPressure = s_pressure;
        Runtime.cilica_collect(Oldest);
    }

    public static void _RemoveMemoryPressure(ulong bytes)
    {
        long freed = Addressable(bytes);
        (s_pressure, s_earlierPressure) = (Math.Max(0, s_pressure - freed), Math.Max(0, s_earlierPressure - freed));
    }

    static long Addressable(ulong bytesAllocated)
    {
        ArgumentOutOfRangeException.ThrowIfGreaterThan((long)bytesAllocated, int.MaxValue, nameof(bytesAllocated));
        return (long)bytesAllocated;
    }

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

    /// <summary>How many full collections there will have been when the wish to compact is forgotten.</summary>
    static int s_compactsUntil;

    static int FullCollections => Runtime.cilica_collection_count(GC.MaxGeneration);

    public static bool get_IsServerGC() => false;
    public static GCLatencyMode GetGCLatencyMode() =>
        CollectorPatch.InRegion && !CollectorPatch.HasLeftRegion ? GCLatencyMode.NoGCRegion : s_latency ?? GCLatencyMode.Interactive;

    public static GCSettings.SetLatencyModeStatus SetGCLatencyMode(GCLatencyMode mode)
    {
        if (GetGCLatencyMode() == GCLatencyMode.NoGCRegion)
            return GCSettings.SetLatencyModeStatus.NoGCInProgress;
        s_latency = mode;
        return GCSettings.SetLatencyModeStatus.Succeeded;
    }

    public static GCLargeObjectHeapCompactionMode GetLOHCompactionMode() =>
        FullCollections < s_compactsUntil ? GCLargeObjectHeapCompactionMode.CompactOnce : GCLargeObjectHeapCompactionMode.Default;

    public static void SetLOHCompactionMode(GCLargeObjectHeapCompactionMode mode) =>
        s_compactsUntil = mode == GCLargeObjectHeapCompactionMode.CompactOnce ? FullCollections + 1 : 0;
}
