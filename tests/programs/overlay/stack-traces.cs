// A program that reads Exception.StackTrace finds its own methods there.
using System;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;

namespace Shop;

static class Program
{
    const MethodImplOptions Kept = MethodImplOptions.NoInlining | MethodImplOptions.NoOptimization;

    static class Inner
    {
        [MethodImpl(Kept)] public static int Divide(int left, ref int right) => left / right;
    }

    [MethodImpl(Kept)] static int Descend(int depth, string[] path) => depth == 0 ? Inner.Divide(1, ref depth) : Descend(depth - 1, path) + 1;
    [MethodImpl(Kept)] static void Fail() => throw new InvalidOperationException();
    [MethodImpl(Kept)] static void Parse() => int.Parse("x");
    [MethodImpl(Kept)] static void Divide() => Descend(2, null);

    [MethodImpl(Kept)]
    static void Rethrow()
    {
        try { Fail(); } catch (Exception) { throw; }
    }

    [MethodImpl(Kept)]
    static void ThrowAgain()
    {
        try { Fail(); } catch (Exception e) { throw e; }
    }

    [MethodImpl(Kept)]
    static void CleanUp()
    {
        try { Fail(); } finally { Show(Parse); }
    }

    [MethodImpl(Kept)]
    static void Dispatch()
    {
        ExceptionDispatchInfo captured = null;
        try { Fail(); } catch (Exception e) { captured = ExceptionDispatchInfo.Capture(e); }
        captured.Throw();
    }

    [MethodImpl(Kept)]
    static void Show(Action action)
    {
        try { action(); }
        catch (Exception e)
        {
            Console.WriteLine($"{e.GetType().Name} {e.ToString().EndsWith(e.StackTrace)}");
            foreach (string line in e.StackTrace.Split('\n').Where(line => !line.StartsWith("   at System.")))
                Console.WriteLine(line);
        }
    }

    static void Main()
    {
        Console.WriteLine(new Exception().StackTrace == null);
        foreach (Action action in (Action[])[Divide, Rethrow, ThrowAgain, CleanUp, Dispatch])
            Show(action);
    }
}
