// A filter that prints its exception sees the frames, although nothing here names StackTrace.
using System;
using System.Runtime.CompilerServices;

class Program
{
    static bool Log(object error)
    {
        foreach (string line in error.ToString().Split('\n'))
            Console.WriteLine(line.Split(" in ")[0]);
        return true;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Fail() => throw new FormatException("bad");

    static void Main()
    {
        try { Fail(); }
        catch (Exception error) when (Log(error)) { Console.WriteLine("caught"); }
    }
}
