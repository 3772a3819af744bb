extern alias Target;
using System;
using System.Reflection;
using Target::System.Linq.Expressions.Interpreter;

namespace Cilica;

/// <summary>How the interpreter turns a lambda into a delegate of its type, without emitting code.</summary>
[Patch("System.Dynamic.Utils.DelegateHelpers")]
static class DelegateHelpersPatch
{
    [Named(".cctor")]
    public static void Initialize() { }

    public static Delegate CreateObjectArrayDelegate(Type type, Func<object[], object> handler) => BoxingDelegates.Create(type, handler);
}

/// <summary>As in a compiled tree, what a callee wrote through a <c>ref</c> stays written when it throws.</summary>
static class ByRefCalls
{
    public const BindingFlags Flags = BindingFlags.DoNotWrapExceptions | BoxingDelegates.AsCompiled;

    public static void Update(ByRefUpdater[] variables, InterpretedFrame frame, object receiver, object[] arguments)
    {
        foreach (ByRefUpdater variable in variables)
            variable.Update(frame, variable.ArgumentIndex < 0 ? receiver : arguments[variable.ArgumentIndex]);
    }
}

[Patch(typeof(MethodInfoCallInstruction))]
static class CallPatch
{
    /// <summary>Reflection would take <c>Type.Missing</c> to ask for a default.</summary>
    public static int Run(MethodInfoCallInstruction self, InterpretedFrame frame)
    {
        for (int i = frame.StackIndex - self._argumentCount; i < frame.StackIndex; i++)
            if (frame.Data[i] is Missing)
                return ByRefCallPatch.Call(self, frame, []);
        return self.Run(frame);
    }
}

[Patch(typeof(ByRefMethodInfoCallInstruction))]
static class ByRefCallPatch
{
    public static int Run(ByRefMethodInfoCallInstruction self, InterpretedFrame frame) => Call(self, frame, self._byrefArgs);

    internal static int Call(MethodInfoCallInstruction self, InterpretedFrame frame, ByRefUpdater[] variables)
    {
        int first = frame.StackIndex - self._argumentCount;
        object receiver = self._target.IsStatic ? null : frame.Data[first] ?? throw new NullReferenceException();
        object[] arguments = self.GetArgs(frame, first, self._target.IsStatic ? 0 : 1);
        try
        {
            object result = self._target.Invoke(receiver, ByRefCalls.Flags, null, arguments, null);
            frame.StackIndex = first;
            if (self.ProducedStack != 0)
                frame.Push(result);
            return 1;
        }
        finally
        {
            ByRefCalls.Update(variables, frame, receiver, arguments);
        }
    }
}

[Patch(typeof(ByRefNewInstruction))]
static class ByRefNewPatch
{
    public static int Run(ByRefNewInstruction self, InterpretedFrame frame)
    {
        int first = frame.StackIndex - self._argumentCount;
        object[] arguments = self.GetArgs(frame, first);
        try
        {
            object result = self._constructor.Invoke(ByRefCalls.Flags, null, arguments, null);
            frame.StackIndex = first;
            frame.Push(result);
            return 1;
        }
        finally
        {
            ByRefCalls.Update(self._byrefArgs, frame, null, arguments);
        }
    }
}

/// <summary>The interpreter holds values boxed, so a nullable of any struct needs only to be a type.</summary>
[Patch("System.Dynamic.Utils.TypeUtils")]
static class LiftingPatch
{
    public static Type LiftPrimitiveOrThrow(Type type) => Target::System.Dynamic.Utils.TypeUtils.GetNullableType(type);
}
