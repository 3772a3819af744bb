using System;
using System.Runtime;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

/// <summary>One active <c>catch</c> clause, in its method's frame.</summary>
public unsafe struct Handler
{
    public Handler* Outer;

    /// <summary>The class that is caught, or null if <see cref="Filter"/> decides. It is odd in a record of <see cref="LiveFrames"/>.</summary>
    public TypeData* Type;
    public delegate*<void*, object, bool> Filter;
    public void* Captures;
}

/// <summary>The first pass of a throw, and the exceptions that instructions raise.</summary>
public static unsafe class Exceptions
{
    public static object Current;
    public static Handler* Target;
    internal static Handler* Innermost;

    /// <summary>Set by the first filter, so that other programs carry no code for filters.</summary>
    static delegate*<Handler*, object, bool> s_runFilter;

    [MethodImpl(AggressiveInlining)]
    public static void EnterCatch(Handler* record, TypeData* type)
    {
        record->Outer = Innermost;
        record->Type = type;
        Innermost = record;
    }

    [MethodImpl(AggressiveInlining)]
    public static void EnterFilter(Handler* record, delegate*<void*, object, bool> filter, void* captures)
    {
        s_runFilter = &RunFilter;
        record->Filter = filter;
        record->Captures = captures;
        EnterCatch(record, null);
    }

    [MethodImpl(AggressiveInlining)]
    public static void Leave(Handler* record) => Innermost = record->Outer;

    [MethodImpl(NoInlining)]
    public static void Throw(object exception)
    {
        exception ??= new NullReferenceException();
        if (Intrinsics.HasTraces())
            Traces.Begin(exception);
        Handler* record = Innermost;
        while (record != null && !Catches(record, exception))
            record = record->Outer;
        if (record == null || record == Crashes.Outermost && !Intrinsics.TracesHaveLines())
            Crashes.Report(exception, canUnwind: record != null);
        Current = exception;
        Target = record;
        Intrinsics.Unwind();
        while (true) Intrinsics.Trap();
    }

    [MethodImpl(NoInlining)]
    public static void Rethrow(object exception)
    {
        if (Intrinsics.HasTraces())
            Traces.Keep(exception);
        throw Unsafe.As<Exception>(exception);
    }

    static bool Catches(Handler* record, object exception) =>
        record->Type == null ? s_runFilter(record, exception) : IsOfClass(exception, record->Type);

    [MethodImpl(AggressiveInlining)]
    internal static bool IsOfClass(object exception, TypeData* caught)
    {
        for (TypeData* type = TypeData.Of(exception); type != null; type = type->Parent)
            if (type == caught)
                return true;
        return false;
    }

    static bool RunFilter(Handler* record, object exception)
    {
        object trace = Intrinsics.HasLiveFrames() ? LiveFrames.Preview(exception, record) : null;
        bool accepts;
        try { accepts = record->Filter(record->Captures, exception); }
        catch { accepts = false; }
        if (Intrinsics.HasLiveFrames())
            Unsafe.As<Exception>(exception)._stackTrace = trace;
        return accepts;
    }

    [MethodImpl(NoInlining)]
    public static void ThrowNullReference() => throw new NullReferenceException();

    [MethodImpl(NoInlining)]
    public static void ThrowIndexOutOfRange() => throw new IndexOutOfRangeException();

    [MethodImpl(NoInlining)]
    public static void ThrowOverflow() => throw new OverflowException();

    [MethodImpl(NoInlining)]
    public static void ThrowDivideByZero() => throw new DivideByZeroException();

    /// <summary>A typed reference was read as another type.</summary>
    [MethodImpl(NoInlining)]
    public static void ThrowInvalidReference() => throw new InvalidCastException();

    [MethodImpl(NoInlining)]
    public static void ThrowInvalidCast(object value, TypeData* to) => throw new InvalidCastException(
        Messages.Format("Unable to cast object of type '{0}' to type '{1}'.", TypeNames.Display(TypeData.Of(value)), TypeNames.Display(to)));

    [MethodImpl(NoInlining)]
    public static void ThrowArrayTypeMismatch() => throw new ArrayTypeMismatchException();

    [MethodImpl(NoInlining)]
    public static void ThrowNullDelegateTarget() => throw new ArgumentException(SR.Arg_DlgtNullInst);

    [MethodImpl(NoInlining)]
    public static void ThrowUnsupported(string what) => throw Unsupported(what);

    [MethodImpl(NoInlining)]
    public static void ThrowAsyncInvoke() => throw new PlatformNotSupportedException();

    public static Exception Unsupported(string what) => new PlatformNotSupportedException("cilica does not support " + what);

    [MethodImpl(NoInlining)]
    public static void ThrowInvalidProgram(string message) => throw new InvalidProgramException(message);

    [MethodImpl(NoInlining)]
    public static void ThrowInvalidOperation(string message) => throw new InvalidOperationException(message);

    [MethodImpl(NoInlining)]
    public static void ThrowBadImageFormat(string message) => throw new BadImageFormatException(message);

    [MethodImpl(NoInlining)]
    public static void ThrowEntryPointNotFound(string message) => throw new EntryPointNotFoundException(message);

    [MethodImpl(NoInlining)]
    public static void ThrowMissingMethod(string message) => throw new MissingMethodException(message);

    [MethodImpl(NoInlining)]
    public static void ThrowMissingField(string message) => throw new MissingFieldException(message);

    [MethodImpl(NoInlining)]
    public static void ThrowTypeLoad(string message) => throw new TypeLoadException(message);

    [MethodImpl(NoInlining)]
    public static void ThrowAmbiguousImplementation(string message) => throw new AmbiguousImplementationException(message);

    [MethodImpl(NoInlining)]
    public static void ThrowNoDefaultConstructor(TypeData* type)
    {
        string reason = type->IsInterface ? "Cannot create an instance of an interface."
            : type->Info != null && (type->Info->Attributes & System.Reflection.TypeAttributes.Abstract) != 0 ? "Cannot create an abstract class."
            : "No parameterless constructor defined.";
        throw new MissingMethodException(Messages.Format(SR.Activator_CannotCreateInstance, TypeNames.Display(type), reason));
    }
}
