extern alias Target;

using System;
using System.Runtime.CompilerServices;
using Target::System.Runtime.InteropServices.JavaScript;
using static Cilica.JavaScript.Bridge;

namespace Cilica.JavaScript;

struct JSObjectMarshaller : IMarshaller<JSObject>
{
    public static void Push(JSObject value)
    {
        if (!PushedNull(value))
            ((Foreign)value).Push();
    }

    public static JSObject Pop()
    {
        if (Loader.poppedNull())
            return null;
        if (Held.At(Loader.findObject()) is not Foreign known)
            return new Foreign(isShared: true);
        Loader.drop(1);
        return known;
    }
}

/// <summary>An exception or error that comes back across the boundary is the original again.</summary>
struct ExceptionMarshaller : IMarshaller<Exception>
{
    public static void Push(Exception exception)
    {
        if (PushedNull(exception))
            return;
        if (ErrorOf(exception) is Foreign error)
        {
            error.Push();
            return;
        }
        string type = exception.GetClassName(), message;
        try { message = exception.Message; }
        catch { message = type; }
        StringMarshaller.Push(type);
        StringMarshaller.Push(message);
        Loader.makeError();
        if (Intrinsics.TracesHaveLines() && Traces.Text(exception) is { } trace)
        {
            StringMarshaller.Push(trace);
            Loader.addTrace();
        }
        Held.ByTop(exception);
    }

    public static Exception Pop() => Loader.poppedNull() ? null : PopThrown();

    /// <summary>JavaScript can throw any value, even null.</summary>
    public static Exception PopThrown()
    {
        if (Held.OfTop() is Exception original)
        {
            Loader.drop(1);
            return original;
        }
        Loader.pushDescription();
        var exception = new JSException(StringMarshaller.Pop());
        ErrorOf(exception) = new Foreign(isShared: false);
        return exception;
    }

    /// <summary>The framework's JSException has no fields, so it keeps its error in one that only CoreCLR uses.</summary>
    static ref object ErrorOf(Exception exception) => ref Unsafe.As<byte[], object>(ref exception._watsonBuckets);
}
