extern alias Target;

using System;
using System.IO;
using System.Text;
using Color = Target::System.ConsoleColor;

namespace Cilica;

/// <summary>WASI gives no control of a terminal beyond writing to it, so the cursor, the window and single keys are unsupported.</summary>
[Patch(typeof(Target::System.ConsolePal), Whole = true)]
static class TerminalPatch
{
    // Each is 1 more than its colour, so that 0 is .NET's "unknown", -1.
    static int s_foreground, s_background;

    public static Stream OpenStandardInput() => new StandardStream(StandardStreams.Input);
    public static Stream OpenStandardOutput() => new StandardStream(StandardStreams.Output);
    public static Stream OpenStandardError() => new StandardStream(StandardStreams.Error);

    public static Encoding get_InputEncoding() => Encoding.Default;
    public static Encoding get_OutputEncoding() => Encoding.Default;
    public static void SetConsoleInputEncoding(Encoding encoding) { }
    public static void EnsureConsoleInitialized() { }

    public static bool IsInputRedirectedCore() => !StandardStreams.IsTerminal(StandardStreams.Input);
    public static bool IsOutputRedirectedCore() => !StandardStreams.IsTerminal(StandardStreams.Output);
    public static bool IsErrorRedirectedCore() => !StandardStreams.IsTerminal(StandardStreams.Error);

    public static Color get_ForegroundColor() => (Color)(s_foreground - 1);
    public static Color get_BackgroundColor() => (Color)(s_background - 1);
    public static void set_ForegroundColor(Color value) => SetColor(ref s_foreground, value, 30);
    public static void set_BackgroundColor(Color value) => SetColor(ref s_background, value, 40);

    public static void ResetColor()
    {
        s_foreground = s_background = 0;
        Control("\e[39;49m");
    }

    public static void Clear() => Control("\e[H\e[2J");
    public static void Beep() => Control("\a");
    public static void set_Title(string value) => Control("\e]0;" + value + "\a");

    static void SetColor(ref int tracked, Color value, int firstCode)
    {
        int color = (int)value;
        if (color is < -1 or > 15)
            throw new ArgumentException("The ConsoleColor enum value was not defined on that enum. Please use a defined color from the enum.");
        tracked = color + 1;

        // ANSI has red and blue the other way round, and its bright colours 60 further on.
        int offset = color < 0 ? 9 : (color & 1) << 2 | color & 2 | (color & 4) >> 2;
        Control("\e[" + (firstCode + offset + (color >= 8 ? 60 : 0)).ToString() + "m");
    }

    static void Control(string sequence)
    {
        if (StandardStreams.IsTerminal(StandardStreams.Output))
            StandardStreams.Write(StandardStreams.Output, sequence, endLine: false);
    }
}
