using System;
using System.Globalization;
using System.IO;
using System.Reflection;
using System.Resources;

namespace Cilica;

[Patch(typeof(RuntimeAssembly))]
static unsafe class ManifestResourcesPatch
{
    static Rows<ResourceData> Table(RuntimeAssembly assembly)
    {
        Uses.Resources();
        return Assemblies.Data(assembly)->Resources;
    }

    static ResourceData* Find(RuntimeAssembly assembly, string name)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        Rows<ResourceData> rows = Table(assembly);
        for (int i = 0; i < rows.Count; i++)
            if (Utf8Text.Decode(rows[i]->Name) == name)
                return rows[i];
        return null;
    }

    public static string[] GetManifestResourceNames(RuntimeAssembly self)
    {
        Rows<ResourceData> rows = Table(self);
        var names = new string[rows.Count];
        for (int i = 0; i < names.Length; i++)
            names[i] = Utf8Text.Decode(rows[i]->Name);
        return names;
    }

    public static ManifestResourceInfo GetManifestResourceInfo(RuntimeAssembly self, string name) =>
        Find(self, name) == null ? null : new(null, null, ResourceLocation.Embedded | ResourceLocation.ContainedInManifestFile);

    public static Stream GetManifestResourceStream(RuntimeAssembly self, Type type, string name) =>
        self.GetManifestResourceStream(type?.Namespace is not { } space ? name : name is null ? space : space + "." + name);

    public static Stream GetManifestResourceStream(RuntimeAssembly self, string name)
    {
        ResourceData* row = Find(self, name);
        return row == null ? null
            : row->Contents == null ? throw NotKept.Because("the resource " + name, self.GetSimpleName())
            : new UnmanagedMemoryStream((byte*)(row->Contents + 1), *row->Contents);
    }
}

/// <summary>Only the neutral resources exist, and only the usual reader reads them, so neither needs reflection.</summary>
[Patch(typeof(ManifestBasedResourceGroveler))]
static class ResourceGrovelerPatch
{
    public static CultureInfo GetNeutralResourcesLanguage(Assembly assembly, out UltimateResourceFallbackLocation location)
    {
        location = UltimateResourceFallbackLocation.MainAssembly;
        return CultureInfo.InvariantCulture;
    }

    public static Assembly GetSatelliteAssembly(ManifestBasedResourceGroveler self, CultureInfo culture) => null;

    public static ResourceSet CreateResourceSet(ManifestBasedResourceGroveler self, Stream store, Assembly assembly) =>
        self._mediator.UserResourceSet is { } custom && custom != typeof(RuntimeResourceSet)
            ? throw Exceptions.Unsupported("a ResourceManager with a resource set of its own")
            : new RuntimeResourceSet(store, permitDeserialization: false);
}

[Patch(typeof(FileBasedResourceGroveler))]
static class ResourceFilesPatch
{
    public static ResourceSet CreateResourceSet(FileBasedResourceGroveler self, string file) =>
        self._mediator.UserResourceSet is { } custom && custom != typeof(RuntimeResourceSet)
            ? throw Exceptions.Unsupported("a ResourceManager with a resource set of its own")
            : new RuntimeResourceSet(file);
}

[Patch(typeof(ResourceReader))]
static class ResourceReaderPatch
{
    public static Type FindType(ResourceReader self, int index) => throw Exceptions.Unsupported("resources that are serialised objects");
    public static object DeserializeObject(ResourceReader self, int index) => throw Exceptions.Unsupported("resources that are serialised objects");
}
