// Each format at each level, in pieces and at once, with damaged and foreign input.
using System;
using System.Buffers;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Text;

byte[] text = Encoding.UTF8.GetBytes(string.Concat(Enumerable.Range(0, 3000).Select(i => $"line {i * i % 977} of the text, ")));
byte[] noise = new byte[40_000];
new Random(1).NextBytes(noise);
byte[] Drain(Stream stream) { var all = new MemoryStream(); using (stream) stream.CopyTo(all); return all.ToArray(); }
string Failure(Action action) { try { action(); return "fine"; } catch (Exception e) { return e.GetType().Name; } }

var formats = new (string Name, Func<Stream, CompressionLevel, Stream> Pack, Func<Stream, Stream> Unpack, string Foreign)[]
{
    ("deflate", (s, l) => new DeflateStream(s, l), s => new DeflateStream(s, CompressionMode.Decompress), "y0jNyclXyECQAA=="),
    ("zlib", (s, l) => new ZLibStream(s, l), s => new ZLibStream(s, CompressionMode.Decompress), "eJzLSM3JyVfIQJAAOi4GfQ=="),
    ("gzip", (s, l) => new GZipStream(s, l), s => new GZipStream(s, CompressionMode.Decompress), "H4sIAAAAAAAAA8tIzcnJV8hAkACAiPnlEQAAAA=="),
    ("brotli", (s, l) => new BrotliStream(s, l), s => new BrotliStream(s, CompressionMode.Decompress), "CwKAaGVsbG8D"),
};
foreach (var (name, pack, unpack, foreign) in formats)
{
    Console.WriteLine($"{name}: {Encoding.UTF8.GetString(Drain(unpack(new MemoryStream(Convert.FromBase64String(foreign)))))}");
    foreach (CompressionLevel level in Enum.GetValues<CompressionLevel>())
        foreach (byte[] data in new[] { text, noise, [] })
        {
            var packed = new MemoryStream();
            await using (Stream stream = pack(packed, level))
                foreach (byte[] piece in data.Chunk(30_000))
                {
                    await stream.WriteAsync(piece);
                    stream.Flush();
                }
            byte[] bytes = packed.ToArray();
            Console.WriteLine($"  {level} {data.Length} halved {bytes.Length < data.Length / 2} same {Drain(unpack(new MemoryStream(bytes))).SequenceEqual(data)}");
        }
    Console.WriteLine($"  damaged {Failure(() => Drain(unpack(new MemoryStream(Enumerable.Repeat((byte)0xff, 64).Prepend((byte)0x17).ToArray()))))}");
}

byte[] member = Convert.FromBase64String(formats[2].Foreign);
Console.WriteLine("two members: " + Encoding.UTF8.GetString(Drain(formats[2].Unpack(new MemoryStream([.. member, .. member])))));
member[^5] ^= 1;
Console.WriteLine("wrong checksum: " + Failure(() => Drain(formats[2].Unpack(new MemoryStream(member)))));

foreach (int quality in new[] { 0, 1, 5, 11 })
    foreach (byte[] data in new[] { text[..9000], noise, [] })
    {
        byte[] packed = new byte[BrotliEncoder.GetMaxCompressedLength(data.Length)], back = new byte[data.Length];
        bool fits = BrotliEncoder.TryCompress(data, packed, out int length, quality, window: 10);
        bool opens = BrotliDecoder.TryDecompress(packed.AsSpan(0, length), back, out int restored);
        Console.WriteLine($"at once {quality} {packed.Length} {fits} {opens} {restored} {back.SequenceEqual(data)} {BrotliEncoder.TryCompress(noise, new byte[99], out _, quality, 22)}");
    }
using var decoder = new BrotliDecoder();
byte[] hello = Convert.FromBase64String(formats[3].Foreign);
OperationStatus first = decoder.Decompress(hello.AsSpan(0, 2), new byte[9], out int read, out int written);
Console.WriteLine($"steps {first} {read} {written} {decoder.Decompress(hello.AsSpan(2), new byte[9], out read, out written)} {read} {written}");
