// Reflection takes its arguments in any array of references.
using System;
using System.Diagnostics;

class Program
{
    public Program(ref string text) => text += " made";

    public static void Shout(ref string text) => text = text.ToUpperInvariant();

    static void Main()
    {
        string[] arguments = ["word"];
        typeof(Program).GetMethod(nameof(Shout)).Invoke(null, arguments);
        typeof(Program).GetConstructors()[0].Invoke(arguments);
        Console.WriteLine(arguments[0]);

        // A trace that starts above every frame is empty.
        Console.WriteLine(new StackTrace(100).FrameCount);
    }
}
