using System;
using System.Threading.Tasks;
using static Cilica.JavaScript.Bridge;

namespace Cilica.JavaScript;

static unsafe class Promises
{
    /// <summary><paramref name="pushResult"/> pushes what the finished task gives, or throws its exception.</summary>
    public static void Push(Task task, delegate*<Task, void> pushResult)
    {
        if (PushedNull(task))
            return;
        Loader.pushPromise();
        var settle = new Foreign(isShared: false);
        if (task.IsCompleted)
            Settle();
        else
            task.ConfigureAwait(false).GetAwaiter().UnsafeOnCompleted(Settle);

        void Settle()
        {
            bool succeeded = true;
            settle.Push();
            try { pushResult(task); }
            catch (Exception exception)
            {
                succeeded = false;
                ExceptionMarshaller.Push(exception);
            }
            Loader.pushBoolean(succeeded);
            Callable.InvokeForeign(2, hasResult: false);
            settle.Release();
        }
    }

    public static Task<T> Pop<T, M>() where M : IMarshaller<T>
    {
        if (Loader.poppedNull())
            return null;
        var task = new Task<T>();
        Callable.Push(task, &Complete<T, M>, 2);
        Loader.subscribe();
        return Checked(task);
    }

    static void Complete<T, M>(object state) where M : IMarshaller<T>
    {
        var task = (Task<T>)state;
        if (!BooleanMarshaller.Pop())
        {
            task.TrySetException(ExceptionMarshaller.PopThrown());
            return;
        }
        T result;
        try { result = M.Pop(); }
        catch (Exception mismatch)
        {
            task.TrySetException(mismatch);
            return;
        }
        task.TrySetResult(result);
    }
}

unsafe struct TaskMarshaller : IMarshaller<Task>
{
    struct Nothing : IMarshaller<VoidTaskResult>
    {
        public static void Push(VoidTaskResult value) => Loader.pushUndefined();

        public static VoidTaskResult Pop()
        {
            Loader.drop(1);
            return default;
        }
    }

    public static void Push(Task task) => Promises.Push(task, &PushResult);
    public static Task Pop() => Promises.Pop<VoidTaskResult, Nothing>();

    static void PushResult(Task task)
    {
        task.GetAwaiter().GetResult();
        Nothing.Push(default);
    }
}

unsafe struct TaskMarshaller<T, M> : IMarshaller<Task<T>> where M : IMarshaller<T>
{
    public static void Push(Task<T> task) => Promises.Push(task, &PushResult);
    public static Task<T> Pop() => Promises.Pop<T, M>();

    static void PushResult(Task task) => M.Push(((Task<T>)task).GetAwaiter().GetResult());
}
