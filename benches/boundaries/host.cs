// The module that host.mjs times.
using System.Runtime.InteropServices;

static class Host
{
    [DllImport("host"), WasmImportLinkage] static extern int add(int a, int b);

    [UnmanagedCallersOnly(EntryPoint = "add")]
    static int Add(int a, int b) => a + b;

    [UnmanagedCallersOnly(EntryPoint = "callHost")]
    static int CallHost(int count)
    {
        int sum = 0;
        while (count > 0)
            sum = add(sum, count--);
        return sum;
    }

    static void Main() { }
}
