using System;

namespace Cilica;

/// <summary>How the interpreter turns a lambda into a delegate of its type, without emitting code.</summary>
[Patch("System.Dynamic.Utils.DelegateHelpers")]
static class DelegateHelpersPatch
{
    [Named(".cctor")]
    public static void Initialize() { }

    public static Delegate CreateObjectArrayDelegate(Type type, Func<object[], object> handler) => BoxingDelegates.Create(type, handler);
}
