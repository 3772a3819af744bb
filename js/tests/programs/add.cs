using System.Runtime.InteropServices.JavaScript;

public static partial class Maths
{
    [JSExport] public static int Add(int left, int right) => left + right;
}
