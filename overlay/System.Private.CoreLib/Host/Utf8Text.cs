namespace Cilica;

/// <summary>Decodes names and arguments without the size of <c>Encoding</c>.</summary>
static unsafe class Utf8Text
{
    /// <summary>Reads up to a zero byte. Each malformed sequence becomes U+FFFD.</summary>
    public static string Decode(byte* text)
    {
        string result = string.FastAllocateString(Decode(text, null));
        fixed (char* characters = &result._firstChar)
            Decode(text, characters);
        return result;
    }

    /// <summary>Counts the characters, and stores them if there is somewhere to.</summary>
    static int Decode(byte* text, char* to)
    {
        int length = 0;
        while (*text != 0)
        {
            uint scalar = *text++;
            if (scalar >= 0x80)
            {
                int extra = scalar >= 0xf0 ? 3 : scalar >= 0xe0 ? 2 : 1, missing = extra;
                bool leads = scalar - 0xc2 < 0x33;
                for (scalar &= 0x3fu >> extra; leads && missing > 0 && (*text & 0xc0) == 0x80; missing--)
                    scalar = scalar << 6 | (*text++ & 0x3fu);
                if (missing > 0 || scalar >> (5 * extra + 1) == 0 || scalar > 0x10_ffff || scalar - 0xd800 < 0x800)
                    scalar = 0xfffd;
            }
            if (scalar > 0xffff)
            {
                if (to != null)
                    to[length] = (char)(0xd7c0 + (scalar >> 10));
                length++;
                scalar = 0xdc00 | (scalar & 0x3ff);
            }
            if (to != null)
                to[length] = (char)scalar;
            length++;
        }
        return length;
    }
}
