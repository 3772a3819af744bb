// reference: Roslyn/bincore/Microsoft.CodeAnalysis.dll
// reference: Roslyn/bincore/Microsoft.CodeAnalysis.CSharp.dll
// The C# compiler's front end: generated sources parsed, walked, rewritten and formatted.
using System;
using System.Diagnostics;
using System.Linq;
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

int rounds = Math.Max(1, 60 * (args.Length > 0 ? int.Parse(args[0]) : 100) / 100);
Run(Math.Max(1, rounds / 10));
var clock = Stopwatch.StartNew();
long checksum = Run(rounds);
Console.Error.WriteLine($"elapsed_ms {clock.ElapsedMilliseconds}");
Console.WriteLine($"checksum {checksum}");

static long Run(int rounds)
{
    long checksum = 0;
    for (int round = 0; round < rounds; round++)
    {
        var text = new StringBuilder("using System; namespace Shop { ");
        for (int i = 0; i < 60; i++)
            text.Append($$"""
                /// <summary>Stock {{i}}.</summary>
                public sealed class Item{{i}}<T> where T : class {
                    public int Count { get; set; } = {{i * round}};
                    public string Describe(T[] parts) { foreach (var part in parts) if (part is { } p && Count > {{i}}) return $"{p}:{Count * 2}"; return null; }
                    int Price(int n) => n switch { < 10 => n * {{round}}, _ => Array.ConvertAll(new[] { n, {{i}} }, x => x + 1)[0] };
                }

                """);
        SyntaxNode root = CSharpSyntaxTree.ParseText(text.Append('}').ToString()).GetRoot();
        checksum += root.DescendantNodes().Sum(node => (long)node.Kind() * node.Span.Length);
        SyntaxNode renamed = root.ReplaceNodes(
            root.DescendantNodes().OfType<IdentifierNameSyntax>().Where(name => name.Identifier.Text == "Count"),
            (_, _) => SyntaxFactory.IdentifierName("Quantity"));
        checksum += renamed.NormalizeWhitespace().ToFullString().Length;
    }
    return checksum;
}
