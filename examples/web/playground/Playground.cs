// Compiles C# with Roslyn, against reference assemblies that it fetches.
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;
using System.Runtime.InteropServices.JavaScript;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

[assembly: System.Runtime.Versioning.SupportedOSPlatform("browser")]

public static partial class Playground
{
    static CSharpCompilation s_empty = CSharpCompilation.Create("program",
        options: new(OutputKind.ConsoleApplication, optimizationLevel: OptimizationLevel.Release, concurrentBuild: false, deterministic: true));

    static byte[]? s_assembly;

    [JSExport]
    public static async Task AddReference(string url)
    {
        using var client = new HttpClient();
        MetadataReference reference = MetadataReference.CreateFromImage(await client.GetByteArrayAsync(url));
        s_empty = s_empty.AddReferences(reference);
    }

    /// <summary>Gives the diagnostics, and then the methods that were emitted.</summary>
    [JSExport]
    public static string[] Compile(string source)
    {
        var image = new MemoryStream();
        var result = s_empty.AddSyntaxTrees(CSharpSyntaxTree.ParseText(source, path: "program.cs")).Emit(image);
        s_assembly = result.Success ? image.ToArray() : null;
        var shown = result.Diagnostics.Where(diagnostic => diagnostic.Severity >= DiagnosticSeverity.Warning);
        return [.. shown.Select(diagnostic => diagnostic.ToString()), .. s_assembly == null ? [] : Methods(s_assembly)];
    }

    /// <summary>What the last compilation emitted, if it succeeded.</summary>
    [JSExport]
    public static byte[]? Assembly() => s_assembly;

    static IEnumerable<string> Methods(byte[] assembly)
    {
        using var file = new PEReader(new MemoryStream(assembly));
        MetadataReader metadata = file.GetMetadataReader();
        foreach (MethodDefinition method in metadata.MethodDefinitions.Select(metadata.GetMethodDefinition))
        {
            if (method.RelativeVirtualAddress == 0)
                continue;
            string owner = metadata.GetString(metadata.GetTypeDefinition(method.GetDeclaringType()).Name);
            int size = file.GetMethodBody(method.RelativeVirtualAddress).GetILReader().Length;
            yield return $"{size,5} bytes of IL  {owner}::{metadata.GetString(method.Name)}";
        }
    }
}
