using System;
using System.Collections.Generic;
using System.Globalization;
using System.Reflection;

namespace Cilica;

sealed unsafe class CompiledMethod(Routine routine) : MethodInfo
{
    public readonly Routine Routine = routine;
    Type _returnType;
    ParameterInfo _returnParameter;

    /// <summary>The instantiations of a generic method that have been asked for, so that each is prepared once.</summary>
    List<CompiledMethod> _instances;

    public override string Name => Routine.Name;
    public override Type DeclaringType => TypeData.ToType(Routine.Owner);
    public override Type ReflectedType => TypeData.ToType(Routine.Reflected);
    public override Module Module => DeclaringType.Module;
    public override int MetadataToken => Routine.Data->Token;
    public override MethodAttributes Attributes => Routine.Flags;
    public override CallingConventions CallingConvention => Routine.Convention;
    public override RuntimeMethodHandle MethodHandle => MemberHandles.Wrap(Routine.Reflected == Routine.Owner ? this : Like(AsDeclared));
    public override bool IsCollectible => false;
    public override bool IsSecurityCritical => true;
    public override bool IsSecuritySafeCritical => false;
    public override bool IsSecurityTransparent => false;
    public override MethodImplAttributes GetMethodImplementationFlags() => Routine.ImplementationFlags;
    public override MethodBody GetMethodBody() => Routine.Body;

    public override Type ReturnType => _returnType ??= Routine.TypeAt(-1);
    public override ParameterInfo ReturnParameter => _returnParameter ??= new CompiledParameter(Routine, this, -1);
    public override ICustomAttributeProvider ReturnTypeCustomAttributes => ReturnParameter;
    public override ParameterInfo[] GetParameters() => Routine.CopyParameters(this);
    public override ReadOnlySpan<ParameterInfo> GetParametersAsSpan() => Routine.Parameters(this);

    public override bool IsGenericMethod => Routine.Data->GenericParameters.Count > 0;
    public override bool IsGenericMethodDefinition => IsGenericMethod && Routine.Arguments == null;
    public override bool ContainsGenericParameters => Routine.IsOpen;
    public override Type[] GetGenericArguments() => Routine.GenericArguments;

    /// <summary>Without type arguments, and as seen from its own type.</summary>
    CompiledMethod AsDeclared => TypeMembers.Of(Routine.Owner).Method(Routine.Owner, Routine.Data);

    public override MethodInfo GetGenericMethodDefinition() => IsGenericMethod ? AsDeclared : throw new InvalidOperationException();

    public override MethodInfo MakeGenericMethod(params Type[] arguments)
    {
        Uses.GenericMethods();
        ArgumentNullException.ThrowIfNull(arguments, "methodInstantiation");
        if (!IsGenericMethodDefinition)
            throw new InvalidOperationException(SR.Format(SR.Arg_NotGenericMethodDefinition, this));
        foreach (Type argument in arguments)
            Constraints.Argument(argument);
        Type[] parameters = Routine.GenericArguments;
        if (arguments.Length != parameters.Length)
            throw new ArgumentException(SR.Format(SR.Argument_NotEnoughGenArguments, arguments.Length, parameters.Length));
        Constraints.Check(this, parameters, arguments, Routine.Owner, arguments);
        return Instantiate((Type[])arguments.Clone());
    }

    public CompiledMethod Instantiate(Type[] arguments)
    {
        const int MostRemembered = 64;
        var routine = new Routine(Routine.Data, Routine.Owner, Routine.Reflected, arguments);
        foreach (CompiledMethod known in _instances ??= [])
            if (known.Routine.IsSame(routine))
                return known;
        var method = new CompiledMethod(routine);
        if (_instances.Count < MostRemembered)
            _instances.Add(method);
        return method;
    }

    /// <summary>Whether it takes the slot of a base's method, if there is one with its signature.</summary>
    public bool Overrides => (Attributes & (MethodAttributes.Virtual | MethodAttributes.NewSlot | MethodAttributes.Static)) == MethodAttributes.Virtual;

    /// <summary>The method that this one overrides, or null.</summary>
    public CompiledMethod Overridden
    {
        get
        {
            for (TypeData* owner = TypeMembers.Base(Routine.Owner); owner != null && Overrides; owner = TypeMembers.Base(owner))
            {
                Rows<MethodData> rows = TypeMembers.Declared(owner).Methods;
                for (int i = 0; i < rows.Count; i++)
                    if ((rows[i]->Flags & (int)MethodAttributes.Virtual) != 0 && TypeMembers.Of(owner).Method(owner, rows[i]) is var own && Routine.HasSignatureOf(own))
                        return own;
            }
            return null;
        }
    }

    public override MethodInfo GetBaseDefinition() =>
        Overridden?.GetBaseDefinition() ?? (IsVirtual && !IsStatic ? AsDeclared : this);

    /// <summary>What a virtual call to this method runs on an instance of <paramref name="type"/>.</summary>
    public CompiledMethod ImplementationOn(Type type)
    {
        Uses.Methods();
        if (!IsVirtual)
            return this;
        bool isInterface = Routine.Owner->IsInterface;
        for (TypeData* owner = TypeData.From(type); owner != null; owner = TypeMembers.Base(owner))
        {
            CompiledMethod match = null;
            Rows<MethodData> rows = TypeMembers.Declared(owner).Methods;
            for (int i = 0; i < rows.Count; i++)
            {
                if (TypeMembers.IsConstructor(rows[i]))
                    continue;
                CompiledMethod own = TypeMembers.Of(type).Method(owner, rows[i]);
                if (isInterface && IsImplementedBy(own))
                    return Like(own);
                if ((IsStatic ? own.IsStatic : own.IsVirtual) && Routine.HasSignatureOf(own) && (isInterface ? own.IsPublic : own.GetBaseDefinition() == GetBaseDefinition()))
                    match = own;
            }
            if (match is not null)
                return Like(match);
        }
        return isInterface ? Like(DefaultOn(type)) : this;
    }

    CompiledMethod Like(CompiledMethod definition) => Routine.Arguments == null ? definition : definition?.Instantiate(Routine.Arguments);

    /// <summary>An explicit implementation is known by its name, which ends with that of the interface's method.</summary>
    bool IsImplementedBy(CompiledMethod other) =>
        other.Name.EndsWith("." + Name, StringComparison.Ordinal) && other.Name.Contains(DeclaringType.Name.Split('`')[0]) && Routine.HasTypesOf(other.Routine);

    /// <summary>The most specific default implementation, or null if there is none or there are several.</summary>
    CompiledMethod DefaultOn(Type type)
    {
        List<CompiledMethod> found = [AsDeclared];
        foreach (Type other in type.GetInterfaces())
            if (other != DeclaringType && DeclaringType.IsAssignableFrom(other))
                found.AddRange(Array.FindAll(TypeMembers.Of(other).Methods, own => IsImplementedBy(own) || own.IsFinal && Routine.HasSignatureOf(own)));
        List<CompiledMethod> specific = found.FindAll(own => !found.Exists(other => (object)other != own && own.DeclaringType.IsAssignableFrom(other.DeclaringType)));
        return specific is [{ IsAbstract: false } only] ? only : null;
    }

    public override object Invoke(object target, BindingFlags flags, Binder binder, object[] arguments, CultureInfo culture)
    {
        Uses.Invoke();
        if (Routine.Call == null && target is Delegate { _methodPtr: 0 } uncompiled && Routine.Owner == TypeData.Of(target))
            return DelegateBinding.CallUncompiled(uncompiled, arguments, flags);
        return Call.Of(Routine).Run(this, target, arguments, flags, binder, culture);
    }

    public override Delegate CreateDelegate(Type type) => Delegate.CreateDelegate(DelegateBinding.Checked(type, "delegateType"), this);
    public override Delegate CreateDelegate(Type type, object target) => Delegate.CreateDelegate(DelegateBinding.Checked(type, "delegateType"), target, this);

    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);
    public override object[] GetCustomAttributes(Type type, bool inherit) => AttributeQuery.Of(this, type, inherit).Create();
    public override bool IsDefined(Type type, bool inherit) => AttributeQuery.Of(this, type, inherit).Any;
    public override IList<CustomAttributeData> GetCustomAttributesData() => CompiledAttributeData.List(Routine.Data->Attributes);

    public override bool HasSameMetadataDefinitionAs(MemberInfo other) => MemberHandles.NotNull(other) is CompiledMethod method && method.Routine.Data == Routine.Data;
    public override bool Equals(object other) => other is CompiledMethod method && Routine.IsSame(method.Routine);
    public override int GetHashCode() => Routine.Hash;
    public override string ToString() => Routine.ToString();
}

sealed unsafe class CompiledConstructor(Routine routine) : ConstructorInfo
{
    public readonly Routine Routine = routine;

    public override string Name => Routine.Name;
    public override Type DeclaringType => TypeData.ToType(Routine.Owner);
    public override Type ReflectedType => DeclaringType;
    public override Module Module => DeclaringType.Module;
    public override int MetadataToken => Routine.Data->Token;
    public override MethodAttributes Attributes => Routine.Flags;
    public override CallingConventions CallingConvention => Routine.Convention;
    public override RuntimeMethodHandle MethodHandle => MemberHandles.Wrap(this);
    public override bool ContainsGenericParameters => Routine.IsOpen;
    public override bool IsCollectible => false;
    public override bool IsSecurityCritical => true;
    public override bool IsSecuritySafeCritical => false;
    public override bool IsSecurityTransparent => false;
    public override MethodImplAttributes GetMethodImplementationFlags() => Routine.ImplementationFlags;
    public override MethodBody GetMethodBody() => Routine.Body;
    public override ParameterInfo[] GetParameters() => Routine.CopyParameters(this);
    public override ReadOnlySpan<ParameterInfo> GetParametersAsSpan() => Routine.Parameters(this);

    public override object Invoke(BindingFlags flags, Binder binder, object[] arguments, CultureInfo culture)
    {
        object[] widened = Call.Widened(arguments);
        return Call.Returning(Create(widened, flags, binder, culture), widened, arguments);
    }

    public object Create(Span<object> arguments, BindingFlags flags, Binder binder, CultureInfo culture)
    {
        Uses.Construct();
        if (Routine.IsStatic || Routine.Call == null && (DeclaringType.IsAbstract || Routine.IsOpen))
            throw new MemberAccessException(
                Routine.IsStatic ? SR.Acc_NotClassInit : SR.Format(Routine.IsOpen ? SR.Acc_CreateGenericEx : SR.Acc_CreateAbstEx, DeclaringType));
        if (Routine.Call == null && Routine.Owner->IsDelegate && arguments is [var target, nint pointer])
            return pointer == 0 ? throw new TargetInvocationException(new ArgumentNullException("method"))
                : MethodHandlePatch.NewDelegate != null ? MethodHandlePatch.NewDelegate(Routine.Owner, target, pointer)
                : throw Exceptions.Unsupported("making a delegate by reflection from a pointer that no method's handle gave");
        return Call.Of(Routine).Construct(this, arguments, flags, binder, culture);
    }

    /// <summary>Runs the constructor on an object that exists, or runs a static constructor if it has not started.</summary>
    public override object Invoke(object target, BindingFlags flags, Binder binder, object[] arguments, CultureInfo culture)
    {
        Uses.Construct();
        Uses.Initializers();
        return Call.Of(Routine).Run(this, target, arguments, flags, binder, culture);
    }

    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);
    public override object[] GetCustomAttributes(Type type, bool inherit) => AttributeQuery.Of(Routine.Data->Attributes, type).Create();
    public override bool IsDefined(Type type, bool inherit) => AttributeQuery.Of(Routine.Data->Attributes, type).Any;
    public override IList<CustomAttributeData> GetCustomAttributesData() => CompiledAttributeData.List(Routine.Data->Attributes);

    public override bool HasSameMetadataDefinitionAs(MemberInfo other) => MemberHandles.NotNull(other) is CompiledConstructor own && own.Routine.Data == Routine.Data;
    public override string ToString() => Routine.ToString();
}

sealed unsafe class CompiledParameter(Routine routine, MemberInfo member, int position) : ParameterInfo
{
    ParameterExtras Extras => routine.Parameter(position)->Extras is var extras && extras != null ? *extras : default;

    public override MemberInfo Member => member;
    public override int Position => position;
    public override string Name => NameImpl ??= routine.Parameter(position)->Name is var name && name != null ? Utf8Text.Decode(name) : null;
    public override Type ParameterType => ClassImpl ??= routine.TypeAt(position);
    public override ParameterAttributes Attributes => Extras.Flags;
    public override Type[] GetRequiredCustomModifiers() => Modifiers.Of(routine, position, areRequired: true);
    public override Type[] GetOptionalCustomModifiers() => Modifiers.Of(routine, position, areRequired: false);
    public override bool HasDefaultValue => Extras.Constant != null;
    public override object RawDefaultValue => HasDefaultValue ? Constants.Read(Extras.Constant) : IsOptional ? Missing.Value : DBNull.Value;

    public override object DefaultValue =>
        RawDefaultValue is var value && HasDefaultValue && value is not null && ParameterType.IsEnum ? Constants.AsEnum(ParameterType, value) : value;

    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);
    public override object[] GetCustomAttributes(Type type, bool inherit) => AttributeQuery.Of(Extras.Attributes, type).Create();
    public override bool IsDefined(Type type, bool inherit) => AttributeQuery.Of(Extras.Attributes, type).Any;
    public override IList<CustomAttributeData> GetCustomAttributesData() => CompiledAttributeData.List(Extras.Attributes);
}

static unsafe class Constants
{
    public static object Read(ValueData* value) =>
        value->Type->IsValueType ? Allocation.Box(value->Type, ref *(byte*)value->Payload) : value->ToObject();

    public static object AsEnum(Type type, object value) =>
        Allocation.Box(TypeData.From(type), ref System.Runtime.CompilerServices.RuntimeHelpers.GetRawData(value));
}
