extern alias Target;

using System;
using System.IO;
using System.Text;
using Console = Target::System.Console;
using Key = Target::System.ConsoleKey;
using KeyInfo = Target::System.ConsoleKeyInfo;
using Color = Target::System.ConsoleColor;

namespace Cilica;

/// <summary>WASI can only write to a terminal and read whole lines from it, so nothing can be asked of one.</summary>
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

    public static void set_CursorVisible(bool value) => Control(value ? "\e[?25h" : "\e[?25l");
    public static void SetCursorPosition(int left, int top) => Control("\e[" + (top + 1).ToString() + ";" + (left + 1).ToString() + "H");

    public static (int, int) GetCursorPosition() =>
        Console.IsOutputRedirected ? (0, 0) : throw new PlatformNotSupportedException("WASI cannot ask a terminal where its cursor is.");

    public static int get_WindowWidth() => Dimension("COLUMNS", 80);
    public static int get_WindowHeight() => Dimension("LINES", 24);
    public static int get_BufferWidth() => get_WindowWidth();
    public static int get_BufferHeight() => get_WindowHeight();
    public static int get_LargestWindowWidth() => get_WindowWidth();
    public static int get_LargestWindowHeight() => get_WindowHeight();
    public static bool get_TreatControlCAsInput() => false;

    /// <summary>The terminal holds keys back, and shows them, until Enter is pressed.</summary>
    public static KeyInfo ReadKey(bool intercept)
    {
        if (Console.IsInputRedirected)
            throw new InvalidOperationException(Target::System.SR.InvalidOperation_ConsoleReadKeyOnFile);
        int typed = Console.Read();
        return typed is '\n' or -1
            ? new KeyInfo('\r', Key.Enter, shift: false, alt: false, control: false)
            : Target::System.IO.KeyParser.ParseFromSingleChar((char)typed, isAlt: false);
    }

    static int Dimension(string variable, int usual) => int.TryParse(Environment.GetEnvironmentVariable(variable), out int given) ? given : usual;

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
