// Each area of the class library, on a small and a large input. Arguments: the scale, and the start of the names to run.
using System;
using System.Buffers;
using System.Collections.Concurrent;
using System.Collections.Frozen;
using System.Collections.Generic;
using System.Collections.Immutable;
using System.Diagnostics;
using System.Formats.Tar;
using System.IO;
using System.IO.Compression;
using System.IO.Pipelines;
using System.Linq;
using System.Numerics;
using System.Security.Cryptography;
using System.Text;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.RegularExpressions;
using System.Threading;
using System.Threading.Channels;
using System.Threading.Tasks;
using System.Xml;
using System.Xml.Linq;

const int Small = 10, Large = 10_000, Batches = 6;
double batchMilliseconds = (args.Length > 0 ? int.Parse(args[0]) : 100) * 0.8;
string[] cities = ["Oslo", "Zürich", "Kraków", "東京", "Lima", "Αθήνα", "Perth", "Accra"];
byte[] key = new byte[32], nonce = new byte[12], vector = new byte[16];

// An input of size n has n records, each about 60 bytes as text.
Visit[] Visits(int n) => [.. Enumerable.Range(0, n).Select(i => new Visit(i * 7919 % 100_003, cities[i * i % 8], $"/shop/item{i * 31 % 977}?q={i}", i * 0.37m))];
string Log(int n) => string.Concat(Visits(n).Select(v => $"{v.Id} {v.City} \"GET {v.Path}\" paid {v.Price} user{v.Id % 89}@example.com\n"));
byte[] Bytes(int n) => Encoding.UTF8.GetBytes(Log(n));
string Xml(int n) => new XElement("visits", Visits(n).Select(v => new XElement("visit", new XAttribute("id", v.Id), new XElement("city", v.City), v.Path))).ToString();

Measure("async channel", n => n, n => RunChannel(n).Result);
Measure("async pool", n => n, n => Task.WhenAll(Enumerable.Range(0, n).Select(i => Task.Run(async () => { await Task.Yield(); return (long)i; }))).Result.Sum());
Measure("async locals and cancellation", n => (new AsyncLocal<int>(), n), input => Enumerable.Range(0, input.n).Sum(i =>
{
    using var source = new CancellationTokenSource(TimeSpan.FromHours(1));
    int seen = 0;
    input.Item1.Value = i;
    source.Token.Register(() => seen = input.Item1.Value);
    source.Cancel();
    return seen;
}));
Measure("async Parallel and locks", Visits, visits => { long sum = 0; Parallel.ForEach(visits, v => { lock (visits) sum += v.Id; }); return sum; });
Measure("async PLINQ", Visits, visits => visits.AsParallel().GroupBy(v => v.City).Sum(group => group.Max(v => v.Id)));
Measure("files write and read", Bytes, bytes => { File.WriteAllBytes("bench.tmp", bytes); long length = File.ReadAllBytes("bench.tmp").Length; File.Delete("bench.tmp"); return length; });
Measure("files lines", n => Log(n).Split('\n'), lines => { File.WriteAllLines("bench.tmp", lines); long length = File.ReadLines("bench.tmp").Sum(l => l.Length); File.Delete("bench.tmp"); return length; });

Measure("text encodings", Log, log => Encoding.UTF8.GetString(Encoding.UTF8.GetBytes(log)).Length + Encoding.BigEndianUnicode.GetBytes(log).Length + Encoding.UTF32.GetByteCount(log));
foreach (RegexOptions mode in new[] { RegexOptions.None, RegexOptions.NonBacktracking })
    Measure($"text regex {mode}", n => (new Regex(Patterns.Text, mode), Log(n)), input => input.Item1.Count(input.Item2));
Measure("text regex generated", Log, log => Patterns.Generated().Count(log));
Measure("text uri", Visits, visits => visits.Sum(v => new Uri("https://example.com" + v.Path + "#" + v.City).AbsoluteUri.Length));
Measure("text time zone", n => (TimeZoneInfo.FindSystemTimeZoneById("Europe/Berlin"), n), input =>
    Enumerable.Range(0, input.n).Sum(i => TimeZoneInfo.ConvertTimeFromUtc(new DateTime(2005, 1, 1).AddHours(i * 13), input.Item1).Hour));

Measure("numerics BigInteger", n => BigInteger.Pow(7, n * 4), x => (long)((x * (x + 1) / (x >> 9)) % 1009) + x.ToString().Length);
Measure("numerics decimal", Visits, visits => (long)visits.Sum(v => Math.Round(v.Price * 1.075m / 3, 2)));
Measure("numerics Int128 and Half", n => n, n => { UInt128 x = 1; float sum = 0; for (int i = 1; i <= n; i++) { x = x * 0x9e37_79b9_7f4a_7c15 + x / (uint)i; sum += (float)(Half)(i * 0.1f); } return (long)(x >> 70) + (long)sum; });
Measure("numerics Math", n => n, n => { double sum = 0; for (int i = 1; i <= n; i++) sum += Math.Sin(i) + Math.Log(i) + Math.Exp(-i * 0.001) + Math.Pow(i, 0.3); return (long)sum; });
Measure("numerics vectors", n => Enumerable.Range(0, n).Select(i => new Vector3(i % 7, i % 5, 1)).ToArray(), points =>
{
    Matrix4x4 move = Matrix4x4.CreateScale(2) * Matrix4x4.CreateTranslation(1, 2, 3);
    Vector3 sum = default;
    foreach (Vector3 point in points)
        sum += Vector3.Cross(Vector3.Transform(point, move), point);
    return (long)sum.X;
});

Measure("data gzip", Bytes, bytes => Unpack(new GZipStream(Pack(bytes, s => new GZipStream(s, CompressionLevel.Optimal, true)), CompressionMode.Decompress)));
Measure("data brotli", Bytes, bytes => Unpack(new BrotliStream(Pack(bytes, s => new BrotliStream(s, CompressionLevel.Optimal, true)), CompressionMode.Decompress)));
Measure("data zip", Bytes, bytes =>
{
    var file = new MemoryStream();
    using (var zip = new ZipArchive(file, ZipArchiveMode.Create, true))
    using (Stream entry = zip.CreateEntry("log").Open())
        entry.Write(bytes);
    return Unpack(new ZipArchive(file).Entries[0].Open());
});
Measure("data tar", Bytes, bytes =>
{
    var file = new MemoryStream();
    using (var tar = new TarWriter(file, true))
        tar.WriteEntry(new UstarTarEntry(TarEntryType.RegularFile, "log") { DataStream = new MemoryStream(bytes) });
    file.Position = 0;
    return Unpack(new TarReader(file).GetNextEntry().DataStream);
});
foreach (string name in new[] { "MD5", "SHA1", "SHA256", "SHA512", "SHA3-256" })
    Measure($"data {name}", Bytes, bytes => CryptographicOperations.HashData(new(name), bytes)[0]);
Measure("data HMAC and HKDF", Bytes, bytes => HKDF.DeriveKey(HashAlgorithmName.SHA512, HMACSHA512.HashData(key, bytes), 32)[0]);
Measure("data PBKDF2", n => n, n => Rfc2898DeriveBytes.Pbkdf2(key, vector, n, HashAlgorithmName.SHA256, 32)[0]);
Measure("data AES-CBC", n => (Aes.Create(), Bytes(n)), input => input.Item1.DecryptCbc(input.Item1.EncryptCbc(input.Item2, vector), vector).Length);
Measure("data AES-GCM", n => (new AesGcm(key, 16), Bytes(n), Bytes(n), new byte[16]), input => { input.Item1.Encrypt(nonce, input.Item2, input.Item3, input.Item4); return input.Item4[0]; });

Measure("xml reader", Xml, xml => { int nodes = 0; for (var reader = XmlReader.Create(new StringReader(xml)); reader.Read();) nodes++; return nodes; });
Measure("xml document", Xml, xml => XDocument.Parse(xml).ToString().Length);
Measure("json", Visits, visits => JsonSerializer.Deserialize(JsonSerializer.SerializeToUtf8Bytes(visits, Shapes.Default.VisitArray), Shapes.Default.VisitArray).Length);

Measure("collections immutable", Visits, visits =>
    visits.Aggregate(ImmutableDictionary<int, Visit>.Empty, (map, v) => map.SetItem(v.Id, v)).Count + visits.Aggregate(ImmutableList<Visit>.Empty, (list, v) => list.Add(v)).Count);
Measure("collections frozen", n => Visits(n).Select(v => v.Path).ToArray(), paths => paths.Count(paths.ToFrozenSet().Contains));
Measure("collections concurrent", Visits, visits =>
{
    var counts = new ConcurrentDictionary<string, int>();
    for (var queue = new ConcurrentQueue<Visit>(visits); queue.TryDequeue(out Visit visit);)
        counts.AddOrUpdate(visit.Path, 1, (_, count) => count + 1);
    return counts.Count;
});
Measure("pipelines", n => Bytes(n).Chunk(100).ToArray(), pieces => RunPipe(pieces).Result);

// Prints the checksum, and to standard error the best time of a call.
void Measure<T>(string name, Func<int, T> prepare, Func<T, long> work)
{
    if (args.Length > 1 && !name.StartsWith(args[1]))
        return;
    foreach (var (size, n) in new[] { ("small", Small), ("large", Large) })
        try
        {
            T input = prepare(n);
            Console.WriteLine($"{name}, {size}: {work(input)}");
            double best = double.MaxValue;
            for (int batch = 0, stride = 1; batch < Batches; batch++)
            {
                long start = Stopwatch.GetTimestamp(), calls = 0;
                for (; calls == 0 || Stopwatch.GetElapsedTime(start).TotalMilliseconds < batchMilliseconds; calls += stride)
                    for (int i = 0; i < stride; i++)
                        work(input);
                best = Math.Min(best, Stopwatch.GetElapsedTime(start).TotalMicroseconds / calls);
                stride = (int)(calls / 20) + 1;
            }
            Console.Error.WriteLine($"microseconds {best} {name}, {size}");
        }
        catch (Exception e) when (e is PlatformNotSupportedException or CryptographicException or TimeZoneNotFoundException or TypeInitializationException)
        {
            Console.Error.WriteLine($"{name}: {e.Message}");
        }
}

static Stream Pack(byte[] bytes, Func<Stream, Stream> wrap)
{
    var packed = new MemoryStream();
    using (Stream stream = wrap(packed))
        stream.Write(bytes);
    packed.Position = 0;
    return packed;
}

static long Unpack(Stream stream)
{
    var all = new MemoryStream();
    using (stream)
        stream.CopyTo(all);
    return all.Length;
}

static async Task<long> RunChannel(int n)
{
    var channel = Channel.CreateBounded<int>(new BoundedChannelOptions(4) { AllowSynchronousContinuations = true });
    async Task Send() { for (int i = 0; i < n; i++) await channel.Writer.WriteAsync(i); channel.Writer.Complete(); }
    Task sending = Send();
    long sum = 0;
    await foreach (int item in channel.Reader.ReadAllAsync())
        sum += item;
    await sending;
    return sum;
}

static async Task<long> RunPipe(byte[][] pieces)
{
    var pipe = new Pipe();
    long lines = 0;
    foreach (byte[] piece in pieces)
    {
        await pipe.Writer.WriteAsync(piece);
        ReadOnlySequence<byte> rest = (await pipe.Reader.ReadAsync()).Buffer;
        for (; rest.PositionOf((byte)'\n') is { } end; lines++)
            rest = rest.Slice(rest.GetPosition(1, end));
        pipe.Reader.AdvanceTo(rest.Start, rest.End);
    }
    pipe.Writer.Complete();
    pipe.Reader.Complete();
    return lines;
}

record Visit(int Id, string City, string Path, decimal Price);

[JsonSerializable(typeof(Visit[]))]
partial class Shapes : JsonSerializerContext;

static partial class Patterns
{
    public const string Text = @"[\w.]+@\w+\.com|item\d{3}\?q=\d*7";

    [GeneratedRegex(Text)]
    public static partial Regex Generated();
}
