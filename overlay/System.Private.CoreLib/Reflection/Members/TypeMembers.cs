using System;
using System.Collections.Generic;
using System.Reflection;

namespace Cilica;

/// <summary>The members of one type, inherited ones included. Each kind is read when it is first asked for.</summary>
sealed unsafe class TypeMembers
{
    static AddressMap s_all;

    readonly TypeData* _type;
    CompiledMethod[] _methods;
    CompiledConstructor[] _constructors;
    CompiledField[] _fields;
    CompiledProperty[] _properties;
    CompiledEvent[] _events;

    /// <summary>Methods and constructors by the address of their data.</summary>
    AddressMap _routines;

    public MethodInfo[] ArrayAccessors;

    /// <summary>The constructor without parameters, once <c>Activator</c> has found it.</summary>
    public CompiledConstructor Default;

    /// <summary><c>Activator</c> has found it to be a struct that has no such constructor.</summary>
    public bool StartsAsZero;

    TypeMembers(TypeData* type) => _type = type;

    public static TypeMembers Of(Type type) => Of(TypeData.From(type));

    public static TypeMembers Of(TypeData* type)
    {
        var members = System.Runtime.CompilerServices.Unsafe.As<TypeMembers>(s_all.Find((nuint)type));
        if (members == null)
            s_all.Set((nuint)type, members = new TypeMembers(type));
        return members;
    }

    /// <summary>What a type declares itself.</summary>
    public static MembersData Declared(TypeData* type)
    {
        if (type->Info == null || type->IsParameter)
            return default;
        MembersData* members = Description.Of(type).Members;
        return members != null ? *members : throw NotKept.Part("the members of", type);
    }

    public static TypeData* Base(TypeData* type) => TypeData.From(TypeData.ToType(type).GetBaseType());

    public static MethodData* MethodWithToken(TypeData* owner, int token)
    {
        Rows<MethodData> methods = Declared(owner).Methods;
        for (int i = 0; i < methods.Count; i++)
            if (methods[i]->Token == token)
                return methods[i];
        return null;
    }

    /// <summary>A method of <paramref name="owner"/>, which is this type or an ancestor, as seen from this type.</summary>
    public CompiledMethod Method(TypeData* owner, MethodData* data)
    {
        var method = (CompiledMethod)_routines.Find((nuint)data);
        if (method is null)
            _routines.Set((nuint)data, method = new CompiledMethod(new Routine(data, owner, _type, null)));
        return method;
    }

    public CompiledConstructor Constructor(MethodData* data)
    {
        var constructor = (CompiledConstructor)_routines.Find((nuint)data);
        if (constructor is null)
            _routines.Set((nuint)data, constructor = new CompiledConstructor(new Routine(data, _type, _type, null)));
        return constructor;
    }

    public static bool IsConstructor(MethodData* data) => (data->Flags & (int)MethodAttributes.RTSpecialName) != 0 && *data->Name == '.';

    static bool IsPrivate(int flags) => (flags & 7) == (int)MethodAttributes.Private;

    public CompiledConstructor[] Constructors
    {
        get
        {
            Uses.Constructors();
            if (_constructors != null)
                return _constructors;
            var found = new List<CompiledConstructor>();
            Rows<MethodData> rows = Declared(_type).Methods;
            for (int i = 0; i < rows.Count; i++)
                if (IsConstructor(rows[i]))
                    found.Add(Constructor(rows[i]));
            return _constructors = found.ToArray();
        }
    }

    /// <summary>A base's private methods are left out, and so are those that are overridden.</summary>
    public CompiledMethod[] Methods
    {
        get
        {
            Uses.Methods();
            if (_methods != null)
                return _methods;
            var found = new List<CompiledMethod>();
            var overriding = new List<CompiledMethod>();
            for (TypeData* owner = _type; owner != null; owner = Base(owner))
            {
                Rows<MethodData> rows = Declared(owner).Methods;
                var next = new List<CompiledMethod>();
                for (int i = 0; i < rows.Count; i++)
                {
                    if (IsConstructor(rows[i]))
                        continue;
                    CompiledMethod method = Method(owner, rows[i]);
                    int index = method.IsVirtual ? overriding.FindIndex(method.Routine.HasSignatureOf) : -1;
                    if (index >= 0)
                        overriding.RemoveAt(index);
                    else if (owner == _type || !IsPrivate(rows[i]->Flags))
                        found.Add(method);
                    if (method.Overrides)
                        next.Add(method);
                }
                overriding.AddRange(next);
            }
            return _methods = found.ToArray();
        }
    }

    public CompiledField[] Fields
    {
        get
        {
            Uses.Fields();
            if (_fields != null)
                return _fields;
            var found = new List<CompiledField>();
            for (TypeData* owner = _type; owner != null; owner = Base(owner))
            {
                Rows<FieldData> rows = Declared(owner).Fields;
                int start = found.Count;
                for (int i = 0; i < rows.Count; i++)
                    if (owner == _type || !IsPrivate((int)rows[i]->Flags))
                        Insert(found, start, new CompiledField(rows[i], owner, _type));
            }
            return _fields = found.ToArray();
        }
    }

    /// <summary>As in .NET, a type's instance fields come first, then its static fields, and then its constants.</summary>
    static void Insert(List<CompiledField> fields, int start, CompiledField field)
    {
        static int Rank(FieldInfo field) => field.IsLiteral ? 2 : field.IsStatic ? 1 : 0;
        int index = fields.Count;
        while (index > start && Rank(fields[index - 1]) > Rank(field))
            index--;
        fields.Insert(index, field);
    }

    /// <summary>A property hides a base's that has its name and signature.</summary>
    public CompiledProperty[] Properties
    {
        get
        {
            Uses.Properties();
            if (_properties != null)
                return _properties;
            var found = new List<CompiledProperty>();
            for (TypeData* owner = _type; owner != null; owner = Base(owner))
            {
                Rows<AccessorsData> rows = Declared(owner).Properties;
                int derived = found.Count;
                for (int i = 0; i < rows.Count; i++)
                {
                    var property = new CompiledProperty(new Accessors(rows[i], owner, _type));
                    bool isHidden = property.Accessors.Any is null;
                    for (int j = 0; j < derived && !isHidden; j++)
                        isHidden = found[j].Hides(property);
                    if (!isHidden)
                        found.Add(property);
                }
            }
            return _properties = found.ToArray();
        }
    }

    public CompiledEvent[] Events
    {
        get
        {
            Uses.Events();
            if (_events != null)
                return _events;
            var found = new List<CompiledEvent>();
            for (TypeData* owner = _type; owner != null; owner = Base(owner))
            {
                Rows<AccessorsData> rows = Declared(owner).Events;
                for (int i = 0; i < rows.Count; i++)
                {
                    var own = new CompiledEvent(new Accessors(rows[i], owner, _type));
                    if (own.Accessors.Any is not null && !found.Exists(other => other.Name == own.Name))
                        found.Add(own);
                }
            }
            return _events = found.ToArray();
        }
    }

    public Type[] NestedTypes
    {
        get
        {
            Uses.NestedTypes();
            Rows<nint> rows = Declared(_type).NestedTypes;
            var types = new Type[rows.Count];
            for (int i = 0; i < types.Length; i++)
                types[i] = TypeData.ToType((TypeData*)*rows[i]);
            return types;
        }
    }
}
