// Reads the stack before it unwinds. Lines are cut off, since only a build with -g has them.
using System;
using System.Diagnostics;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

class Program
{
    static string Own(string trace) =>
        string.Join(" |", trace.Split('\n').Where(line => line.Contains("Program") && !line.Contains("System.")).Select(line => line.Split(" in ")[0][2..]));

    static bool Show(string label, Exception error, bool answer)
    {
        Console.WriteLine(label + ":" + Own(error.StackTrace));
        return answer;
    }

    [MethodImpl(NoInlining | NoOptimization)]
    static void Fail(int depth)
    {
        if (depth == 0)
            throw new FormatException();
        Fail(depth - 1);
    }

    [MethodImpl(NoInlining)]
    static void Pass()
    {
        try { Fail(1); }
        catch (Exception error) when (Show("refusing filter", error, false)) { }
    }

    [MethodImpl(NoInlining)]
    static void Rethrow()
    {
        try { Pass(); }
        catch { throw; }
    }

    class Nested<T>
    {
        [MethodImpl(NoInlining)]
        public string Where<U>(T value) => string.Join(" < ", new StackTrace().GetFrames().Select(frame => frame.GetMethod().Name))
            + " " + new StackFrame(0).GetMethod() + " " + new StackFrame(1).GetMethod().DeclaringType + Own(Environment.StackTrace);
    }

    [MethodImpl(NoInlining)]
    static string Caller() => Assembly.GetCallingAssembly().GetName().Name;

    // The text of a trace leaves this out, but it still counts as a frame.
    [MethodImpl(NoInlining), StackTraceHidden]
    static string Hidden() => new StackFrame(0).GetMethod().Name + " " + new StackFrame(1).GetMethod().Name + Own(Environment.StackTrace);

    [MethodImpl(AggressiveInlining)]
    static string Guarded()
    {
        try { return new StackTrace().GetFrame(0).GetMethod().Name; }
        catch (FormatException) { return ""; }
    }

    [MethodImpl(NoInlining | NoOptimization), StackTraceHidden]
    static void FailHidden() => Fail(0);

    static void Main()
    {
        Console.WriteLine(Hidden() + " " + Guarded());
        try { FailHidden(); }
        catch (Exception error) { Show("hidden " + new StackTrace(error).FrameCount, error, true); }

        try { Rethrow(); }
        catch (Exception error) when (Show("filter", error, true))
        {
            Show("catch", error, true);
            Console.WriteLine($"{error.TargetSite} {error.Source} {new StackTrace(error).FrameCount} {new StackTrace(error, 3).GetFrame(0).GetMethod().Name}");
        }
        Console.WriteLine(new Nested<string>().Where<int>(""));
        Console.WriteLine(Own(new StackTrace().ToString()) + " " + Caller());

        foreach (Action fail in new Action[] { () => int.Parse("x"), () => Array.Empty<int>().First(), () => ((string)null).Trim() })
            try { fail(); }
            catch (Exception error) { Console.WriteLine(error.Source); }

        try { GC.KeepAlive(new int[int.MaxValue]); }
        catch (OutOfMemoryException error) { Show("memory", error, true); }
        Show("unthrown", ExceptionDispatchInfo.SetCurrentStackTrace(new Exception()), true);

        AppDomain.CurrentDomain.UnhandledException += (_, crash) =>
        {
            Show("unhandled", (Exception)crash.ExceptionObject, true);
            Environment.Exit(3);
        };
        Fail(2);
    }
}
