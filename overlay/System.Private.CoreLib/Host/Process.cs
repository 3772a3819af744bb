using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics;
using System.Diagnostics.Tracing;
using System.IO;
using System.Threading;

namespace Cilica;

[Patch(typeof(Environment))]
static class EnvironmentPatch
{
    /// <summary>Each is <c>NAME=value</c>.</summary>
    static string[] s_variables;

    static string[] Variables => s_variables ??= ProcessStrings.Variables();

    public static int get_ProcessorCount() => 1;
    public static int GetProcessorCount() => 1;
    public static bool get_IsSingleProcessor() => true;
    public static int get_CurrentManagedThreadId() => Threads.CurrentId;
    public static int GetSystemPageSize() => 65536;
    public static string get_StackTrace() => Intrinsics.HasLiveFrames() ? "   at System.Environment.get_StackTrace()\n" + Environment.StackTrace : "";
    public static string GetProcessPath() => "";
    public static string[] GetCommandLineArgs() => ProcessStrings.Arguments(skip: 0);

    // The values of .NET's own WASI port, as a module has no process or host name.
    public static int GetProcessId() => 42;
    public static string get_MachineName() => "localhost";

    public static int get_ExitCode() => Startup.ExitCode;
    public static void set_ExitCode(int code) => Startup.ExitCode = code;

    public static void _Exit(int code)
    {
        Startup.ExitCode = code;
        Startup.Exit();
    }

    public static void FailFast(string message) => Startup.Abort("Process terminated.\n", message);
    public static void FailFast(string message, Exception exception) => Environment.FailFast(exception == null ? message : message + "\n" + exception.ToString());
    public static void FailFast(string message, Exception exception, string source) => Environment.FailFast(source + "\n" + message, exception);

    public static string GetEnvironmentVariableCore(string name)
    {
        int index = IndexOf(name);
        return index < 0 ? null : s_variables[index].Substring(name.Length + 1);
    }

    public static string GetEnvironmentVariableCore_NoArrayPool(string name) => Environment.GetEnvironmentVariableCore(name);

    public static void SetEnvironmentVariableCore(string name, string value)
    {
        var variables = new List<string>(Variables);
        (name, value) = (name.Split('\0')[0], value?.Split('\0')[0]);
        if (IndexOf(name) is >= 0 and int index)
            variables.RemoveAt(index);
        if (value != null)
            variables.Add(name + "=" + value);
        s_variables = variables.ToArray();
    }

    public static IDictionary GetEnvironmentVariables()
    {
        var table = new Hashtable();
        foreach (string variable in Variables)
            if (variable.IndexOf('=') is > 0 and int end)
                table[variable[..end]] = variable[(end + 1)..];
        return table;
    }

    static int IndexOf(string name)
    {
        string[] variables = Variables;
        for (int i = 0; i < variables.Length; i++)
            if (variables[i].Length > name.Length && variables[i][name.Length] == '=' && variables[i].AsSpan().StartsWith(name))
                return i;
        return -1;
    }
}

[Patch(typeof(OperatingSystem))]
static class OperatingSystemPatch
{
    public static bool IsWasi() => !OperatingSystem.IsBrowser();
    public static bool IsLinux() => false;

    public static bool IsOSPlatform(string platform)
    {
        ArgumentNullException.ThrowIfNull(platform);
        return platform.Equals(OperatingSystem.IsBrowser() ? "BROWSER" : "WASI", StringComparison.OrdinalIgnoreCase);
    }
}

/// <summary>Subscribing is what links the code that raises each event.</summary>
[Patch(typeof(AppDomain))]
static unsafe class AppDomainPatch
{
    static EventHandler s_exit;

    public static void add_ProcessExit(AppDomain self, EventHandler handler)
    {
        s_exit += handler;
        Startup.OnExit = &RaiseExit;
    }

    public static void remove_ProcessExit(AppDomain self, EventHandler handler) => s_exit -= handler;

    public static void add_UnhandledException(AppDomain self, UnhandledExceptionEventHandler handler)
    {
        self.UnhandledException += handler;
        Crashes.OnUnhandled = &AppContext.OnUnhandledException;
    }

    static void RaiseExit() => s_exit?.Invoke(AppDomain.CurrentDomain, EventArgs.Empty);
}

[Patch(typeof(AppContext))]
static class AppContextPatch
{
    public static string GetBaseDirectoryCore() => Folders.Start.TrimEnd('/') + "/";
}

[Patch(typeof(Debugger))]
static class DebuggerPatch
{
    public static bool get_IsAttached() => false;
    public static bool IsLogging() => false;
    public static bool Launch() => false;
    public static void Break() { }
    public static void Log(int level, string category, string message) { }
    public static void NotifyOfCrossThreadDependency() { }
}

/// <summary>No source is ever enabled.</summary>
[Patch(typeof(EventSource))]
static unsafe class EventSourcePatch
{
    public static void Dispose(EventSource self, bool disposing) { }
    public static void WriteEventWithRelatedActivityIdCore(EventSource self, int id, Guid* related, int count, EventSource.EventData* data) { }
    public static void WriteEventVarargs(EventSource self, int id, Guid* related, object[] arguments) { }
}

/// <summary>Going through <c>BeginRead</c> and <c>BeginWrite</c> is right whether or not a stream overrides them.</summary>
[Patch(typeof(Stream))]
static class StreamPatch
{
    public static bool HasOverriddenBeginEndRead(Stream self) => true;
    public static bool HasOverriddenBeginEndWrite(Stream self) => true;
}
