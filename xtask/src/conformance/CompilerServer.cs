// Compiles C# for as long as its input lasts. A request is a line of csc arguments with tabs between them, and its
// answer is a line with the first error, if any. The one argument is the folder of reference assemblies.
// reference: Roslyn/bincore/Microsoft.CodeAnalysis.dll
// reference: Roslyn/bincore/Microsoft.CodeAnalysis.CSharp.dll
using System;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Text;

var framework = Directory.GetFiles(args[0], "*.dll").Order().Select(path => MetadataReference.CreateFromFile(path)).ToArray();
while (Console.ReadLine() is { } request)
{
    string[] common = ["-unsafe", "-deterministic", "-warn:0"];
    var command = CSharpCommandLineParser.Default.Parse(common.Concat(request.Split('\t')), "/", null);
    var trees = command.SourceFiles.Select(file =>
    {
        using var stream = File.OpenRead(file.Path);
        return CSharpSyntaxTree.ParseText(SourceText.From(stream), command.ParseOptions, file.Path);
    });
    var libraries = command.MetadataReferences.Select(library => MetadataReference.CreateFromFile(library.Reference));
    var options = command.CompilationOptions.WithConcurrentBuild(false)
        .WithAssemblyIdentityComparer(DesktopAssemblyIdentityComparer.Default);
    var compilation = CSharpCompilation.Create(command.CompilationName, trees, framework.Concat(libraries), options);
    var result = compilation.Emit(Path.Combine(command.OutputDirectory, command.OutputFileName));
    var error = result.Diagnostics.FirstOrDefault(diagnostic => diagnostic.Severity == DiagnosticSeverity.Error);
    Console.WriteLine(error is null ? "" : $"{error.Id}: {error.GetMessage().ReplaceLineEndings(" ")}");
}
