using System;
using System.Reflection;

namespace Cilica;

/// <summary>Every lookup of a method can meet a signature type, but only a program that makes one needs the loader for it.</summary>
[Patch(typeof(SignatureType))]
static unsafe class SignatureTypePatch
{
    internal static delegate*<SignatureType, MethodInfo, Type> Resolve;

    [Named(".ctor")]
    public static void Construct(SignatureType self) => Resolve = &Against;

    static Type Against(SignatureType type, MethodInfo method) => type.TryResolve(method.GetGenericArguments());
}

[Patch(typeof(SignatureTypeExtensions))]
static unsafe class SignatureResolutionPatch
{
    public static Type TryResolveAgainstGenericMethod(SignatureType type, MethodInfo method) => SignatureTypePatch.Resolve(type, method);
}
