using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

/// <summary>What an exported function does around its method.</summary>
public static unsafe class Exports
{
    static bool s_started;

    /// <summary>The <c>_start</c> of a program that has other exports too.</summary>
    public static void StartProgram()
    {
        if (s_started)
            Startup.Abort("Process terminated.\n", "_start must be called once, before any other export.");
        s_started = true;
        Startup.Start();
    }

    [MethodImpl(AggressiveInlining)]
    public static void EnsureStarted()
    {
        if (!s_started)
            StartLibrary();
    }

    [MethodImpl(NoInlining)]
    static void StartLibrary()
    {
        s_started = true;
        Startup.StartRuntime();
        Intrinsics.InitializeModules();
    }

    /// <summary>Only this overlay calls a pointer without a check, which would link the code that throws.</summary>
    public static void Call(nint function, nint argument) => ((delegate*<nint, void>)function)(argument);

    /// <summary>An exception cannot pass the host's frames, so the clauses beyond them must not be found.</summary>
    [MethodImpl(AggressiveInlining)]
    public static Handler* HideHandlers()
    {
        Handler* outer = Exceptions.Innermost;
        Exceptions.Innermost = null;
        return outer;
    }

    [MethodImpl(AggressiveInlining)]
    public static void RestoreHandlers(Handler* outer) => Exceptions.Innermost = outer;
}
