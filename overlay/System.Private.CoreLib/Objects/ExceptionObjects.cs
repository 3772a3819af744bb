using System;
using System.Collections;
using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Serialization;

namespace Cilica;

[Patch(typeof(Exception))]
static unsafe class ExceptionPatch
{
    public static string get_StackTrace(Exception self) =>
        Intrinsics.HasTraces() && Traces.Text(self) is { } own ? Join(self._remoteStackTraceString, own) : self._remoteStackTraceString;

    public static string GetStackTrace(Exception self) => Intrinsics.HasTraces() ? Traces.Text(self) ?? "" : "";
    public static string get_Source(Exception self) => self._source ??= Intrinsics.HasLiveFrames() && Thrower(self) is { } frame ? Assemblies.Of(frame.Owner).GetName().Name : null;
    public static MethodBase get_TargetSite(Exception self) => Intrinsics.HasLiveFrames() && Thrower(self) is { } frame ? TracedFrame.MethodOf(frame) : null;
    public static bool IsImmutableAgileException(Exception exception) => false;
    public static Exception.DispatchState CaptureDispatchState(Exception self) => Intrinsics.HasTraces() ? new(self._stackTrace, null, 0, null) : default;
    public static string GetClassName(Exception self) => TypeNames.Display(TypeData.Of(self));

    /// <summary>A trace that was read back counts as remote, so that <c>StackTrace</c> need not look for it.</summary>
    [Named(".ctor")]
    public static void Deserialize(Exception self, SerializationInfo info, StreamingContext context)
    {
        ArgumentNullException.ThrowIfNull(info);
        self._message = info.GetString("Message");
        self._data = (IDictionary)info.GetValueNoThrow("Data", typeof(IDictionary));
        Unsafe.AsRef(in self._innerException) = (Exception)info.GetValue("InnerException", typeof(Exception));
        self._helpURL = info.GetString("HelpURL");
        self._remoteStackTraceString = info.GetString("RemoteStackTraceString");
        if (info.GetString("StackTraceString") is { } trace)
            self._remoteStackTraceString += trace;
        self._HResult = info.GetInt32("HResult");
        self._source = info.GetString("Source");
    }

    public static void SetCurrentStackTrace(Exception self)
    {
        if (Intrinsics.HasLiveFrames())
            self.SetCurrentStackTrace();
    }

    static Traces.Frame Thrower(Exception self) => LiveFrames.Of(self) is [var first, ..] ? first : null;

    public static void RestoreDispatchState(Exception self, in Exception.DispatchState state)
    {
        if (Intrinsics.HasTraces())
            Traces.Resume(state.StackTrace);
    }

    public static string get_Message(Exception self) =>
        self._message ?? Join(Join("Exception of type '", self.GetClassName()), "' was thrown.");

    /// <summary>Every program reaches this, so it needs nothing but concatenation.</summary>
    public static string ToString(Exception self)
    {
        string text = self.GetClassName();
        if (self.Message is { Length: > 0 } message)
            text = Join(Join(text, ": "), message);
        if (self._innerException is { } inner)
            text = Join(Join(Join(text, "\n ---> "), inner.ToString()), "\n   --- End of inner exception stack trace ---");
        return self.StackTrace is { } trace ? Join(Join(text, "\n"), trace) : text;
    }

    static string Join(string left, string right) => string.Concat(left, right);

    public static string GetMessageFromNativeResources(Exception.ExceptionMessageKind kind) => kind switch
    {
        Exception.ExceptionMessageKind.ThreadAbort => "Thread was being aborted.",
        Exception.ExceptionMessageKind.ThreadInterrupted => "Thread was interrupted from a waiting state.",
        _ => "Insufficient memory to continue the execution of the program.",
    };
}

[Patch(typeof(OutOfMemoryException))]
static class OutOfMemoryPatch
{
    public static string GetDefaultMessage() => "Insufficient memory to continue the execution of the program.";
}

[Patch(typeof(TypeLoadException))]
static class TypeLoadPatch
{
    public static void SetMessageField(TypeLoadException self) => self._message ??= SR.Arg_TypeLoadException;
}

[Patch(typeof(FileLoadException))]
static class FileLoadPatch
{
    public static string FormatFileLoadExceptionMessage(string fileName, int result) => "Could not load file or assembly '" + fileName + "'.";
}
