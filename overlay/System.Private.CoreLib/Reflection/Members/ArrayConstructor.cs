using System;
using System.Globalization;
using System.Reflection;

namespace Cilica;

/// <summary>The constructor that takes an array's lengths, which has no metadata.</summary>
sealed unsafe class ArrayConstructor(RuntimeType type) : ConstructorInfo
{
    sealed class Length(MemberInfo member, int position) : ParameterInfo
    {
        public override MemberInfo Member => member;
        public override int Position => position;
        public override Type ParameterType => typeof(int);
    }

    public override string Name => ".ctor";
    public override Type DeclaringType => type;
    public override Type ReflectedType => type;
    public override MethodAttributes Attributes => MethodAttributes.Public | MethodAttributes.RTSpecialName;
    public override RuntimeMethodHandle MethodHandle => throw Exceptions.Unsupported("a handle to an array's constructor");
    public override MethodImplAttributes GetMethodImplementationFlags() => MethodImplAttributes.Runtime;
    public override object[] GetCustomAttributes(bool inherit) => [];
    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => AttributeQuery.Of(default(Rows<nint>), attributeType).Create();
    public override bool IsDefined(Type attributeType, bool inherit) => false;
    public override bool Equals(object other) => other is ArrayConstructor own && (object)own.DeclaringType == type;
    public override int GetHashCode() => type.GetHashCode();

    public override ParameterInfo[] GetParameters()
    {
        var parameters = new ParameterInfo[type.GetArrayRank()];
        for (int i = 0; i < parameters.Length; i++)
            parameters[i] = new Length(this, i);
        return parameters;
    }

    public override object Invoke(BindingFlags flags, Binder binder, object[] arguments, CultureInfo culture)
    {
        int rank = type.GetArrayRank();
        if (arguments?.Length != rank)
            throw new TargetParameterCountException(SR.Arg_ParmCnt);
        int* lengths = stackalloc int[rank];
        for (int i = 0; i < rank; i++)
            Allocation.Unbox(TypeData.From(typeof(int)), Coercion.To(TypeData.From(typeof(int)), arguments[i], flags, binder, culture), ref *(byte*)(lengths + i));
        Allocation.Checked(TypeData.From(type));
        return Array.InternalCreateFromArrayType(type, rank, lengths, null);
    }

    public override object Invoke(object target, BindingFlags flags, Binder binder, object[] arguments, CultureInfo culture) =>
        throw Exceptions.Unsupported("running an array's constructor on an array that exists");
}
