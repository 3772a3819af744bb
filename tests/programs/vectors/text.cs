// CoreLib's vectorised searches and transcoders, at every length around the width of a vector.
using System;
using System.Buffers;
using System.Buffers.Text;
using System.Collections;
using System.Runtime.CompilerServices;
using System.Text;

const string Text = "The quick brown fox, 0123456789; jumps OVER the lazy dog: Zürich, Αθήνα, 東京 and \U0001f600 too. Fin!";
var ascii = SearchValues.Create("xyz;:9");
var wide = SearchValues.Create("üθ東京ήνq!Z");
var words = SearchValues.Create(["lazy", "fox", "jumps", "Fin"], StringComparison.Ordinal);
for (int start = 0; start < 70; start += 3)
for (int length = 0; start + length <= Text.Length; length++)
{
    string text = Text.Substring(start, length);
    byte[] utf8 = Encoding.UTF8.GetBytes(text), other = (byte[])utf8.Clone();
    int unequal = 0;
    for (int i = 0; i < other.Length; i++)
    {
        other[i] ^= 1;
        if (!utf8.AsSpan().SequenceEqual(other)) unequal++;
        other[i] ^= 1;
    }
    var bits = new bool[utf8.Length * 8];
    new BitArray(utf8).CopyTo(bits, 0);
    Digest.Restart();
    Digest.Add(unequal);
    Digest.Add(utf8.AsSpan().SequenceEqual(other));
    Digest.Add(Hash(utf8));
    Digest.Add(Encoding.UTF8.GetByteCount(text));
    Digest.Add(Encoding.UTF8.GetString(utf8) == text);
    Digest.Add(Hash(Encoding.Latin1.GetBytes(Encoding.Latin1.GetString(utf8))));
    Digest.Add(Hash(Encoding.ASCII.GetBytes(text)));
    Digest.Add(text.IndexOf('o'));
    Digest.Add(text.LastIndexOf('e'));
    Digest.Add(text.IndexOf("the", StringComparison.OrdinalIgnoreCase));
    Digest.Add(text.AsSpan().IndexOfAnyInRange('0', '9'));
    Digest.Add(text.AsSpan().IndexOfAny(ascii));
    Digest.Add(text.AsSpan().LastIndexOfAny(wide));
    Digest.Add(text.AsSpan().IndexOfAny(words));
    Digest.Add(Hash(Encoding.UTF8.GetBytes(Convert.ToBase64String(utf8))));
    Digest.Add(Hash(Convert.FromBase64String(Convert.ToBase64String(utf8))));
    Digest.Add(Hash(Base64Url.DecodeFromUtf8(Base64Url.EncodeToUtf8(utf8))));
    Digest.Add(Hash(Convert.FromHexString(Convert.ToHexString(utf8))));
    Digest.Add(bits.AsSpan().Count(true));
}
Digest.Print("text");
Console.WriteLine(new Guid(Encoding.UTF8.GetBytes(Text, 0, 16)).ToString());

static long Hash(byte[] bytes)
{
    long hash = 0;
    foreach (byte value in bytes) hash = hash * 131 + value;
    return hash;
}

// Hashes what each operation gives over all inputs. Every NaN counts as the same.
static class Digest
{
    static readonly string[] names = new string[100];
    static readonly uint[] hashes = new uint[100];
    static int next;

    public static void Restart() => next = 0;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Add(long value, [CallerArgumentExpression(nameof(value))] string name = "")
    {
        names[next] = name;
        hashes[next] = Mix(hashes[next], value);
        next++;
    }

    public static void Add(bool value, [CallerArgumentExpression(nameof(value))] string name = "") =>
        Add(value ? 1 : 0, name);

    public static void Print(string title)
    {
        for (int i = 0; i < next; i++) Console.WriteLine(title + " " + names[i] + " " + hashes[i].ToString());
        Array.Clear(hashes);
    }

    static uint Mix(uint hash, long value) => (uint)((((ulong)value ^ hash) + 1) * 0x9e3779b97f4a7c15 >> 32) + hash * 31;
}
