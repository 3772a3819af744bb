// A dead object must not be kept by a root that points at the next one, nor by what an earlier call left on the stack.
using System;
using System.Runtime;
using System.Runtime.CompilerServices;
using System.Runtime.ConstrainedExecution;
using System.Runtime.InteropServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

class Program
{
    static object s_held;
    static int s_finalized;

    sealed class Counted
    {
        public readonly int[] Numbers = new int[4];

        ~Counted() => s_finalized++;
    }

    sealed class Critical : CriticalFinalizerObject
    {
        public static int FewestBefore = int.MaxValue;

        ~Critical() => FewestBefore = Math.Min(FewestBefore, s_finalized);
    }

    [MethodImpl(NoInlining)]
    static WeakReference Watch() => new(new int[50]);

    [MethodImpl(NoInlining)]
    static GCHandle WatchBeforeStatic()
    {
        var handle = GCHandle.Alloc(new long[7], GCHandleType.Weak);
        s_held = new long[7];
        return handle;
    }

    [MethodImpl(NoInlining)]
    static ref long End() => ref Unsafe.Add(ref MemoryMarshal.GetArrayDataReference(new long[] { 1, 2, 42 }), 3);

    [MethodImpl(NoInlining)]
    static void Litter()
    {
        for (int i = 0; i < 100; i++)
            GC.KeepAlive(new object[] { new Counted(), new Critical() });
    }

    [MethodImpl(NoInlining)]
    static string CountFinalized()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
        return string.Concat(s_finalized.ToString(), " of ", 100.ToString());
    }

    static void Main()
    {
        WeakReference weak = Watch();
        GCHandle handle = WatchBeforeStatic();
        ref long end = ref End();
        GC.Collect();
        for (int i = 0; i < 10_000; i++)
            s_held = new long[] { 7, 7, 7 };
        Console.WriteLine($"{weak.IsAlive} {handle.Target is null} {Unsafe.Subtract(ref end, 1)}");
        Litter();
        Console.WriteLine(CountFinalized() + ", and critical ones after " + Critical.FewestBefore);

        Console.WriteLine(GC.TryStartNoGCRegion(20 << 20));
        int collections = GC.CollectionCount(0);
        for (int i = 0; i < 10_000; i++)
            s_held = new byte[1000];
        Console.WriteLine($"{GC.CollectionCount(0) - collections} {GCSettings.LatencyMode}");
        GC.EndNoGCRegion();

        GCMemoryInfo memory = GC.GetGCMemoryInfo();
        Console.WriteLine($"{memory.Index > 0} {memory.HeapSizeBytes > 0} {memory.TotalAvailableMemoryBytes > memory.HeapSizeBytes}");

        GCSettings.LargeObjectHeapCompactionMode = GCLargeObjectHeapCompactionMode.CompactOnce;
        Console.WriteLine(GCSettings.LargeObjectHeapCompactionMode);
        GC.Collect();
        Console.WriteLine(GCSettings.LargeObjectHeapCompactionMode);
    }
}
