using System;
using System.Runtime.CompilerServices;

namespace Cilica;

/// <summary>A module cannot read its own stack, so each traced method notes its name as an exception reaches it.</summary>
public static class Traces
{
    /// <summary>Frames never change, so a captured trace is just its latest frame.</summary>
    sealed class Frame(string line, Frame inner)
    {
        public readonly string Line = line;
        public readonly Frame Inner = inner;
    }

    /// <summary>The trace that the next throw goes on with.</summary>
    static Frame s_resumed;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void AddFrame(string line)
    {
        if (Exceptions.Current is Exception exception)
            exception._stackTrace = new Frame(line, (Frame)exception._stackTrace);
    }

    internal static void Begin(object thrown)
    {
        Frame resumed = Atomics.Exchange(ref s_resumed, null);
        if (thrown is Exception exception)
            exception._stackTrace = resumed;
    }

    /// <summary>A method that rethrows noted its name when it caught, and will again.</summary>
    public static void DropFrame(object thrown)
    {
        if (thrown is Exception { _stackTrace: Frame latest } exception)
            exception._stackTrace = latest.Inner;
    }

    internal static void Keep(object thrown) => s_resumed = (Frame)(thrown as Exception)?._stackTrace;

    internal static void Resume(object captured) =>
        s_resumed = captured == null ? null : new Frame("--- End of stack trace from previous location ---", (Frame)captured);

    internal static string Text(Exception exception)
    {
        int count = 0;
        for (var frame = (Frame)exception._stackTrace; frame != null; frame = frame.Inner)
            count++;
        var lines = new string[count];
        for (var frame = (Frame)exception._stackTrace; frame != null; frame = frame.Inner)
            lines[--count] = frame.Line;
        return lines.Length == 0 ? null : string.Join('\n', lines);
    }
}
