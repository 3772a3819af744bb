using System;
using System.Runtime.CompilerServices;
using static Cilica.JavaScript.Bridge;

namespace Cilica.JavaScript;

/// <summary>What a JavaScript function that calls managed code holds.</summary>
sealed unsafe class Callable
{
    object _state;

    /// <summary>Pops the arguments, first to last, and pushes the result if there is one.</summary>
    delegate*<object, void> _body;

    public static void Push(object state, delegate*<object, void> body, int arity)
    {
        Loader.pushFunction(&Dispatch, arity);
        Held.ByTop(new Callable { _state = state, _body = body });
    }

    /// <summary>A delegate gives the same function each time, so that it can be removed as a listener.</summary>
    public static void PushDelegate(Delegate target, delegate*<object, void> body, int arity)
    {
        if (PushedNull(target) || Loader.pushedKnown(Intrinsics.AddressOf(target), (nint)body))
            return;
        Push(target, body, arity);
        Loader.remember(Intrinsics.AddressOf(target), (nint)body);
    }

    public static Foreign PopForeign()
    {
        if (Loader.poppedNull())
            return null;
        Loader.expectFunction();
        Check();
        return new Foreign(isShared: false);
    }

    /// <summary>Calls the function that lies beneath its arguments.</summary>
    public static void InvokeForeign(int arity, bool hasResult)
    {
        Loader.invoke(arity, hasResult);
        Check();
    }

    static void Dispatch(nint handle)
    {
        var callable = Unsafe.As<Callable>(Held.At(handle));
        try { callable._body(callable._state); }
        catch (Exception exception) { Raise(exception); }
    }
}

unsafe struct ActionMarshaller : IMarshaller<Action>
{
    public static void Push(Action target) => Callable.PushDelegate(target, &Run, 0);
    static void Run(object target) => Unsafe.As<Action>(target)();

    public static Action Pop() => Callable.PopForeign() is not { } function ? null : () =>
    {
        function.Push();
        Callable.InvokeForeign(0, hasResult: false);
    };
}

unsafe struct ActionMarshaller<A, MA> : IMarshaller<Action<A>> where MA : IMarshaller<A>
{
    public static void Push(Action<A> target) => Callable.PushDelegate(target, &Run, 1);
    static void Run(object target) => Unsafe.As<Action<A>>(target)(MA.Pop());

    public static Action<A> Pop() => Callable.PopForeign() is not { } function ? null : (a) =>
    {
        function.Push();
        PushAbove<A, MA>(a, 1);
        Callable.InvokeForeign(1, hasResult: false);
    };
}

unsafe struct ActionMarshaller<A, MA, B, MB> : IMarshaller<Action<A, B>>
    where MA : IMarshaller<A> where MB : IMarshaller<B>
{
    public static void Push(Action<A, B> target) => Callable.PushDelegate(target, &Run, 2);
    static void Run(object target) => Unsafe.As<Action<A, B>>(target)(MA.Pop(), MB.Pop());

    public static Action<A, B> Pop() => Callable.PopForeign() is not { } function ? null : (a, b) =>
    {
        function.Push();
        PushAbove<A, MA>(a, 1);
        PushAbove<B, MB>(b, 2);
        Callable.InvokeForeign(2, hasResult: false);
    };
}

unsafe struct ActionMarshaller<A, MA, B, MB, C, MC> : IMarshaller<Action<A, B, C>>
    where MA : IMarshaller<A> where MB : IMarshaller<B> where MC : IMarshaller<C>
{
    public static void Push(Action<A, B, C> target) => Callable.PushDelegate(target, &Run, 3);
    static void Run(object target) => Unsafe.As<Action<A, B, C>>(target)(MA.Pop(), MB.Pop(), MC.Pop());

    public static Action<A, B, C> Pop() => Callable.PopForeign() is not { } function ? null : (a, b, c) =>
    {
        function.Push();
        PushAbove<A, MA>(a, 1);
        PushAbove<B, MB>(b, 2);
        PushAbove<C, MC>(c, 3);
        Callable.InvokeForeign(3, hasResult: false);
    };
}

unsafe struct FuncMarshaller<R, MR> : IMarshaller<Func<R>> where MR : IMarshaller<R>
{
    public static void Push(Func<R> target) => Callable.PushDelegate(target, &Run, 0);
    static void Run(object target) => MR.Push(Unsafe.As<Func<R>>(target)());

    public static Func<R> Pop() => Callable.PopForeign() is not { } function ? null : () =>
    {
        function.Push();
        Callable.InvokeForeign(0, hasResult: true);
        return MR.Pop();
    };
}

unsafe struct FuncMarshaller<A, MA, R, MR> : IMarshaller<Func<A, R>>
    where MA : IMarshaller<A> where MR : IMarshaller<R>
{
    public static void Push(Func<A, R> target) => Callable.PushDelegate(target, &Run, 1);
    static void Run(object target) => MR.Push(Unsafe.As<Func<A, R>>(target)(MA.Pop()));

    public static Func<A, R> Pop() => Callable.PopForeign() is not { } function ? null : (a) =>
    {
        function.Push();
        PushAbove<A, MA>(a, 1);
        Callable.InvokeForeign(1, hasResult: true);
        return MR.Pop();
    };
}

unsafe struct FuncMarshaller<A, MA, B, MB, R, MR> : IMarshaller<Func<A, B, R>>
    where MA : IMarshaller<A> where MB : IMarshaller<B> where MR : IMarshaller<R>
{
    public static void Push(Func<A, B, R> target) => Callable.PushDelegate(target, &Run, 2);
    static void Run(object target) => MR.Push(Unsafe.As<Func<A, B, R>>(target)(MA.Pop(), MB.Pop()));

    public static Func<A, B, R> Pop() => Callable.PopForeign() is not { } function ? null : (a, b) =>
    {
        function.Push();
        PushAbove<A, MA>(a, 1);
        PushAbove<B, MB>(b, 2);
        Callable.InvokeForeign(2, hasResult: true);
        return MR.Pop();
    };
}

unsafe struct FuncMarshaller<A, MA, B, MB, C, MC, R, MR> : IMarshaller<Func<A, B, C, R>>
    where MA : IMarshaller<A> where MB : IMarshaller<B> where MC : IMarshaller<C> where MR : IMarshaller<R>
{
    public static void Push(Func<A, B, C, R> target) => Callable.PushDelegate(target, &Run, 3);
    static void Run(object target) => MR.Push(Unsafe.As<Func<A, B, C, R>>(target)(MA.Pop(), MB.Pop(), MC.Pop()));

    public static Func<A, B, C, R> Pop() => Callable.PopForeign() is not { } function ? null : (a, b, c) =>
    {
        function.Push();
        PushAbove<A, MA>(a, 1);
        PushAbove<B, MB>(b, 2);
        PushAbove<C, MC>(c, 3);
        Callable.InvokeForeign(3, hasResult: true);
        return MR.Pop();
    };
}
