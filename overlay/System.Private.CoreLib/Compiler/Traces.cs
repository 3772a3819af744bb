using System;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

/// <summary>A module cannot read its own stack, so each traced method notes its name as an exception reaches it.</summary>
public static unsafe class Traces
{
    /// <summary>Frames never change, so a captured trace is just its latest frame.</summary>
    sealed class Frame(string text, Frame inner, bool isAsync = false, string file = null, int line = 0)
    {
        /// <summary>Null stands for a method that has rethrown, and so has its frame already.</summary>
        public readonly string Text = text;
        public readonly Frame Inner = inner;
        public readonly bool IsAsync = isAsync;
        public readonly string File = file;
        public readonly int Line = line;
    }

    /// <summary>The trace that the next throw goes on with.</summary>
    static Frame s_resumed;

    [MethodImpl(NoInlining)]
    public static void AddFrame(string text, bool isAsync) => AddFrameAt(text, isAsync, null, 0);

    [MethodImpl(NoInlining)]
    public static void AddFrameAt(string text, bool isAsync, string file, int line)
    {
        // A frame could not be allocated either.
        if (Exceptions.Current is not Exception exception || exception is OutOfMemoryException)
            return;
        var latest = (Frame)exception._stackTrace;
        exception._stackTrace = latest is { Text: null } ? latest.Inner : new Frame(text, latest, isAsync, file, line);
    }

    public static void KeepFrame(object thrown)
    {
        if (thrown is Exception { _stackTrace: Frame latest } exception)
            exception._stackTrace = new Frame(null, latest);
    }

    internal static void Begin(object thrown)
    {
        Frame resumed = Atomics.Exchange(ref s_resumed, null);
        if (thrown is Exception exception)
            exception._stackTrace = resumed;
    }

    internal static void Keep(object thrown) => s_resumed = (Frame)(thrown as Exception)?._stackTrace;

    internal static void Resume(object captured) => s_resumed = (Frame)captured is { IsAsync: false } latest
        ? new Frame("--- End of stack trace from previous location ---", latest)
        : (Frame)captured;

    public static string Text(Exception exception)
    {
        int count = 0;
        for (var frame = (Frame)exception._stackTrace; frame != null; frame = frame.Inner)
            count += frame.Text == null ? 0 : 1;
        var lines = new string[count];
        for (var frame = (Frame)exception._stackTrace; frame != null; frame = frame.Inner)
            if (frame.Text != null)
                lines[--count] = Intrinsics.TracesHaveLines() && frame.File != null
                    ? string.Concat(string.Concat(frame.Text, " in ", frame.File), ":line ", frame.Line.ToString())
                    : frame.Text;
        return lines.Length == 0 ? null : string.Join('\n', lines);
    }
}
