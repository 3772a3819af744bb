// What bench.mjs times.
using System.Runtime.InteropServices.JavaScript;

public static partial class Crossings
{
    [JSImport("add", "host")] private static partial int HostAdd(int left, int right);

    [JSExport] public static int Add(int left, int right) => left + right;
    [JSExport] public static string Text(string value) => value;
    [JSExport] public static byte[] Bytes(byte[] value) => value;
    [JSExport] public static double[] Doubles(double[] value) => value;

    [JSExport]
    public static int CallHost(int count)
    {
        int sum = 0;
        for (int i = 0; i < count; i++)
            sum = HostAdd(sum & 0xffff, 1);
        return sum;
    }
}
