using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

/// <summary>The start and end of the process.</summary>
public static unsafe class Startup
{
    /// <summary>What a shell reports for a process that aborted.</summary>
    internal const int AbortCode = 134;

    internal static int ExitCode;
    static bool s_runtimeStarted;

    /// <summary>Set once the program starts a foreground thread.</summary>
    internal static delegate*<void> AfterMain;

    /// <summary>Set once the program subscribes to <c>AppDomain.ProcessExit</c>.</summary>
    internal static delegate*<void> OnExit;

    [MethodImpl(AggressiveInlining)]
    internal static void StartRuntime()
    {
        // A component's host may allocate before anything else runs.
        if (Hosting.IsComponent())
        {
            if (s_runtimeStarted)
                return;
            s_runtimeStarted = true;
        }
        Runtime.cilica_start(Intrinsics.HasWriteBarriers());
        if (Intrinsics.CollectionStress() != 0)
            Runtime.cilica_stress(Intrinsics.CollectionStress());
    }

    public static void Start()
    {
        StartRuntime();
        try
        {
            Crashes.Outermost = Exceptions.Innermost;
            int code = Intrinsics.CallMain(Intrinsics.MainTakesArguments() ? ProcessStrings.Arguments(skip: 1) : null, out bool returnsCode);
            if (returnsCode)
                ExitCode = code;
            if (AfterMain != null)
                AfterMain();
            Exit();
        }
        catch
        {
            Crashes.End();
        }
    }

    internal static void Exit()
    {
        delegate*<void> work = OnExit;
        OnExit = null;
        if (work != null)
            work();
        NativeCalls.Destruct();
        Wasi.proc_exit(ExitCode & 0xff);
        while (true) Intrinsics.Trap();
    }

    internal static void Complain(string heading, string detail)
    {
        StandardStreams.Write(StandardStreams.Error, heading, endLine: false);
        StandardStreams.Write(StandardStreams.Error, detail, endLine: true);
    }

    [MethodImpl(NoInlining)]
    internal static void Abort(string heading, string detail)
    {
        if (Hosting.IsPlugIn())
        {
            Hosting.Fail(heading, detail);
        }
        else
        {
            Complain(heading, detail);
            Wasi.proc_exit(AbortCode);
        }
        while (true) Intrinsics.Trap();
    }
}
