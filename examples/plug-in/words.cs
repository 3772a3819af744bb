// A plug-in for any WebAssembly host. It has no Main, and imports only what it declares.
using System.Runtime.InteropServices;
using System.Text;

public static unsafe class Words
{
    static readonly Dictionary<string, int> Counts = [];

    [DllImport("host", EntryPoint = "repeated"), WasmImportLinkage]
    static extern void Repeated(byte* word, int length, int count);

    [UnmanagedCallersOnly(EntryPoint = "allocate")]
    static void* Allocate(int length) => NativeMemory.Alloc((nuint)length);

    /// <summary>Counts the words of a text from <c>allocate</c>, frees it, and gives how many distinct words there are.</summary>
    [UnmanagedCallersOnly(EntryPoint = "count")]
    static int Count(byte* text, int length)
    {
        string[] words = Encoding.UTF8.GetString(text, length).Split(' ');
        NativeMemory.Free(text);
        foreach (string word in words)
        {
            int count = Counts[word] = Counts.GetValueOrDefault(word) + 1;
            byte[] bytes = Encoding.UTF8.GetBytes(word);
            if (count > 1)
                fixed (byte* start = bytes)
                    Repeated(start, bytes.Length, count);
        }
        return Counts.Count;
    }
}
