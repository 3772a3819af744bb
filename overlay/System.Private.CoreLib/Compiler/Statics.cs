using System;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

/// <summary>Runs static constructors, and remembers those that failed.</summary>
public static unsafe class Statics
{
    sealed class Failure
    {
        public int* State;
        public Exception Exception;
        public Failure Next;
    }

    static Failure s_failures;

    [MethodImpl(NoInlining)]
    public static void Run(int* state, delegate*<void> constructor, TypeData* type)
    {
        for (Failure failure = s_failures; failure != null; failure = failure.Next)
            if (failure.State == state)
                throw failure.Exception;

        *state = 1;
        try
        {
            constructor();
        }
        catch (Exception cause)
        {
            *state = 0;
            var exception = new TypeInitializationException(TypeNames.WithoutEnclosing(type), cause);
            s_failures = new Failure { State = state, Exception = exception, Next = s_failures };
            throw exception;
        }
    }
}
