using System;
using System.Collections.Generic;
using System.Globalization;
using System.Reflection;

namespace Cilica;

/// <summary>The parameters of a method that an array has without metadata: some integers, and perhaps an element.</summary>
sealed unsafe class ArraySignature(RuntimeType type, int integers, bool takesElement)
{
    sealed class Parameter(MemberInfo member, int position, Type type) : ParameterInfo
    {
        public override MemberInfo Member => member;
        public override int Position => position;
        public override Type ParameterType => type;
    }

    public const CallingConventions Convention = CallingConventions.Standard | CallingConventions.HasThis;
    public const int Token = 0x0600_0000;

    public readonly RuntimeType Type = type;
    public readonly int Integers = integers;

    public static ParameterInfo Result(MethodInfo method) => new Parameter(method, -1, method.ReturnType);
    public static object[] NoAttributes(Type type) => AttributeQuery.Of(default(Rows<nint>), type).Create();

    public ParameterInfo[] Parameters(MemberInfo member)
    {
        var parameters = new ParameterInfo[Integers + (takesElement ? 1 : 0)];
        for (int i = 0; i < parameters.Length; i++)
            parameters[i] = new Parameter(member, i, i < Integers ? typeof(int) : Type.GetElementType());
        return parameters;
    }

    public int[] ReadIntegers(object[] arguments, BindingFlags flags, Binder binder, CultureInfo culture)
    {
        if ((arguments?.Length ?? 0) != Integers + (takesElement ? 1 : 0))
            throw new TargetParameterCountException(SR.Arg_ParmCnt);
        var values = new int[Integers];
        for (int i = 0; i < values.Length; i++)
            values[i] = (int)(Coercion.To(TypeData.From(typeof(int)), arguments[i], flags, binder, culture) ?? 0);
        return values;
    }

    public string Describe(MethodBase method, Type result) =>
        Routine.Brief(result) + " " + method.Name + "(" + string.Join(", ", Array.ConvertAll(Parameters(method), own => Routine.Brief(own.ParameterType))) + ")";
}

/// <summary>It takes lengths, pairs of a lower bound and a length, or the length at each level of a vector of vectors.</summary>
sealed unsafe class ArrayConstructor(ArraySignature signature) : ConstructorInfo
{
    readonly ArraySignature _signature = signature;

    public static List<ConstructorInfo> Of(RuntimeType type)
    {
        int rank = type.GetArrayRank();
        List<ConstructorInfo> all = [new ArrayConstructor(new(type, rank, false))];
        if (!type.IsSZArray)
            all.Add(new ArrayConstructor(new(type, 2 * rank, false)));
        for (Type level = type; level.IsSZArray && (level = level.GetElementType()).IsSZArray;)
            all.Add(new ArrayConstructor(new(type, all.Count + 1, false)));
        return all;
    }

    public override string Name => ".ctor";
    public override Type DeclaringType => _signature.Type;
    public override Type ReflectedType => _signature.Type;
    public override Module Module => _signature.Type.Module;
    public override int MetadataToken => ArraySignature.Token;
    public override CallingConventions CallingConvention => ArraySignature.Convention;
    public override MethodAttributes Attributes => MethodAttributes.Public | MethodAttributes.RTSpecialName;
    public override RuntimeMethodHandle MethodHandle => throw Exceptions.Unsupported("a handle to an array's constructor");
    public override MethodImplAttributes GetMethodImplementationFlags() => MethodImplAttributes.IL;
    public override ParameterInfo[] GetParameters() => _signature.Parameters(this);
    public override object[] GetCustomAttributes(bool inherit) => [];
    public override object[] GetCustomAttributes(Type type, bool inherit) => ArraySignature.NoAttributes(type);
    public override IList<CustomAttributeData> GetCustomAttributesData() => [];
    public override bool IsDefined(Type type, bool inherit) => false;
    public override bool HasSameMetadataDefinitionAs(MemberInfo other) => MemberHandles.NotNull(other) is ArrayConstructor;
    public override bool Equals(object other) => other is ArrayConstructor own && own.DeclaringType == DeclaringType && own._signature.Integers == _signature.Integers;
    public override int GetHashCode() => DeclaringType.GetHashCode();
    public override string ToString() => _signature.Describe(this, typeof(void));

    public override object Invoke(BindingFlags flags, Binder binder, object[] arguments, CultureInfo culture) =>
        Create(_signature.Type, _signature.ReadIntegers(arguments, flags, binder, culture));

    static Array Create(RuntimeType type, Span<int> integers)
    {
        TypeData* data = Allocation.Checked(TypeData.From(type));
        fixed (int* first = integers)
            if (!type.IsSZArray)
                return (Array)Heap.AllocateGrid(data, first, integers.Length);
        var vector = (Array)Heap.AllocateArray(data, integers[0]);
        for (int i = 0; integers.Length > 1 && i < integers[0]; i++)
            vector.SetValue(Create((RuntimeType)type.GetElementType(), integers[1..]), i);
        return vector;
    }

    public override object Invoke(object target, BindingFlags flags, Binder binder, object[] arguments, CultureInfo culture) =>
        throw Exceptions.Unsupported("running an array's constructor on an array that exists");
}

/// <summary>An array's <c>Get</c>, <c>Set</c> or <c>Address</c>, by which expression trees index it.</summary>
sealed unsafe class ArrayAccessor(RuntimeType type, string name) : MethodInfo
{
    readonly ArraySignature _signature = new(type, type.GetArrayRank(), takesElement: name == "Set");

    public static MethodInfo[] Of(RuntimeType type) => [new ArrayAccessor(type, "Get"), new ArrayAccessor(type, "Set"), new ArrayAccessor(type, "Address")];

    public override string Name => name;
    public override Type DeclaringType => _signature.Type;
    public override Type ReflectedType => _signature.Type;
    public override Module Module => _signature.Type.Module;
    public override int MetadataToken => ArraySignature.Token;
    public override CallingConventions CallingConvention => ArraySignature.Convention;
    public override MethodAttributes Attributes => MethodAttributes.Public;
    public override RuntimeMethodHandle MethodHandle => throw Exceptions.Unsupported("a handle to an array's method");
    public override MethodImplAttributes GetMethodImplementationFlags() => MethodImplAttributes.IL;
    public override MethodInfo GetBaseDefinition() => this;
    public override Type[] GetGenericArguments() => [];
    public override ParameterInfo[] GetParameters() => _signature.Parameters(this);
    public override ParameterInfo ReturnParameter => ArraySignature.Result(this);
    public override ICustomAttributeProvider ReturnTypeCustomAttributes => ReturnParameter;
    public override object[] GetCustomAttributes(bool inherit) => [];
    public override object[] GetCustomAttributes(Type type, bool inherit) => ArraySignature.NoAttributes(type);
    public override IList<CustomAttributeData> GetCustomAttributesData() => [];
    public override bool IsDefined(Type type, bool inherit) => false;
    public override bool HasSameMetadataDefinitionAs(MemberInfo other) => MemberHandles.NotNull(other) is ArrayAccessor;
    public override string ToString() => _signature.Describe(this, ReturnType);

    public override Type ReturnType =>
        name == "Set" ? typeof(void) : name == "Get" ? DeclaringType.GetElementType() : TypeData.ToType(Metadata.ByRefTo(TypeData.From(DeclaringType)));

    public override object Invoke(object target, BindingFlags flags, Binder binder, object[] arguments, CultureInfo culture)
    {
        if (!DeclaringType.IsInstanceOfType(target))
            throw new TargetException(target is null ? SR.RFLCT_Targ_StatMethReqTarg : SR.Format(SR.RFLCT_Targ_ITargMismatch_WithType, DeclaringType, target.GetType()));
        int[] indices = _signature.ReadIntegers(arguments, flags, binder, culture);
        object value = name == "Set" ? Coercion.To(TypeData.From(DeclaringType)->Related, arguments[^1], flags, binder, culture) : null;
        try
        {
            if (name != "Set")
                return ((Array)target).GetValue(indices);
            ((Array)target).SetValue(value, indices);
            return null;
        }
        catch (Exception cause) when ((flags & BindingFlags.DoNotWrapExceptions) == 0)
        {
            throw new TargetInvocationException(cause);
        }
    }
}
