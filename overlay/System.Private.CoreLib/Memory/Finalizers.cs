using System;
using System.Runtime.CompilerServices;
using System.Runtime.ConstrainedExecution;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

/// <summary>Runs finalisers as a logical thread. Only a program that allocates a finalisable object carries this code.</summary>
static unsafe class Finalizers
{
    static delegate*<void> s_run;
    static delegate*<object, void> s_register;
    static bool s_running;

    /// <summary>Running the queue here bounds it in a program that never waits.</summary>
    [MethodImpl(NoInlining)]
    public static void Register(object instance)
    {
        s_run = &Run;
        s_register = &Register;
        Runtime.cilica_finalizer_register(instance);
        if (Threads.LocksHeld == 0)
            RunPending();
    }

    public static void RegisterCopy(object instance) => s_register(instance);

    public static void RunPending()
    {
        if (s_run != null && !s_running)
            s_run();
    }

    static void Run()
    {
        if (Runtime.cilica_finalizer_next() is not { } first)
            return;
        s_running = true;
        Threads.RunApart(null, &FinalizeFrom, first);
        s_running = false;
    }

    static void FinalizeFrom(object instance)
    {
        // Critical finalisers wait for the others, which may still use the handles that they close.
        Waiting waiting = null;
        for (; instance != null; instance = Runtime.cilica_finalizer_next())
            if (instance is CriticalFinalizerObject)
                waiting = new Waiting(instance, waiting);
            else
                RunOne(instance);
        for (; waiting != null; waiting = waiting.Next)
            RunOne(waiting.Instance);
    }

    /// <summary>C# refuses to call Finalize, but will make a delegate of it.</summary>
    static void RunOne(object instance) => new Action(instance.Finalize)();

    sealed class Waiting(object instance, Waiting next)
    {
        public readonly object Instance = instance;
        public readonly Waiting Next = next;
    }
}
