using System;
using System.Runtime.InteropServices;

namespace Cilica;

[Patch(typeof(Interop.Sys))]
static unsafe class NativeMemoryPatch
{
    public static void* Malloc(nuint size) => Runtime.malloc(size);
    public static void* Calloc(nuint count, nuint size) => Runtime.calloc(count, size);
    public static void* Realloc(void* block, nuint size) => Runtime.realloc(block, size);
    public static void Free(void* block) => Runtime.free(block);
    public static void* AlignedAlloc(nuint alignment, nuint size) => Runtime.aligned_alloc(alignment, size);
    public static void AlignedFree(void* block) => Runtime.free(block);

    public static void* AlignedRealloc(void* block, nuint alignment, nuint size)
    {
        void* aligned = Runtime.aligned_alloc(alignment, size);
        if (aligned == null || block == null)
            return aligned;

        // Only realloc knows how much of the old block to keep.
        void* resized = Runtime.realloc(block, size);
        if (resized == null)
        {
            Runtime.free(aligned);
            return null;
        }
        Intrinsics.Copy(ref *(byte*)aligned, ref *(byte*)resized, size);
        Runtime.free(resized);
        return aligned;
    }
}

[Patch(typeof(Marshal))]
static unsafe class MarshalPatch
{
    static int s_lastCallError, s_lastSystemError;

    public static int GetLastPInvokeError() => s_lastCallError;
    public static void SetLastPInvokeError(int error) => s_lastCallError = error;
    public static int GetLastSystemError() => SystemError;
    public static void SetLastSystemError(int error) => SystemError = error;

    static ref int SystemError => ref NativeCalls.ErrorNumber() == null ? ref s_lastSystemError : ref *NativeCalls.ErrorNumber();
}
