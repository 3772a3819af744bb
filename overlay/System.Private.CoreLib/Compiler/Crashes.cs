using System;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

/// <summary>As in .NET, an unhandled exception is reported, then runs its thread's <c>finally</c> blocks, and then ends the process.</summary>
public static unsafe class Crashes
{
    /// <summary>The clause at the start of the current thread, which catches everything and calls <see cref="End"/>.</summary>
    internal static Handler* Outermost;

    /// <summary>Set once the program subscribes to <c>AppDomain.UnhandledException</c>.</summary>
    internal static delegate*<object, void> OnUnhandled;

    static bool s_isReported;

    /// <summary>Returns only if it can unwind, which it cannot in an export or a callback. Hosts know this name.</summary>
    [MethodImpl(NoInlining)]
    internal static void Report(object exception, bool canUnwind)
    {
        const string Heading = "Unhandled exception. ";
        // A handler, a ToString or a finally that throws comes back here.
        string text = exception is OutOfMemoryException ? "Out of memory." : null;
        bool isFirst = !s_isReported;
        if (isFirst)
        {
            s_isReported = true;
            if (Intrinsics.HasLiveFrames())
                LiveFrames.Preview(exception, null);
            Handler* handlers = Exports.HideHandlers();
            if (OnUnhandled != null)
                OnUnhandled(exception);
            text = exception.ToString();
            Exports.RestoreHandlers(handlers);
        }
        if (Hosting.IsPlugIn() || !canUnwind)
            Startup.Abort(Heading, text);
        else if (isFirst)
        {
            Startup.Complain(Heading, text);
            // Our hosts print the engine's stack now, before it is unwound. To any other this does nothing.
            if (Intrinsics.HasNames() && !Intrinsics.TracesHaveLines() && OperatingSystem.IsWasi())
                Wasi.sched_yield();
        }
    }

    internal static void End()
    {
        // Only now does the trace have all its frames.
        if (Intrinsics.TracesHaveLines())
            Report(Exceptions.Current, canUnwind: true);
        if (Hosting.IsPlugIn())
            Intrinsics.Trap();
        else
            Wasi.proc_exit(Startup.AbortCode);
    }
}
