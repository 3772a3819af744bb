using System;
using System.Diagnostics;
using System.Reflection;
using System.Text;

namespace Cilica;

/// <summary>Its method is looked up only if the program asks for it.</summary>
sealed unsafe class TracedFrame : StackFrame
{
    public readonly Traces.Frame Frame;

    public TracedFrame(Traces.Frame frame, bool needsFile) : base(needsFile ? frame.File : null, needsFile ? frame.Line : 0) => Frame = frame;

    public static MethodBase MethodOf(Traces.Frame frame) => MemberHandles.MethodOf(frame.Owner, frame.Token);

    public override MethodBase GetMethod() => _method ??= MethodOf(Frame);
}

/// <summary>Without live frames, which only the program's own code can ask for, a trace is empty.</summary>
[Patch(typeof(StackTrace))]
static class StackTracePatch
{
    public static void CaptureStackTrace(StackTrace self, int skipped, bool needsFiles, Exception exception)
    {
        if (!Intrinsics.HasLiveFrames())
            return;
        var frames = LiveFrames.Of(exception);
        self._stackFrames = new StackFrame[self._numOfFrames = Math.Max(0, frames.Count - skipped)];
        for (int i = 0; i < self._numOfFrames; i++)
            self._stackFrames[i] = new TracedFrame(frames[skipped + i], needsFiles);
    }

    public static void ToString(StackTrace self, StackTrace.TraceFormat format, StringBuilder text)
    {
        for (int i = 0, shown = 0; i < self.FrameCount; i++)
        {
            StackFrame frame = self.GetFrame(i);
            if (frame is not TracedFrame { Frame.IsShown: false })
                text.Append(shown++ == 0 ? "" : "\n").Append(frame is TracedFrame own ? own.Frame.Display : Heading(frame?.GetMethod()));
        }
        if (format == StackTrace.TraceFormat.TrailingNewLine)
            text.Append('\n');
    }

    static string Heading(MethodBase method) => !Intrinsics.HasLiveFrames() || method is null ? ""
        : "   at " + method.DeclaringType?.FullName.Replace('+', '.') + "." + method.Name
            + "(" + string.Join(", ", Array.ConvertAll(method.GetParameters(), own => own.ParameterType.Name + " " + own.Name)) + ")";
}

[Patch(typeof(StackFrame))]
static class StackFramePatch
{
    public static void BuildStackFrame(StackFrame self, int skipped, bool needsFile)
    {
        if (Intrinsics.HasLiveFrames() && self is not TracedFrame && LiveFrames.Of(null) is var frames && (uint)skipped < (uint)frames.Count)
            self._method = TracedFrame.MethodOf(frames[skipped]);
    }
}
