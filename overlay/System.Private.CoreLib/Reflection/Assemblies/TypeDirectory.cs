using System;
using System.Collections.Generic;
using System.Reflection;
using System.Reflection.Metadata;
using System.Runtime.Loader;

namespace Cilica;

/// <summary>Finds definitions by name.</summary>
static unsafe class TypeDirectory
{
    /// <summary>The definitions with each full name, whatever its case and their assemblies.</summary>
    static Dictionary<string, List<Type>> s_names;

    public static bool CanList(AssemblyData* assembly) => assembly->IsFramework == 0 || assembly->TypeNameHashes.Count == 0;

    public static Type[] All(RuntimeAssembly assembly)
    {
        Uses.AllTypes();
        if (!CanList(Assemblies.Data(assembly)))
            throw NotKept.Because("all the types of " + assembly.GetSimpleName(), assembly.GetSimpleName());
        var types = new List<Type>();
        Rows<nint> rows = Metadata.Root->Definitions;
        for (int i = 0; i < rows.Count; i++)
            if ((TypeData*)*rows[i] is var type && (nint)type->Info->Assembly == assembly.m_assembly && TypeData.ToType(type).MetadataToken != 0x0200_0001)
                types.Add(TypeData.ToType(type));
        types.Sort((left, right) => left.MetadataToken - right.MetadataToken);
        return types.ToArray();
    }

    /// <summary>The framework's assemblies forward to one another, so they are searched as one.</summary>
    public static Type Find(RuntimeAssembly assembly, string name, ReadOnlySpan<string> nested, bool ignoreCase)
    {
        Uses.TypeNames();
        foreach (string inner in nested)
            name += "+" + inner;
        if (s_names == null)
            Index();
        AssemblyData* wanted = Assemblies.Data(assembly);
        bool IsSearched(AssemblyData* own) => own == wanted || own->IsFramework != 0 && wanted->IsFramework != 0;
        foreach (Type type in s_names.GetValueOrDefault(name) ?? [])
            for (int i = 0; i < Assemblies.Table.Count && (ignoreCase || type.FullName == name); i++)
                if (Assemblies.Row(i)->FullName == TypeData.From(type)->Info->Assembly && IsSearched(Assemblies.Row(i)))
                    return type;
        for (int i = 0; i < Assemblies.Table.Count; i++)
            if (IsSearched(Assemblies.Row(i)) && Assemblies.IsListed(Assemblies.Row(i)->TypeNameHashes, name))
                throw NotKept.Because("the type " + name, name + ", " + Assemblies.Named(Assemblies.Row(i)->FullName).GetSimpleName());
        return null;
    }

    static void Index()
    {
        s_names = new(StringComparer.OrdinalIgnoreCase);
        Rows<nint> rows = Metadata.Root->Definitions;
        for (int i = 0; i < rows.Count; i++)
        {
            Type type = TypeData.ToType((TypeData*)*rows[i]);
            if (!s_names.TryGetValue(type.FullName, out List<Type> list))
                s_names[type.FullName] = list = [];
            list.Add(type);
        }
    }
}

[Patch(typeof(TypeNameResolver))]
static unsafe class TypeNameResolverPatch
{
    /// <summary>Only CoreCLR's own stubs name types in terms of a method's parameters.</summary>
    public static nint ResolveGenericParamToTypeHandle(nint method, bool isOfMethod, uint index) => 0;

    /// <summary>The framework's assemblies are searched as one, so a type that is found must also be from the right one.</summary>
    public static Type GetTypeFromDefaultAssemblies(ref TypeNameResolver self, string name, ReadOnlySpan<string> nested, TypeName parsed)
    {
        Assembly core = typeof(object).Assembly;
        foreach (Assembly assembly in (Assembly[])[self._requestingAssembly ?? core, core])
            if (TypeDirectory.Find((RuntimeAssembly)assembly, name, nested, self._ignoreCase) is { } found && found.Assembly == assembly)
                return found;
        if (AssemblyLoadContext.OnTypeResolve((RuntimeAssembly)self._requestingAssembly, parsed.FullName) is { } offered
            && TypeDirectory.Find(offered, name, nested, self._ignoreCase) is { } own)
            return own;
        return self._throwOnError
            ? throw new TypeLoadException(SR.Format(SR.TypeLoad_ResolveTypeFromAssembly, parsed.FullName, (self._requestingAssembly ?? core).FullName), parsed.FullName)
            : null;
    }
}
