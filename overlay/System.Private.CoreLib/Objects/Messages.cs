using System;

namespace Cilica;

/// <summary>Fills in CoreLib's messages without the size of composite formatting.</summary>
static class Messages
{
    /// <summary>Understands <c>{0}</c> to <c>{2}</c>, doubled braces, and the hexadecimal formats that the messages use.</summary>
    public static string Format(string format, object first, object second = null, object third = null)
    {
        string result = "";
        int start = 0;
        for (int i = 0; i < format.Length; i++)
        {
            char brace = format[i];
            if (brace is not ('{' or '}'))
                continue;
            result += format.InternalSubString(start, i - start);
            char next = format[++i];
            start = i;
            if (next == brace)
                continue;
            object argument = next == '0' ? first : next == '1' ? second : third;
            result += format[++i] == ':' && argument is int number ? Hexadecimal((uint)number, format[i + 1], format[i + 2]) : argument?.ToString();
            while (format[i] != '}')
                i++;
            start = i + 1;
        }
        return result + format.InternalSubString(start, format.Length - start);
    }

    static string Hexadecimal(uint number, char letter, char width)
    {
        string digits = letter == 'X' ? "0123456789ABCDEF" : "0123456789abcdef", result = "";
        for (int least = width == '}' ? 1 : width - '0'; number != 0 || least > 0; number >>= 4, least--)
            result = digits.InternalSubString((int)(number & 15), 1) + result;
        return result;
    }
}

[Patch(typeof(SR))]
static class ResourcesPatch
{
    public static string Format(string format, object first) => Messages.Format(format, first);
    public static string Format(string format, object first, object second) => Messages.Format(format, first, second);
    public static string Format(string format, object first, object second, object third) => Messages.Format(format, first, second, third);
}
