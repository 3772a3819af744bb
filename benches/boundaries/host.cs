// The library that host.mjs times, as a plain module and as a component of host.wit.
using System.Runtime.InteropServices;

static class Host
{
    [DllImport("host"), WasmImportLinkage] static extern int add(int a, int b);

    [UnmanagedCallersOnly(EntryPoint = "add")]
    static int Add(int a, int b) => a + b;

    [UnmanagedCallersOnly(EntryPoint = "repeat")]
    static int Repeat(int count)
    {
        int sum = 0;
        while (count > 0)
            sum = add(sum, count--);
        return sum;
    }
}
