using System;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

/// <summary>A module cannot read its own stack, so each traced method notes its name as an exception reaches it.</summary>
public static unsafe class Traces
{
    /// <summary>Frames never change once they are noted, so a captured trace is just its latest frame.</summary>
    internal sealed class Frame(string text, Frame inner, bool isAsync = false, string file = null, int line = 0)
    {
        /// <summary>Null stands for a method that has rethrown, and so has its frame already. A hidden method's is empty.</summary>
        public readonly string Text = text;
        public readonly Frame Inner = inner;
        public readonly bool IsAsync = isAsync;
        public readonly string File = file;
        public readonly int Line = line;

        /// <summary>The method, if there are live frames.</summary>
        public TypeData* Owner;
        public int Token;

        public bool IsShown => Text is { Length: > 0 };

        public string Display => Intrinsics.TracesHaveLines() && File != null
            ? string.Concat(string.Concat(Text, " in ", File), ":line ", Line.ToString())
            : Text;
    }

    /// <summary>The trace that the next throw goes on with.</summary>
    static Frame s_resumed;

    [MethodImpl(NoInlining)]
    public static void AddFrame(string text, bool isAsync) => AddFrameAt(text, isAsync, null, 0);

    [MethodImpl(NoInlining)]
    public static void AddFrameAt(string text, bool isAsync, string file, int line)
    {
        // There was no room for the reserve's exception, so there is none for a frame.
        if (Exceptions.Current is Exception exception && !Heap.IsReserve(exception))
            exception._stackTrace = Extend((Frame)exception._stackTrace, text, isAsync, file, line);
    }

    internal static Frame Extend(Frame latest, string text, bool isAsync = false, string file = null, int line = 0) =>
        latest is { Text: null } ? latest.Inner : new Frame(text, latest, isAsync, file, line);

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
            count += frame.IsShown ? 1 : 0;
        var lines = new string[count];
        for (var frame = (Frame)exception._stackTrace; frame != null; frame = frame.Inner)
            if (frame.IsShown)
                lines[--count] = frame.Display;
        return lines.Length == 0 ? null : string.Join('\n', lines);
    }
}
