using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static Cilica.JavaScript.Bridge;

namespace Cilica.JavaScript;

struct StringMarshaller : IMarshaller<string>
{
    public static void Push(string value)
    {
        if (!PushedNull(value))
            Loader.pushString(ref value._firstChar, value.Length);
    }

    public static string Pop()
    {
        int length = Loader.stringLength();
        if (length < 0)
            return Checked<string>(null);
        string value = length == 0 ? "" : string.FastAllocateString(length);
        Loader.popString(ref value._firstChar);
        return value;
    }
}

/// <summary>An element's size tells <c>byte</c>, <c>int</c> and <c>double</c> apart.</summary>
unsafe struct TypedArrayMarshaller<T, M> : IMarshaller<T[]> where T : unmanaged
{
    public static void Push(T[] array)
    {
        if (!PushedNull(array))
            Loader.pushTypedArray(sizeof(T), ref First(array), array.Length);
    }

    public static T[] Pop()
    {
        if (Loader.poppedNull())
            return null;
        var array = new T[Checked(Loader.arrayLength())];
        Loader.popTypedArray(sizeof(T), ref First(array), array.Length);
        return Checked(array);
    }

    public static ref byte First(T[] array) => ref Unsafe.As<T, byte>(ref MemoryMarshal.GetArrayDataReference(array));
}

struct ArrayMarshaller<T, M> : IMarshaller<T[]> where M : IMarshaller<T>
{
    public static void Push(T[] array)
    {
        if (PushedNull(array))
            return;
        Loader.pushArray();
        foreach (T element in array)
        {
            PushAbove<T, M>(element, 1);
            Loader.append();
        }
    }

    public static T[] Pop()
    {
        if (Loader.poppedNull())
            return null;
        var array = new T[Checked(Loader.arrayLength())];
        try
        {
            for (int i = 0; i < array.Length; i++)
            {
                Loader.pushElement(i);
                Check();
                array[i] = M.Pop();
            }
            return array;
        }
        finally { Loader.drop(1); }
    }
}

/// <summary>The stub of an import keeps the memory alive, and the loader disposes the view after the call.</summary>
unsafe struct SpanMarshaller<T, M> : IMarshaller<Span<T>> where T : unmanaged
{
    public static void Push(Span<T> span) => Loader.pushView(sizeof(T), ref Unsafe.As<T, byte>(ref span._reference), span.Length);

    public static Span<T> Pop()
    {
        View view = default;
        Loader.popView(sizeof(T), needsArray: false, &view);
        Check();
        return new Span<T>(ref Unsafe.AsRef<T>(view.Start), view.Length);
    }
}

unsafe struct SegmentMarshaller<T, M> : IMarshaller<ArraySegment<T>> where T : unmanaged
{
    public static void Push(ArraySegment<T> segment)
    {
        if (PushedNull(segment.Array))
            return;
        SpanMarshaller<T, M>.Push(segment);
        Held.ByTop(segment.Array);
    }

    public static ArraySegment<T> Pop()
    {
        View view = default;
        Loader.popView(sizeof(T), needsArray: true, &view);
        Check();
        if (Unsafe.As<T[]>(Held.At(view.Array)) is not { } array)
            return default;
        fixed (byte* first = &TypedArrayMarshaller<T, M>.First(array))
            return new ArraySegment<T>(array, (int)((T*)view.Start - (T*)first), view.Length);
    }
}
