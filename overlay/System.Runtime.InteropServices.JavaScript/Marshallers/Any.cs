extern alias Target;

using System;
using System.Threading.Tasks;
using Target::System.Runtime.InteropServices.JavaScript;
using Bytes = Cilica.JavaScript.TypedArrayMarshaller<byte, Cilica.JavaScript.ByteMarshaller>;
using Doubles = Cilica.JavaScript.TypedArrayMarshaller<double, Cilica.JavaScript.DoubleMarshaller>;
using Integers = Cilica.JavaScript.TypedArrayMarshaller<int, Cilica.JavaScript.Int32Marshaller>;

namespace Cilica.JavaScript;

/// <summary>Chooses a marshaller by the value. An object that has none crosses as an opaque proxy.</summary>
unsafe struct AnyMarshaller : IMarshaller<object>
{
    /// <summary>An array that holds itself would otherwise be copied until the stack overflowed.</summary>
    const int DeepestArray = 200;

    static int s_depth;

    public static void Push(object value)
    {
        switch (value)
        {
            case null: Loader.pushNull(); break;
            case string text: StringMarshaller.Push(text); break;
            case bool flag: Loader.pushBoolean(flag); break;
            case byte number: Loader.pushNumber(number); break;
            case char number: Loader.pushNumber(number); break;
            case short number: Loader.pushNumber(number); break;
            case int number: Loader.pushNumber(number); break;
            case float number: Loader.pushNumber(number); break;
            case double number: Loader.pushNumber(number); break;
            case nint pointer: IntPtrMarshaller.Push(pointer); break;
            case DateTime date: DateTimeMarshaller.Push(date); break;
            case DateTimeOffset date: DateTimeOffsetMarshaller.Push(date); break;
            case JSObject foreign: JSObjectMarshaller.Push(foreign); break;
            case Exception exception: ExceptionMarshaller.Push(exception); break;
            case Task task: PushTask(task); break;
            case byte[] array when array.GetType() == typeof(byte[]): Bytes.Push(array); break;
            case int[] array when array.GetType() == typeof(int[]): Integers.Push(array); break;
            case double[] array: Doubles.Push(array); break;
            case object[] array: PushArray(array); break;
            case Array or Delegate or long or ulong or uint or ushort or sbyte or nuint: throw Unsupported(value);
            default: PushOpaque(value); break;
        }
    }

    public static object Pop()
    {
        if (Loader.poppedNull())
            return null;
        if (Held.OfTop() is { } held and not (Callable or Array))
        {
            Loader.drop(1);
            return held;
        }
        return Bridge.Checked(Loader.sortOfTop()) switch
        {
            Sort.Boolean => BooleanMarshaller.Pop(),
            Sort.Number => DoubleMarshaller.Pop(),
            Sort.String => StringMarshaller.Pop(),
            Sort.Date => DateTimeMarshaller.Pop(),
            Sort.Error => ExceptionMarshaller.Pop(),
            Sort.Promise => TaskMarshaller<object, AnyMarshaller>.Pop(),
            Sort.Array => PopArray(),
            Sort.Bytes => Bytes.Pop(),
            Sort.Integers => Integers.Pop(),
            Sort.Doubles => Doubles.Pop(),
            _ => JSObjectMarshaller.Pop(),
        };
    }

    static void PushOpaque(object value)
    {
        if (Loader.pushedKnown(Intrinsics.AddressOf(value), 0))
            return;
        Loader.pushOpaque();
        Held.ByTop(value);
        Loader.remember(Intrinsics.AddressOf(value), 0);
    }

    static void PushTask(Task task)
    {
        switch (task)
        {
            case Task<object> typed: TaskMarshaller<object, AnyMarshaller>.Push(typed); return;
            case Task<string> typed: TaskMarshaller<string, StringMarshaller>.Push(typed); return;
            case Task<JSObject> typed: TaskMarshaller<JSObject, JSObjectMarshaller>.Push(typed); return;
            case Task<bool> typed: TaskMarshaller<bool, BooleanMarshaller>.Push(typed); return;
            case Task<int> typed: TaskMarshaller<int, Int32Marshaller>.Push(typed); return;
            case Task<double> typed: TaskMarshaller<double, DoubleMarshaller>.Push(typed); return;
        }
        Type type = task.GetType();
        while (type != typeof(Task) && type.BaseType != typeof(Task))
            type = type.BaseType;
        if (type.IsGenericType && task is not Task<VoidTaskResult>)
            throw Unsupported(task);
        TaskMarshaller.Push(task);
    }

    static void PushArray(object[] array)
    {
        if (s_depth == DeepestArray)
            throw TooDeep();
        s_depth++;
        try { ArrayMarshaller<object, AnyMarshaller>.Push(array); }
        finally { s_depth--; }
    }

    static object[] PopArray()
    {
        if (s_depth == DeepestArray)
        {
            Loader.drop(1);
            throw TooDeep();
        }
        s_depth++;
        try { return ArrayMarshaller<object, AnyMarshaller>.Pop(); }
        finally { s_depth--; }
    }

    static Exception TooDeep() => new NotSupportedException("An array that holds itself, or nests 200 deep, cannot be marshalled.");

    static Exception Unsupported(object value) =>
        new NotSupportedException("A " + value.GetType().ToString() + " cannot be marshalled as JSType.Any. Declare its type in the signature.");
}
