using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.JavaScript;

/// <summary>Moves a <typeparamref name="T"/> to and from the loader's stack of values.</summary>
interface IMarshaller<T> where T : allows ref struct
{
    /// <summary>Pushes one value, or none if it throws.</summary>
    static abstract void Push(T value);

    /// <summary>Pops one value, even if it throws.</summary>
    static abstract T Pop();
}

/// <summary>What the generated stubs call, and the two functions that every loader calls.</summary>
static unsafe class Bridge
{
    static bool s_failed;

    /// <summary>The loader's way in for timers, callbacks and releases.</summary>
    [UnmanagedCallersOnly(EntryPoint = "$run")]
    static void Run(nint work, nint argument) => Exports.Call(work, argument);

    /// <summary>The import in progress has pushed an error in place of its result.</summary>
    [UnmanagedCallersOnly(EntryPoint = "$fail")]
    static void Fail() => s_failed = true;

    [UnmanagedCallersOnly(EntryPoint = "$exitCode")]
    static int ExitCode() => Environment.ExitCode;

    /// <summary>Follows each import that can fail.</summary>
    [MethodImpl(AggressiveInlining)]
    public static void Check()
    {
        if (s_failed)
            ThrowFailure();
    }

    [MethodImpl(AggressiveInlining)]
    public static T Checked<T>(T result)
    {
        Check();
        return result;
    }

    [MethodImpl(NoInlining)]
    static void ThrowFailure()
    {
        s_failed = false;
        throw ExceptionMarshaller.PopThrown();
    }

    /// <summary>Makes the call from JavaScript that is in progress throw, once it has returned.</summary>
    [MethodImpl(NoInlining)]
    public static void Raise(Exception exception)
    {
        ExceptionMarshaller.Push(exception);
        Loader.raise();
    }

    /// <summary>Pushes a value, and on failure drops the <paramref name="beneath"/> that belong with it.</summary>
    public static void PushAbove<T, M>(T value, int beneath) where T : allows ref struct where M : IMarshaller<T>
    {
        try { M.Push(value); }
        catch
        {
            Loader.drop(beneath);
            throw;
        }
    }

    /// <summary>Pushes null, and says so, if that is what the value is.</summary>
    public static bool PushedNull(object value)
    {
        if (value == null)
            Loader.pushNull();
        return value == null;
    }
}

[Patch(typeof(OperatingSystem))]
static class OperatingSystemPatch
{
    public static bool IsBrowser() => true;
}
