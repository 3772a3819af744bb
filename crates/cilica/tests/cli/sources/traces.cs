// Prints stack traces. Those of a debug build under `dotnet` are the expected ones.

using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;

if (args is ["unhandled"])
{
    try { new Box<int>.Lid().Open<string>(null, ref args, null); }
    finally { Console.WriteLine("finally"); }
}
if (args is ["thread"])
{
    var thread = new Thread(Cases.Nested);
    thread.Start();
    thread.Join();
}

foreach (Action action in new Action[] { Cases.Nested, Cases.Cleans, Cases.Rethrows, Cases.Wraps, Cases.Resumes, Cases.Iterates, Cases.Awaits, Cases.Checks, Cases.Filters, Cases.Moves })
{
    try { action(); }
    catch (Exception error) { Console.WriteLine(error); }
}

class Box<T>
{
    public class Lid
    {
        [MethodImpl(MethodImplOptions.NoInlining)]
        public void Open<U>(List<T>[] items, ref string[] names, U[,] grid) => Cases.Fail(1);
    }
}

static class Cases
{
    static int s_count;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Fail(int code)
    {
        if (code > 0)
            throw new FormatException("bad");
        s_count++;
    }

    [StackTraceHidden]
    static void Hidden(string[] names) => new Box<string>.Lid().Open<int>(null, ref names, null);

    public static void Nested()
    {
        Fail(0);
        Hidden(null);
        Fail(0);
    }

    public static void Cleans()
    {
        try
        {
            Fail(1);
        }
        finally
        {
            try { Fail(2); }
            catch (FormatException) { s_count++; }
        }
    }

    public static void Rethrows()
    {
        try
        {
            Fail(1);
        }
        catch (FormatException)
        {
            s_count++;
            throw;
        }
    }

    public static void Wraps()
    {
        try { Fail(1); }
        catch (FormatException error)
        {
            throw new InvalidOperationException("outer", error);
        }
    }

    public static void Resumes()
    {
        ExceptionDispatchInfo captured = null;
        try { Fail(1); }
        catch (FormatException error) { captured = ExceptionDispatchInfo.Capture(error); }
        captured.Throw();
    }

    static IEnumerable<int> Numbers(int last)
    {
        yield return 1;
        Fail(last);
    }

    public static void Iterates()
    {
        foreach (int number in Numbers(1))
            s_count += number;
    }

    static async Task<int> Inner(long delay)
    {
        await Task.Yield();
        Fail(1);
        return 1;
    }

    static async Task Outer()
    {
        s_count++;
        s_count += await Inner(1);
    }

    public static void Awaits() => Outer().GetAwaiter().GetResult();

    public static void Checks()
    {
        int[] numbers = new int[s_count];
        numbers[0] = 1;
        numbers[s_count] = 2;
        numbers[1] = 3;
    }

    static bool Declines() => s_count < 0;

    public static void Filters()
    {
        try
        {
            Fail(1);
        }
        catch (FormatException) when (Declines()) { s_count++; }
    }

    public static void Moves()
    {
        Fail(0);
#line 500 "größe.template"
        Fail(1);
#line default
        Fail(0);
    }
}
