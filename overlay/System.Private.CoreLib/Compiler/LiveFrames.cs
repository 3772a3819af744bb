using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;
using Frame = Cilica.Traces.Frame;

namespace Cilica;

/// <summary>In a program that reads its stack, each traced method links a record that catches nothing among the handlers.</summary>
public static unsafe class LiveFrames
{
    [MethodImpl(AggressiveInlining)]
    public static void Enter(Handler* record, string text, TypeData* owner, int token)
    {
        record->Filter = (delegate*<void*, object, bool>)token;
        record->Captures = Intrinsics.AddressOf(text);
        Exceptions.EnterCatch(record, (TypeData*)((nuint)owner + 1));
    }

    static bool IsFrame(Handler* record) => ((nuint)record->Type & 1) != 0;

    /// <summary>Says whose frame the exception in flight has just been given.</summary>
    [MethodImpl(NoInlining)]
    public static void Identify(TypeData* owner, int token)
    {
        if (Exceptions.Current is Exception { _stackTrace: Frame latest })
            Identified(latest, owner, token);
    }

    static void Identified(Frame frame, TypeData* owner, int token)
    {
        frame.Owner = owner;
        frame.Token = token;
    }

    [MethodImpl(NoInlining)]
    public static void NoteSource(object thrown, string assembly)
    {
        if (thrown is Exception { _stackTrace: null } exception)
            exception._source ??= assembly;
    }

    /// <summary>Extends a trace up to the method that holds a handler, or with all frames if that is null.</summary>
    static Frame Extend(Frame latest, Handler* handler)
    {
        bool isLast = false;
        for (Handler* record = Exceptions.Innermost; record != null; record = record->Outer)
        {
            isLast |= record == handler;
            if (!IsFrame(record))
                continue;
            latest = Traces.Extend(latest, Unsafe.As<string>(Intrinsics.ObjectAt(record->Captures)));
            Identified(latest, (TypeData*)((nuint)record->Type - 1), (int)record->Filter);
            if (isLast)
                break;
        }
        return latest;
    }

    /// <summary>Gives an exception the frames that it will have passed at a handler. Returns the trace that it had.</summary>
    internal static object Preview(object thrown, Handler* handler)
    {
        var exception = Unsafe.As<Exception>(thrown);
        object trace = exception._stackTrace;
        if (!Heap.IsReserve(exception))
            exception._stackTrace = Extend((Frame)trace, handler);
        return trace;
    }

    /// <summary>The methods of an exception's trace, or without one those that are running, innermost first.</summary>
    internal static List<Frame> Of(Exception exception)
    {
        var frames = new List<Frame>();
        for (Frame frame = exception is null ? Extend(null, null) : (Frame)exception._stackTrace; frame != null; frame = frame.Inner)
            if (frame.Owner != null)
                frames.Add(frame);
        frames.Reverse();
        return frames;
    }
}
