// An unhandled exception is reported first, and then runs the finally blocks of its own thread only.
using System;
using System.IO;
using System.Threading;

AppDomain.CurrentDomain.UnhandledException += (_, crash) => Console.WriteLine(((Exception)crash.ExceptionObject).Message);
AppDomain.CurrentDomain.ProcessExit += (_, _) => Console.WriteLine("exit");
try
{
    var thread = new Thread(Fail);
    thread.Start();
    thread.Join();
}
finally
{
    Console.WriteLine("the waiter's");
}

static void Fail()
{
    using var buffered = new StreamWriter(Console.OpenStandardOutput());
    try
    {
        buffered.WriteLine("flushed");
        throw new InvalidOperationException("first");
    }
    catch (FormatException) { }
    finally
    {
        Console.WriteLine("inner");
        throw new FormatException("second");
    }
}
