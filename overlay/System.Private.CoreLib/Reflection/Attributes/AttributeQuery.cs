using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Cilica;

/// <summary>The attributes of a member that are of some class, and perhaps those that it inherits.</summary>
unsafe struct AttributeQuery
{
    TypeData* _class;
    nint[] _found;
    int _count;

    public readonly bool Any => _count > 0;

    public static AttributeQuery Of(Rows<nint> attributes, Type attributeType)
    {
        Uses.Attributes();
        ArgumentNullException.ThrowIfNull(attributeType);
        if (attributeType.UnderlyingSystemType is not RuntimeType type)
            throw new ArgumentException(SR.Arg_MustBeType, nameof(attributeType));
        var query = new AttributeQuery { _class = TypeData.From(type) };
        query.Add(attributes, isInherited: false);
        return query;
    }

    public static AttributeQuery Of(TypeData* type, Type attributeType, bool inherit)
    {
        AttributeQuery query = Of(Description.Of(type).Attributes, attributeType);
        while (inherit && !type->IsInterface && !type->IsParameter && (type = TypeMembers.Base(type)) != null && type->Parent != null)
            query.Add(Description.Of(type).Attributes, isInherited: true);
        return query;
    }

    public static AttributeQuery Of(CompiledMethod method, Type attributeType, bool inherit)
    {
        AttributeQuery query = Of(method.Routine.Data->Attributes, attributeType);
        while (inherit && (method = method.Overridden) is not null)
            query.Add(method.Routine.Data->Attributes, isInherited: true);
        return query;
    }

    void Add(Rows<nint> attributes, bool isInherited)
    {
        int derived = _count;
        for (int i = 0; i < attributes.Count; i++)
        {
            var data = (AttributeData*)*attributes[i];
            if (!Matches(data->Class) || isInherited && !IsInherited(data->Class, derived))
                continue;
            if (_count == (_found?.Length ?? 0))
                Array.Resize(ref _found, _count * 2 + 2);
            _found[_count++] = (nint)data;
        }
    }

    readonly bool Matches(TypeData* own)
    {
        if (!_class->IsGenericDefinition)
            return Casts.IsAssignable(own, _class);
        while (own != null && own->Info != _class->Info)
            own = own->Parent;
        return own != null;
    }

    /// <summary>By the class's own <c>AttributeUsage</c>, given the attributes that derived members have.</summary>
    readonly bool IsInherited(TypeData* own, int derived)
    {
        AttributeQuery usages = Of(Description.Of(own).Attributes, typeof(AttributeUsageAttribute));
        var usage = usages.Any ? (AttributeUsageAttribute)Create((AttributeData*)usages._found[0]) : null;
        for (int i = 0; i < derived && usage is not { AllowMultiple: true }; i++)
            if (((AttributeData*)_found[i])->Class == own)
                return false;
        return usage is not { Inherited: false };
    }

    /// <summary>New attribute objects, in an array of the class that was asked for.</summary>
    public readonly object[] Create()
    {
        TypeData* element = _class->IsGenericDefinition ? TypeData.From(typeof(Attribute)) : _class->IsReference && !_class->IsOpen ? _class : TypeData.From(typeof(object));
        object[] attributes = Allocation.NewVector(element, _count);
        for (int i = 0; i < _count; i++)
            attributes[i] = Create((AttributeData*)_found[i]);
        return attributes;
    }

    static object Create(AttributeData* data)
    {
        if (data->Constructor == 0)
            throw NotKept.Part("the constructor of", data->Class);
        object attribute = Allocation.New(data->Class);
        Run(data->Invoker, data->Constructor, attribute, data->Arguments[0], data->Arguments.Count);
        for (int i = 0; i < data->Named.Count; i++)
        {
            NamedArgumentData* named = data->Named[i];
            if (named->IsField != 0)
                named->Value.Store(ref Unsafe.Add(ref attribute.GetRawData(), named->Target - sizeof(nint)));
            else if (named->Target != 0)
                Run(named->Invoker, named->Target, attribute, &named->Value, 1);
            else
                throw NotKept.Part("a setter of", data->Class);
        }
        return attribute;
    }

    static void Run(delegate*<nint, nint*, ref byte, void> invoker, nint method, object attribute, ValueData* values, int count)
    {
        nint* addresses = stackalloc nint[count + 1];
        long* cells = stackalloc long[count + 1];
        for (int i = 0; i <= count; i++)
            addresses[i] = (nint)(cells + i);
        *(void**)cells = Intrinsics.AddressOf(attribute);
        for (int i = 0; i < count; i++)
            values[i].Store(ref *(byte*)(cells + 1 + i));
        invoker(method, addresses, ref Unsafe.NullRef<byte>());
        GC.KeepAlive(attribute);
    }
}

[Patch(typeof(RuntimeType))]
static unsafe class TypeAttributesPatch
{
    public static object[] GetCustomAttributes(RuntimeType self, bool inherit) => self.GetCustomAttributes(typeof(object), inherit);
    public static object[] GetCustomAttributes(RuntimeType self, Type type, bool inherit) => AttributeQuery.Of(TypeData.From(self), type, inherit).Create();
    public static bool IsDefined(RuntimeType self, Type type, bool inherit) => AttributeQuery.Of(TypeData.From(self), type, inherit).Any;
    public static IList<CustomAttributeData> GetCustomAttributesData(RuntimeType self) => CompiledAttributeData.List(Description.Of(TypeData.From(self)).Attributes);
}

/// <summary>Where properties, events and parameters inherit their attributes from.</summary>
[Patch(typeof(Attribute))]
static unsafe class AttributeInheritancePatch
{
    public static PropertyInfo GetParentDefinition(PropertyInfo property, Type[] indexTypes) =>
        (property as CompiledProperty)?.Accessors.Any.Overridden is { } parent
            ? Array.Find(TypeMembers.Of(parent.Routine.Owner).Properties, own => (object)own.Accessors.First == parent || (object)own.Accessors.Second == parent)
            : null;

    public static EventInfo GetParentDefinition(EventInfo own) =>
        (own as CompiledEvent)?.Accessors.Any.Overridden is { } parent
            ? Array.Find(TypeMembers.Of(parent.Routine.Owner).Events, other => (object)other.Accessors.Any == parent)
            : null;

    public static ParameterInfo GetParentDefinition(ParameterInfo parameter) =>
        (parameter.Member as CompiledMethod)?.Overridden is not { } parent ? null
        : parameter.Position < 0 ? parent.ReturnParameter
        : parent.GetParametersAsSpan()[parameter.Position];

    public static Attribute[] CreateAttributeArrayHelper(Type element, int length) =>
        Unsafe.As<Attribute[]>(Allocation.NewVector(TypeData.From(element.ContainsGenericParameters ? typeof(Attribute) : element), length));
}
