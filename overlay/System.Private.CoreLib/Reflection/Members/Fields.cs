using System;
using System.Collections.Generic;
using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Cilica;

sealed unsafe class CompiledField(FieldData* data, TypeData* owner, TypeData* reflected) : FieldInfo
{
    public readonly FieldData* Data = data;
    string _name;
    RuntimeType _type;

    /// <summary>An offset, or the function that gives a static field's address; -1 until it is needed.</summary>
    nint _target = -1;

    public override string Name => _name ??= Utf8Text.Decode(Data->Name);
    public override Type DeclaringType => TypeData.ToType(owner);
    public override Type ReflectedType => TypeData.ToType(reflected);
    public override Module Module => DeclaringType.Module;
    public override int MetadataToken => Data->Token;
    public override bool IsCollectible => false;
    public override FieldAttributes Attributes => Data->Flags;
    public override Type FieldType => _type ??= Data->Type.Resolve(owner);
    public override Type[] GetRequiredCustomModifiers() => Modifiers.Of(owner, Data->Token, -1, areRequired: true);
    public override Type[] GetOptionalCustomModifiers() => Modifiers.Of(owner, Data->Token, -1, areRequired: false);
    public override RuntimeFieldHandle FieldHandle =>
        MemberHandles.Wrap(owner == reflected ? this : Array.Find(TypeMembers.Of(owner).Fields, own => own.Data == Data));

    public override object GetRawConstantValue() => Data->Constant != null && IsLiteral ? Constants.Read(Data->Constant) : throw new InvalidOperationException();

    public override object GetValue(object target)
    {
        if (IsLiteral)
            return FieldType.IsEnum ? Allocation.Box(TypeData.From(FieldType), ref *(byte*)Data->Constant->Payload) : GetRawConstantValue();
        return Allocation.Box(TypeData.From(FieldType), ref Variable(target));
    }

    public override void SetValue(object target, object value, BindingFlags flags, Binder binder, CultureInfo culture)
    {
        if (IsLiteral)
            throw new FieldAccessException(SR.Acc_ReadOnly);
        ref byte variable = ref Variable(target);
        if (IsStatic && IsInitOnly)
            throw new FieldAccessException(Messages.Format("Cannot set initonly static field '{0}' after type '{1}' is initialized.", Name, DeclaringType));
        TypeData* type = TypeData.From(FieldType);
        Allocation.Unbox(type, Coercion.To(type, value, flags, binder, culture), ref variable);
    }

    public override object GetValueDirect(TypedReference holder) =>
        IsInPlace(holder) ? Allocation.Box(TypeData.From(FieldType), ref Unsafe.Add(ref holder._value, Target)) : GetValue(TypedReference.ToObject(holder));

    public override void SetValueDirect(TypedReference holder, object value)
    {
        TypeData* type = TypeData.From(FieldType);
        if (IsInPlace(holder))
            Allocation.Unbox(type, Coercion.To(type, value, 0, null, null), ref Unsafe.Add(ref holder._value, Target));
        else
            SetValue(TypedReference.ToObject(holder), value);
    }

    bool IsInPlace(TypedReference holder) => !IsStatic && owner->IsValueType && __reftype(holder) == DeclaringType;

    nint Target
    {
        get
        {
            Uses.FieldValues();
            if (_target == -1)
                Prepare();
            return _target;
        }
    }

    ref byte Variable(object target)
    {
        nint place = Target;
        if (IsStatic)
            return ref StaticVariable();
        if (target is null)
            throw new TargetException(SR.RFLCT_Targ_StatFldReqTarg);
        if (!Casts.IsAssignable(TypeData.Of(target), owner))
            throw new ArgumentException(SR.Format(SR.Arg_FieldDeclTarget, Name, DeclaringType, target.GetType()));
        // A class's offsets count its header, and a struct's do not.
        return ref Unsafe.Add(ref target.GetRawData(), owner->IsValueType ? place : place - sizeof(nint));
    }

    ref byte StaticVariable()
    {
        try
        {
            return ref ((delegate*<ref byte>)_target)();
        }
        catch (TypeInitializationException cause)
        {
            throw new TargetInvocationException(cause);
        }
    }

    void Prepare()
    {
        if (owner->IsOpen)
            throw new InvalidOperationException(SR.Arg_UnboundGenField);
        TypeData** leaves = stackalloc TypeData*[OpenForms.MostLeaves];
        EntryData* entry = OpenForms.Find(Data->Entries, owner, null, leaves);
        _target = entry != null ? entry->Target.Close(leaves)
            : throw NotKept.Because("the field " + DeclaringType + "." + Name, NotKept.Pattern(owner) + "::" + Name);
    }

    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);
    public override object[] GetCustomAttributes(Type type, bool inherit) => AttributeQuery.Of(Data->Attributes, type).Create();
    public override bool IsDefined(Type type, bool inherit) => AttributeQuery.Of(Data->Attributes, type).Any;
    public override IList<CustomAttributeData> GetCustomAttributesData() => CompiledAttributeData.List(Data->Attributes);

    public override bool HasSameMetadataDefinitionAs(MemberInfo other) => MemberHandles.NotNull(other) is CompiledField own && own.Data == Data;
    public override string ToString() => Routine.Brief(FieldType) + " " + Name;
}
