using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

/// <summary>Exceptions that carry what was really thrown.</summary>
public static unsafe class Wrappers
{
    /// <summary>IL may throw any object.</summary>
    public static object Wrap(object thrown) => thrown is null or Exception ? thrown : new RuntimeWrappedException(thrown);

    public static object Unwrap(object exception) => exception is RuntimeWrappedException wrapper ? wrapper.WrappedException : exception;

    /// <summary>Links a clause whose class is compared with the thrown object rather than with its wrapper.</summary>
    public static void EnterUnwrappedCatch(Handler* record, TypeData* type) => Exceptions.EnterFilter(record, &IsCaught, type);

    static bool IsCaught(void* type, object exception) => Exceptions.IsOfClass(Unwrap(exception), (TypeData*)type);

    [MethodImpl(NoInlining)]
    public static void ThrowFromConstructor(Exception cause) => throw new TargetInvocationException(cause);
}
