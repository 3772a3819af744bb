// Documents: an XML catalogue written, parsed and queried, turned into JSON nodes, and searched with Regex.
using System;
using System.Diagnostics;
using System.Linq;
using System.Text.Json.Nodes;
using System.Text.RegularExpressions;
using System.Xml.Linq;
using System.Xml.XPath;

int rounds = Math.Max(1, 150 * (args.Length > 0 ? int.Parse(args[0]) : 100) / 100);
Run(Math.Max(1, rounds / 10));
var clock = Stopwatch.StartNew();
long checksum = Run(rounds);
Console.Error.WriteLine($"elapsed_ms {clock.ElapsedMilliseconds}");
Console.WriteLine($"checksum {checksum}");

static long Run(int rounds)
{
    var price = new Regex(@"""price"":(?<whole>\d+)(\.(?<cents>\d\d?))?");
    var words = new Regex(@"\b(?:vol\w+|édition) \d{2,}", RegexOptions.IgnoreCase | RegexOptions.NonBacktracking);
    long checksum = 0;
    for (int round = 0; round < rounds; round++)
    {
        var books = Enumerable.Range(round, 500).Select(i => new XElement("book", new XAttribute("id", i),
            new XElement("title", $"Volume {i} & édition {i % 37}"), new XElement("price", i % 90 + 0.25m * (i % 4))));
        var catalogue = XDocument.Parse(new XElement("catalogue", books).ToString());
        checksum += catalogue.XPathSelectElements("//book[price > 60]").Sum(book => (int)book.Attribute("id"));
        string json = new JsonArray([.. catalogue.Root.Elements().Select(book =>
            new JsonObject { ["title"] = (string)book.Element("title"), ["price"] = (decimal)book.Element("price") })]).ToJsonString();
        checksum += JsonNode.Parse(json).AsArray().Sum(book => words.Count((string)book["title"]));
        checksum += price.Matches(json).Sum(match => int.Parse(match.Groups["whole"].ValueSpan) + match.Groups["cents"].Length);
    }
    return checksum;
}
