using System.Runtime.CompilerServices;

namespace Cilica;

/// <summary>The command line and the environment.</summary>
static unsafe class ProcessStrings
{
    public static string[] Arguments(int skip)
    {
        int count = 0, bytes = 0;
        Wasi.args_sizes_get(&count, &bytes);
        fixed (byte* block = new byte[count * 4 + bytes + 1])
        {
            Wasi.args_get((byte**)block, block + count * 4);
            return Decode((byte**)block + skip, count - skip);
        }
    }

    /// <summary>Each is <c>NAME=value</c>.</summary>
    public static string[] Variables()
    {
        int count = 0, bytes = 0;
        Wasi.environ_sizes_get(&count, &bytes);
        fixed (byte* block = new byte[count * 4 + bytes + 1])
        {
            Wasi.environ_get((byte**)block, block + count * 4);
            return Decode((byte**)block, count);
        }
    }

    static string[] Decode(byte** strings, int count)
    {
        var result = new string[count < 0 ? 0 : count];
        for (int i = 0; i < result.Length; i++)
            result[i] = Utf8Text.Decode(strings[i]);
        return result;
    }
}
