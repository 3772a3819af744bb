// Requests that no heap can meet, and a recursion that checks its stack.
using System;
using System.Runtime.CompilerServices;

Report(() => new byte[int.MaxValue]);
Report(() => new string('x', int.MaxValue));
Report(() => new int[100_000, 100_000]);
Report(() => Descend(0));

static object Descend(int depth)
{
    RuntimeHelpers.EnsureSufficientExecutionStack();
    Span<int> frame = stackalloc int[1024];
    frame[depth % 1024] = depth;
    return (int)Descend(depth + 1) + frame[0];
}

static void Report(Func<object> action)
{
    try { Console.WriteLine(action()); }
    catch (Exception e) { Console.WriteLine(e.GetType().Name); }
}
