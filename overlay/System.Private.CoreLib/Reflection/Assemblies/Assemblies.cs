using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;
using System.Threading;

namespace Cilica;

/// <summary>An assembly is known by the address of its full name, which is all that most programs have of it.</summary>
static unsafe class Assemblies
{
    static AddressMap s_all;

    public static Assembly Of(TypeData* type) => Named(TypeNames.Root(type)->Info->Assembly);

    public static RuntimeAssembly Named(byte* name)
    {
        var assembly = Unsafe.As<RuntimeAssembly>(s_all.Find((nuint)name));
        if (assembly is null)
            s_all.Set((nuint)name, assembly = new RuntimeAssembly { m_assembly = (nint)name });
        return assembly;
    }

    /// <summary>The main assembly comes first, and the framework's last.</summary>
    public static Rows<nint> Table
    {
        get
        {
            Uses.Assemblies();
            return Metadata.Root->Assemblies;
        }
    }

    public static AssemblyData* Row(int index) => (AssemblyData*)*Table[index];

    public static AssemblyData* Data(RuntimeAssembly assembly)
    {
        for (int i = 0; i < Table.Count; i++)
            if ((nint)Row(i)->FullName == assembly.m_assembly)
                return Row(i);
        throw NotKept.Because("the assembly " + assembly.GetSimpleName(), assembly.GetSimpleName());
    }

    /// <summary>FNV-1a, as the compiler computes it.</summary>
    public static bool IsListed(Rows<uint> hashes, string name)
    {
        uint hash = 0x811c_9dc5;
        foreach (char unit in name)
            hash = (hash ^ unit) * 0x0100_0193;
        for (int i = 0; i < hashes.Count; i++)
            if (*hashes[i] == hash)
                return true;
        return false;
    }

    /// <summary>A framework assembly of which nothing was kept stands for the framework, as CoreLib does.</summary>
    public static RuntimeAssembly Find(string simpleName)
    {
        for (int i = 0; i < Table.Count; i++)
            if (Named(Row(i)->FullName) is var own && own.GetSimpleName().Equals(simpleName, StringComparison.OrdinalIgnoreCase))
                return own;
        return IsListed(Metadata.Root->FrameworkNameHashes, simpleName.ToLowerInvariant()) ? (RuntimeAssembly)typeof(object).Assembly : null;
    }
}

[Patch(typeof(RuntimeAssembly), Whole = true)]
[Keeps("get_ReflectionOnly", "get_GlobalAssemblyCache", "get_HostContext", "GetObjectData", "GetSatelliteAssembly")]
static unsafe class RuntimeAssemblyPatch
{
    [Named(".ctor")]
    public static void Construct(RuntimeAssembly self) { }

    public static string get_FullName(RuntimeAssembly self) => self.m_fullname ??= Utf8Text.Decode((byte*)self.m_assembly);
    public static string GetSimpleName(RuntimeAssembly self) => self.FullName[..self.FullName.IndexOf(',')];
    public static AssemblyName GetName(RuntimeAssembly self, bool copiedName) => new(self.FullName) { Flags = AssemblyNameFlags.PublicKey };
    public static string get_Location(RuntimeAssembly self) => "";
    public static string get_ImageRuntimeVersion(RuntimeAssembly self) => "v4.0.30319";
    public static bool get_IsCollectible(RuntimeAssembly self) => false;
    public static bool get_IsDynamic(RuntimeAssembly self) => false;

    public static Module get_ManifestModule(RuntimeAssembly self) => (Module)(self.m_syncRoot ??= new CompiledModule(self));
    public static Module[] GetModules(RuntimeAssembly self, bool withResources) => [self.ManifestModule];
    public static Module[] GetLoadedModules(RuntimeAssembly self, bool withResources) => [self.ManifestModule];
    public static Module GetModule(RuntimeAssembly self, string name) => name == self.ManifestModule.Name ? self.ManifestModule : null;

    public static MethodInfo get_EntryPoint(RuntimeAssembly self) =>
        Assemblies.Data(self) is var data && data->EntryOwner == null ? null : (MethodInfo)MemberHandles.MethodOf(data->EntryOwner, data->EntryToken);

    public static AssemblyName[] GetReferencedAssemblies(RuntimeAssembly self)
    {
        Rows<ReferenceData> rows = Assemblies.Data(self)->References;
        var names = new AssemblyName[rows.Count];
        for (int i = 0; i < names.Length; i++)
            names[i] = new(Utf8Text.Decode(rows[i]->Name)) { Version = new(rows[i]->Major, rows[i]->Minor, rows[i]->Build, rows[i]->Revision) };
        return names;
    }

    public static object[] GetCustomAttributes(RuntimeAssembly self, bool inherit) => self.GetCustomAttributes(typeof(object), inherit);
    public static object[] GetCustomAttributes(RuntimeAssembly self, Type type, bool inherit) => AttributeQuery.Of(Assemblies.Data(self)->Attributes, type).Create();
    public static bool IsDefined(RuntimeAssembly self, Type type, bool inherit) => AttributeQuery.Of(Assemblies.Data(self)->Attributes, type).Any;
    public static IList<CustomAttributeData> GetCustomAttributesData(RuntimeAssembly self) => CompiledAttributeData.List(Assemblies.Data(self)->Attributes);

    public static IEnumerable<TypeInfo> get_DefinedTypes(RuntimeAssembly self) => Array.ConvertAll(self.GetTypes(), type => (TypeInfo)type);
    public static Type[] GetExportedTypes(RuntimeAssembly self) => Array.FindAll(self.GetTypes(), type => type.IsVisible);

    public static Type GetType(RuntimeAssembly self, string name, bool throwOnError, bool ignoreCase)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        return TypeNameResolver.GetType(name, throwOnError, ignoreCase, topLevelAssembly: self);
    }

    public static Type GetTypeCore(RuntimeAssembly self, string name, ReadOnlySpan<string> nested, bool throwOnFileNotFound, bool ignoreCase) =>
        TypeDirectory.Find(self, name, nested, ignoreCase);

    public static RuntimeAssembly InternalLoad(string name, ref StackCrawlMark mark, AssemblyLoadContext context) =>
        RuntimeAssembly.InternalLoad(new AssemblyName(name), ref mark, context, null, true);

    public static RuntimeAssembly InternalLoad(AssemblyName name, ref StackCrawlMark mark, AssemblyLoadContext context, RuntimeAssembly requester, bool mustExist) =>
        Assemblies.Find(name.Name ?? "") ?? AssemblyLoadContext.OnAssemblyResolve(requester, name.FullName) ?? (mustExist ? throw NotFound(name.FullName) : null);

    /// <summary>Satellite assemblies are never part of a module.</summary>
    public static Assembly InternalGetSatelliteAssembly(Assembly assembly, CultureInfo culture, Version version, bool mustExist) =>
        mustExist ? throw NotFound(assembly.GetName().Name + ".resources") : null;

    static FileNotFoundException NotFound(string name) =>
        new("Could not load file or assembly '" + name + "'. The system cannot find the file specified.\n", name);
}

[Patch(typeof(Assembly))]
static unsafe class AssemblyPatch
{
    public static RuntimeAssembly GetEntryAssemblyInternal() => Assemblies.Named(Assemblies.Row(0)->FullName);
    public static Assembly GetEntryAssembly() => Assembly.GetEntryAssemblyInternal();

    /// <summary>What CoreLib searches for a name that has no assembly.</summary>
    public static RuntimeAssembly GetExecutingAssembly(ref StackCrawlMark mark) =>
        Callers.Take() is var module && module != null ? (RuntimeAssembly)Assemblies.Of(module) : Assembly.GetEntryAssemblyInternal();

    public static Assembly Load(string name) => Load(new AssemblyName(name));

    public static Assembly Load(AssemblyName name)
    {
        ArgumentNullException.ThrowIfNull(name, "assemblyRef");
        return RuntimeAssembly.InternalLoad(name, ref Unsafe.NullRef<StackCrawlMark>(), null, null, true);
    }

    public static Assembly GetCallingAssembly() => Callers.AssemblyOf(null);
    public static Assembly Load(byte[] image, byte[] symbols) => throw Exceptions.Unsupported("loading an assembly at run time");
    public static Assembly LoadFile(string path) => throw Exceptions.Unsupported("loading an assembly at run time");
    public static Assembly LoadFrom(string path) => throw Exceptions.Unsupported("loading an assembly at run time");
}

/// <summary>Every assembly is in the default context, and no other can be loaded.</summary>
[Patch(typeof(AssemblyLoadContext))]
static unsafe class LoadContextPatch
{
    public static nint InitializeAssemblyLoadContext(nint handle, bool isDefault, bool isCollectible) => 0;
    public static bool IsTracingEnabled() => false;
    public static bool TraceAssemblyResolveHandlerInvoked(string name, string handler, string found, string path) => false;
    public static void PrepareForAssemblyLoadContextRelease(nint context, nint handle) { }
    public static AssemblyLoadContext GetLoadContext(Assembly assembly) => assembly is null ? throw new ArgumentNullException(nameof(assembly)) : AssemblyLoadContext.Default;
    public static Assembly LoadFromAssemblyName(AssemblyLoadContext self, AssemblyName name) => Assembly.Load(name);
    public static Assembly LoadFromAssemblyPath(AssemblyLoadContext self, string path) => throw Exceptions.Unsupported("loading an assembly at run time");
    public static Assembly LoadFromStream(AssemblyLoadContext self, Stream image, Stream symbols) => throw Exceptions.Unsupported("loading an assembly at run time");

    /// <summary>Which assemblies are loaded is up to the runtime. A program that scans them sees those that it can list.</summary>
    public static Assembly[] GetLoadedAssemblies()
    {
        var all = new List<Assembly>();
        for (int i = 0; i < Assemblies.Table.Count; i++)
            if (Metadata.Root->ListsTypes == 0 || TypeDirectory.CanList(Assemblies.Row(i)))
                all.Add(Assemblies.Named(Assemblies.Row(i)->FullName));
        return all.ToArray();
    }
}

/// <summary>The originals first ask for their caller, which would hide the cause.</summary>
[Patch(typeof(AssemblyBuilder))]
static class AssemblyBuilderPatch
{
    public static AssemblyBuilder DefineDynamicAssembly(AssemblyName name, AssemblyBuilderAccess access) =>
        throw new PlatformNotSupportedException(SR.PlatformNotSupported_ReflectionEmit);

    public static AssemblyBuilder DefineDynamicAssembly(AssemblyName name, AssemblyBuilderAccess access, IEnumerable<CustomAttributeBuilder> attributes) =>
        DefineDynamicAssembly(name, access);
}
