using System;
using System.Collections.Generic;
using System.Reflection;

namespace Cilica;

/// <summary>Which members a name and binding flags select.</summary>
readonly struct MemberFilter(RuntimeType type, string name, BindingFlags flags, bool allowsPrefix)
{
    bool Has(BindingFlags flag) => (flags & flag) != 0;

    public bool HasName(string own)
    {
        if (name == null)
            return true;
        bool isPrefix = allowsPrefix && name.EndsWith('*');
        if (!isPrefix && !Has(BindingFlags.IgnoreCase))
            return own == name;
        int length = name.Length - (isPrefix ? 1 : 0);
        if (isPrefix ? own.Length < length : own.Length != length)
            return false;
        for (int i = 0; i < length; i++)
            if (own[i] != name[i] && !(Has(BindingFlags.IgnoreCase) && char.ToLowerInvariant(own[i]) == char.ToLowerInvariant(name[i])))
                return false;
        return true;
    }

    public bool HasVisibility(bool isPublic) => Has(isPublic ? BindingFlags.Public : BindingFlags.NonPublic);

    public bool Accepts(MemberInfo member, bool isPublic, bool isStatic) =>
        HasVisibility(isPublic)
        && Has(isStatic ? BindingFlags.Static : BindingFlags.Instance)
        && HasName(member.Name)
        && ((object)member.DeclaringType == type || !Has(BindingFlags.DeclaredOnly) && (!isStatic || Has(BindingFlags.FlattenHierarchy)));

    /// <summary>Whether a method could take arguments of these types, by their number.</summary>
    public bool Accepts(MethodBase method, Type[] types)
    {
        if (!Accepts(method, method.IsPublic, method.IsStatic))
            return false;
        if (types == null)
            return true;
        ReadOnlySpan<ParameterInfo> parameters = method.GetParametersAsSpan();
        if (types.Length != parameters.Length)
        {
            if (!Has(BindingFlags.InvokeMethod | BindingFlags.CreateInstance | BindingFlags.GetProperty | BindingFlags.SetProperty))
                return false;
            if (types.Length < parameters.Length && Has(BindingFlags.OptionalParamBinding) && parameters[types.Length].IsOptional)
                return true;
            return parameters.Length > 0 && types.Length >= parameters.Length - 1 && parameters[^1].ParameterType.IsArray
                && parameters[^1].IsDefined(typeof(ParamArrayAttribute), inherit: false);
        }
        for (int i = 0; i < types.Length && Has(BindingFlags.ExactBinding) && !Has(BindingFlags.InvokeMethod); i++)
            if (types[i] is not null && !types[i].MatchesParameterTypeExactly(parameters[i]))
                return false;
        return true;
    }
}

/// <summary>Lists candidates. CoreLib's own code then chooses among them.</summary>
[Patch(typeof(RuntimeType))]
[Keeps("GetMethods", "GetConstructors", "GetProperties", "GetEvents", "GetFields", "GetNestedTypes", "GetMembers", "GetMember",
    "GetMethodImpl", "GetMethodImplCommon", "GetConstructorImpl", "GetPropertyImpl", "SanityCheckGenericArguments", "ThrowIfTypeNeverValidGenericArgument")]
static unsafe class MemberQueriesPatch
{
    const int AnyGenericCount = -1;

    public static RuntimeType.ListBuilder<MethodInfo> GetMethodCandidates(
        RuntimeType self, string name, int genericCount, BindingFlags flags, CallingConventions convention, Type[] types, bool allowsPrefix)
    {
        var filter = new MemberFilter(self, name, flags, allowsPrefix);
        RuntimeType.ListBuilder<MethodInfo> found = default;
        foreach (MethodInfo accessor in self.IsArray && genericCount <= 0 ? TypeMembers.Of(self).ArrayAccessors ??= ArrayAccessor.Of(self) : [])
            if (filter.Accepts(accessor, types))
                found.Add(accessor);
        foreach (CompiledMethod method in TypeMembers.Of(self).Methods)
            if (filter.Accepts(method, types) && (genericCount == AnyGenericCount || genericCount == method.Routine.Data->GenericParameters.Count))
                found.Add(method);
        return found;
    }

    public static RuntimeType.ListBuilder<ConstructorInfo> GetConstructorCandidates(
        RuntimeType self, string name, BindingFlags flags, CallingConventions convention, Type[] types, bool allowsPrefix)
    {
        var filter = new MemberFilter(self, name, flags, allowsPrefix);
        RuntimeType.ListBuilder<ConstructorInfo> found = default;
        foreach (ConstructorInfo own in self.IsArray ? ArrayConstructor.Of(self) : [])
            if (filter.Accepts(own, types))
                found.Add(own);
        foreach (CompiledConstructor constructor in TypeMembers.Of(self).Constructors)
            if (filter.Accepts(constructor, types))
                found.Add(constructor);
        return found;
    }

    public static RuntimeType.ListBuilder<PropertyInfo> GetPropertyCandidates(RuntimeType self, string name, BindingFlags flags, Type[] types, bool allowsPrefix)
    {
        var filter = new MemberFilter(self, name, flags, allowsPrefix);
        RuntimeType.ListBuilder<PropertyInfo> found = default;
        foreach (CompiledProperty property in TypeMembers.Of(self).Properties)
            if (filter.Accepts(property, property.Accessors.IsPublic, property.Accessors.Any.IsStatic)
                && (types == null || property.GetIndexParameters().Length == types.Length))
                found.Add(property);
        return found;
    }

    public static RuntimeType.ListBuilder<EventInfo> GetEventCandidates(RuntimeType self, string name, BindingFlags flags, bool allowsPrefix)
    {
        var filter = new MemberFilter(self, name, flags, allowsPrefix);
        RuntimeType.ListBuilder<EventInfo> found = default;
        foreach (CompiledEvent own in TypeMembers.Of(self).Events)
            if (filter.Accepts(own, own.Accessors.IsPublic, own.Accessors.Any.IsStatic))
                found.Add(own);
        return found;
    }

    public static RuntimeType.ListBuilder<FieldInfo> GetFieldCandidates(RuntimeType self, string name, BindingFlags flags, bool allowsPrefix)
    {
        var filter = new MemberFilter(self, name, flags, allowsPrefix);
        RuntimeType.ListBuilder<FieldInfo> found = default;
        foreach (CompiledField field in TypeMembers.Of(self).Fields)
            if (filter.Accepts(field, field.IsPublic, field.IsStatic))
                found.Add(field);
        return found;
    }

    public static RuntimeType.ListBuilder<Type> GetNestedTypeCandidates(RuntimeType self, string name, BindingFlags flags, bool allowsPrefix)
    {
        var filter = new MemberFilter(self, name, flags, allowsPrefix);
        RuntimeType.ListBuilder<Type> found = default;
        foreach (Type nested in TypeMembers.Of(self).NestedTypes)
            if (filter.HasVisibility(nested.IsNestedPublic) && filter.HasName(nested.Name))
                found.Add(nested);
        return found;
    }

    public static FieldInfo GetField(RuntimeType self, string name, BindingFlags flags) => Single(self.GetFieldCandidates(Named(name), flags, false));
    public static Type GetNestedType(RuntimeType self, string name, BindingFlags flags) => Single(self.GetNestedTypeCandidates(Named(name), flags, false));

    public static EventInfo GetEvent(RuntimeType self, string name, BindingFlags flags) =>
        self.GetEventCandidates(Named(name), flags, false) is var found && found.Count > 1 ? throw ThrowHelper.GetAmbiguousMatchException(found[0]) : Single(found);

    static string Named(string name) => name ?? throw new ArgumentNullException(nameof(name));

    /// <summary>The most derived candidate, which comes first.</summary>
    static T Single<T>(RuntimeType.ListBuilder<T> found) where T : MemberInfo =>
        found.Count == 0 ? null
        : found.Count > 1 && found[0].DeclaringType == found[1].DeclaringType ? throw ThrowHelper.GetAmbiguousMatchException(found[0])
        : found[0];

    public static MemberInfo[] GetDefaultMembers(RuntimeType self) => self.GetDefaultMemberName() is { } name ? self.GetMember(name) : [];
    public static string GetDefaultMemberName(RuntimeType self) => self.GetCustomAttribute<DefaultMemberAttribute>()?.MemberName;

    public static bool HasSameMetadataDefinitionAs(RuntimeType self, MemberInfo other)
    {
        ArgumentNullException.ThrowIfNull(other);
        return other is RuntimeType type && TypeData.From(type)->Info == TypeData.From(self)->Info;
    }

    public static MemberInfo GetMemberWithSameMetadataDefinitionAs(RuntimeType self, MemberInfo member)
    {
        ArgumentNullException.ThrowIfNull(member);
        for (Type type = self; type is not null; type = type.BaseType)
            foreach (MemberInfo own in type.GetMember(member.Name, member.MemberType, MemberHandles.Declared))
                if (own.HasSameMetadataDefinitionAs(member))
                    return own;
        throw Type.CreateGetMemberWithSameMetadataDefinitionAsNotFoundException(member);
    }

    public static Type[] GetInterfaces(RuntimeType self)
    {
        Uses.Interfaces();
        TypeData* type = TypeData.From(self);
        if (type->IsGenericDefinition || type->IsParameter)
        {
            var all = new List<Type>();
            foreach (Type own in Constraints.Of(type))
                foreach (Type found in type->IsParameter ? [own, .. own.GetInterfaces()] : (Type[])[own])
                    if (found.IsInterface && !all.Contains(found))
                        all.Add(found);
            return all.ToArray();
        }
        var interfaces = new Type[type->InterfaceCount];
        for (int i = 0; i < interfaces.Length; i++)
            interfaces[i] = TypeData.ToType(((TypeData**)((byte*)type + type->Tail))[i]);
        return interfaces;
    }

    public static Type GetInterface(RuntimeType self, string name, bool ignoreCase)
    {
        int dot = Named(name).LastIndexOf('.');
        var filter = new MemberFilter(self, name[(dot + 1)..], ignoreCase ? BindingFlags.IgnoreCase : 0, allowsPrefix: false);
        Type match = null;
        foreach (Type own in self.GetInterfaces())
            if (filter.HasName(own.Name) && (dot < 0 || own.Namespace == name[..dot]))
                match = match is null ? own : throw ThrowHelper.GetAmbiguousMatchException(match);
        return match;
    }

    public static InterfaceMapping GetInterfaceMap(RuntimeType self, Type interfaceType)
    {
        ArgumentNullException.ThrowIfNull(interfaceType);
        if (!interfaceType.IsInterface || self.IsInterface)
            throw new ArgumentException(self.IsInterface ? "'this' type cannot be an interface itself." : "Type passed must be an interface.");
        if (!interfaceType.IsAssignableFrom(self))
            throw new ArgumentException("Interface not found.");
        MethodInfo[] declared = Array.FindAll(interfaceType.GetMethods(MemberHandles.Declared), method => method.IsVirtual);
        return new InterfaceMapping
        {
            InterfaceType = interfaceType,
            TargetType = self,
            InterfaceMethods = declared,
            TargetMethods = Array.ConvertAll(declared, method => (MethodInfo)((CompiledMethod)method).ImplementationOn(self)),
        };
    }
}
