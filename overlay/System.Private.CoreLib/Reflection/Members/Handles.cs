using System;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Cilica;

/// <summary>A handle holds its member, in the field where CoreCLR's holds an interface of its own.</summary>
static unsafe class MemberHandles
{
    public const BindingFlags Declared =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    sealed class Holder(MemberInfo member) : IRuntimeMethodInfo, IRuntimeFieldInfo
    {
        public readonly MemberInfo Member = member;

        RuntimeMethodHandleInternal IRuntimeMethodInfo.Value => new(Identity(Member));
        RuntimeFieldHandleInternal IRuntimeFieldInfo.Value => new(Identity(Member));

        static nint Identity(MemberInfo member) => member switch
        {
            CompiledMethod method => (nint)method.Routine.Data,
            CompiledConstructor constructor => (nint)constructor.Routine.Data,
            _ => (nint)((CompiledField)member).Data,
        };
    }

    public static MemberInfo NotNull(MemberInfo other) => other ?? throw new ArgumentNullException(nameof(other));

    public static RuntimeMethodHandle Wrap(MethodBase method) => new(new Holder(method));
    public static RuntimeFieldHandle Wrap(FieldInfo field) => new(new Holder(field));

    public static MemberInfo Unwrap(object holder) => (holder as Holder)?.Member ?? throw new ArgumentException(SR.Argument_InvalidHandle);

    public static MethodBase MethodOf(TypeData* owner, int token)
    {
        Uses.Methods();
        MethodData* data = TypeMembers.MethodWithToken(owner, token);
        return TypeMembers.IsConstructor(data) ? TypeMembers.Of(owner).Constructor(data) : TypeMembers.Of(owner).Method(owner, data);
    }

    /// <summary><c>ldtoken</c> of a method.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static RuntimeMethodHandle Method(TypeData* owner, int token, TypeData** arguments)
    {
        MethodBase method = MethodOf(owner, token);
        if (arguments == null || method is not CompiledMethod generic)
            return Wrap(method);
        var types = new Type[generic.Routine.Data->GenericParameters.Count];
        for (int i = 0; i < types.Length; i++)
            types[i] = TypeData.ToType(arguments[i]);
        return Wrap(generic.Instantiate(types));
    }

    /// <summary><c>ldtoken</c> of a field.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static RuntimeFieldHandle Field(TypeData* owner, int token) =>
        Wrap(Array.Find(TypeMembers.Of(owner).Fields, field => field.MetadataToken == token));

    /// <summary><c>MethodBase.GetCurrentMethod</c>, which gives a method without its type arguments.</summary>
    public static MethodBase Definition(RuntimeMethodHandle handle)
    {
        MemberInfo method = Unwrap(handle.m_value);
        Type owner = method.DeclaringType.IsGenericType ? method.DeclaringType.GetGenericTypeDefinition() : method.DeclaringType;
        return MethodOf(TypeData.From(owner), method.MetadataToken);
    }
}

[Patch(typeof(MethodBase))]
static class MethodBasePatch
{
    public static MethodBase GetMethodFromHandle(RuntimeMethodHandle handle) => (MethodBase)MemberHandles.Unwrap(handle.m_value);
    public static MethodBase GetMethodFromHandle(RuntimeMethodHandle handle, RuntimeTypeHandle owner) => GetMethodFromHandle(handle);
}

[Patch(typeof(FieldInfo))]
static class FieldInfoPatch
{
    public static FieldInfo GetFieldFromHandle(RuntimeFieldHandle handle) => (FieldInfo)MemberHandles.Unwrap(handle.m_ptr);
    public static FieldInfo GetFieldFromHandle(RuntimeFieldHandle handle, RuntimeTypeHandle owner) => GetFieldFromHandle(handle);
}

[Patch(typeof(RuntimeMethodHandle))]
static unsafe class MethodHandlePatch
{
    /// <summary>A delegate's constructor, which has no code. Only a program that has a pointer to give it needs it.</summary>
    internal static delegate*<TypeData*, object, nint, object> NewDelegate;

    static object Construct(TypeData* type, object target, nint pointer) =>
        DelegateBinding.New(type, target is null ? DelegateStub.Forward : DelegateStub.ForwardBound, pointer, target);

    public static nint GetFunctionPointer(ref RuntimeMethodHandle self)
    {
        Uses.Invoke();
        NewDelegate = &Construct;
        return Call.Of(MemberHandles.Unwrap(self.m_value) is CompiledMethod method ? method.Routine : ((CompiledConstructor)MemberHandles.Unwrap(self.m_value)).Routine).Target;
    }
}
