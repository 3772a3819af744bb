// Exports and imports without marshalling, which need no JavaScript.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

static class Native
{
    static int s_base;

#pragma warning disable CA2255
    [ModuleInitializer] internal static void Initialize() => s_base += 100;

    [DllImport("host", EntryPoint = "visit"), WasmImportLinkage] static extern int Visit(int depth);

    [UnmanagedCallersOnly(CallConvs = [typeof(CallConvCdecl)], EntryPoint = "scale")]
    static long Scale(long value, float factor) => (long)(value * factor) + s_base;

    [UnmanagedCallersOnly(EntryPoint = "descend")]
    static int Descend(int depth)
    {
        string held = new((char)depth, 3);
        int below = depth == 0 ? 0 : Visit(depth - 1);
        GC.Collect();
        GC.KeepAlive(new string('?', 3));
        return below + held[2];
    }

    [UnmanagedCallersOnly(EntryPoint = "guard")]
    static int Guard()
    {
        try { return Visit(0); }
        catch { return -1; }
    }

    [UnmanagedCallersOnly(EntryPoint = "fail")]
    static int Fail() => throw new InvalidOperationException("across the host");
}
