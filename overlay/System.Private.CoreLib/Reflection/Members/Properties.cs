using System;
using System.Collections.Generic;
using System.Globalization;
using System.Reflection;

namespace Cilica;

/// <summary>The two methods of a property or an event. One that is private to a base is null.</summary>
sealed unsafe class Accessors(AccessorsData* data, TypeData* owner, TypeData* reflected)
{
    public readonly AccessorsData* Data = data;
    public readonly TypeData* Owner = owner;
    public readonly TypeData* Reflected = reflected;
    public readonly string Name = Utf8Text.Decode(data->Name);
    public readonly CompiledMethod First = Find(data->First, owner, reflected), Second = Find(data->Second, owner, reflected);

    public CompiledMethod Any => First ?? Second;
    public bool IsPublic => First is { IsPublic: true } || Second is { IsPublic: true };

    static CompiledMethod Find(int token, TypeData* owner, TypeData* reflected)
    {
        MethodData* data = TypeMembers.MethodWithToken(owner, token);
        CompiledMethod method = data == null ? null : TypeMembers.Of(reflected).Method(owner, data);
        return method is { IsPrivate: true } && owner != reflected ? null : method;
    }

    public static MethodInfo Visible(CompiledMethod method, bool nonPublic) => nonPublic || method is { IsPublic: true } ? method : null;
}

sealed unsafe class CompiledProperty(Accessors accessors) : PropertyInfo
{
    public readonly Accessors Accessors = accessors;
    Type _type;

    int IndexCount => Accessors.Any.Routine.ParameterCount - (Accessors.First is null ? 1 : 0);
    int TypePosition => Accessors.First is null ? IndexCount : -1;

    public override string Name => Accessors.Name;
    public override Type DeclaringType => TypeData.ToType(Accessors.Owner);
    public override Type ReflectedType => TypeData.ToType(Accessors.Reflected);
    public override Module Module => DeclaringType.Module;
    public override int MetadataToken => Accessors.Data->Token;
    public override bool IsCollectible => false;
    public override PropertyAttributes Attributes => PropertyAttributes.None;
    public override Type PropertyType => _type ??= Accessors.Any.Routine.TypeAt(TypePosition);
    public override Type[] GetRequiredCustomModifiers() => Modifiers.Of(Accessors.Any.Routine, TypePosition, areRequired: true);
    public override Type[] GetOptionalCustomModifiers() => Modifiers.Of(Accessors.Any.Routine, TypePosition, areRequired: false);
    public override object GetConstantValue() => throw new InvalidOperationException(SR.Arg_EnumLitValueNotFound);
    public override object GetRawConstantValue() => GetConstantValue();
    public override bool CanRead => Accessors.First is not null;
    public override bool CanWrite => Accessors.Second is not null;
    public override MethodInfo GetGetMethod(bool nonPublic) => Accessors.Visible(Accessors.First, nonPublic);
    public override MethodInfo GetSetMethod(bool nonPublic) => Accessors.Visible(Accessors.Second, nonPublic);

    public override MethodInfo[] GetAccessors(bool nonPublic) =>
        Array.FindAll([GetGetMethod(nonPublic), GetSetMethod(nonPublic)], method => method is not null);

    public override ParameterInfo[] GetIndexParameters()
    {
        var parameters = new ParameterInfo[IndexCount];
        for (int i = 0; i < parameters.Length; i++)
            parameters[i] = new CompiledParameter(Accessors.Any.Routine, this, i);
        return parameters;
    }

    public bool Hides(CompiledProperty inherited)
    {
        if (Name != inherited.Name || PropertyType != inherited.PropertyType || IndexCount != inherited.IndexCount || Accessors.Any.IsStatic != inherited.Accessors.Any.IsStatic)
            return false;
        for (int i = 0; i < IndexCount; i++)
            if (Accessors.Any.Routine.TypeAt(i) != inherited.Accessors.Any.Routine.TypeAt(i))
                return false;
        return true;
    }

    public override object GetValue(object target, BindingFlags flags, Binder binder, object[] index, CultureInfo culture) =>
        (Accessors.First ?? throw new ArgumentException(SR.Arg_GetMethNotFnd)).Invoke(target, flags, binder, index, culture);

    public override void SetValue(object target, object value, BindingFlags flags, Binder binder, object[] index, CultureInfo culture)
    {
        Uses.Invoke();
        CompiledMethod setter = Accessors.Second ?? throw new ArgumentException(SR.Arg_SetMethNotFnd);
        Span<object> arguments = index is null ? new Span<object>(ref value) : (object[])[.. index, value];
        Call.Of(setter.Routine).Run(setter, target, arguments, flags, binder, culture);
    }

    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);
    public override object[] GetCustomAttributes(Type type, bool inherit) => AttributeQuery.Of(Accessors.Data->Attributes, type).Create();
    public override bool IsDefined(Type type, bool inherit) => AttributeQuery.Of(Accessors.Data->Attributes, type).Any;
    public override IList<CustomAttributeData> GetCustomAttributesData() => CompiledAttributeData.List(Accessors.Data->Attributes);

    public override bool HasSameMetadataDefinitionAs(MemberInfo other) => MemberHandles.NotNull(other) is CompiledProperty own && own.Accessors.Data == Accessors.Data;

    public override string ToString() =>
        Routine.Brief(PropertyType) + " " + Name + (IndexCount == 0 ? "" : " [" + Accessors.Any.Routine.ParameterList(IndexCount) + "]");
}

sealed unsafe class CompiledEvent(Accessors accessors) : EventInfo
{
    public readonly Accessors Accessors = accessors;

    public override string Name => Accessors.Name;
    public override Type DeclaringType => TypeData.ToType(Accessors.Owner);
    public override Type ReflectedType => TypeData.ToType(Accessors.Reflected);
    public override Module Module => DeclaringType.Module;
    public override int MetadataToken => Accessors.Data->Token;
    public override bool IsCollectible => false;
    public override EventAttributes Attributes => EventAttributes.None;
    public override MethodInfo GetAddMethod(bool nonPublic) => Accessors.Visible(Accessors.First, nonPublic);
    public override MethodInfo GetRemoveMethod(bool nonPublic) => Accessors.Visible(Accessors.Second, nonPublic);
    public override MethodInfo GetRaiseMethod(bool nonPublic) => null;
    public override MethodInfo[] GetOtherMethods(bool nonPublic) => [];

    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);
    public override object[] GetCustomAttributes(Type type, bool inherit) => AttributeQuery.Of(Accessors.Data->Attributes, type).Create();
    public override bool IsDefined(Type type, bool inherit) => AttributeQuery.Of(Accessors.Data->Attributes, type).Any;
    public override IList<CustomAttributeData> GetCustomAttributesData() => CompiledAttributeData.List(Accessors.Data->Attributes);

    public override bool HasSameMetadataDefinitionAs(MemberInfo other) => MemberHandles.NotNull(other) is CompiledEvent own && own.Accessors.Data == Accessors.Data;
    public override string ToString() => Routine.Brief(Accessors.Any.Routine.TypeAt(0)) + " " + Name;
}
