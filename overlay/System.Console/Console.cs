extern alias Target;

using System;
using System.IO;
using System.Runtime.CompilerServices;
using System.Text;
using static System.Runtime.CompilerServices.MethodImplOptions;
using Console = Target::System.Console;

namespace Cilica;

/// <summary>Until the program asks for a writer, the common calls go straight to the stream, and no writer is linked.</summary>
[Patch(typeof(Console))]
static class ConsolePatch
{
    static TextWriter s_out, s_error;
    static TextReader s_in;
    static Encoding s_outputEncoding;
    static bool s_outIsSet, s_errorIsSet;

    public static TextWriter get_Out() => s_out ??= new ConsoleWriter(StandardStreams.Output);
    public static TextWriter get_Error() => s_error ??= new ConsoleWriter(StandardStreams.Error);

    public static TextReader get_In() =>
        s_in ??= new StreamReader(Console.OpenStandardInput(), Console.InputEncoding, detectEncodingFromByteOrderMarks: false, bufferSize: 4096, leaveOpen: true);

    public static void SetOut(TextWriter newOut)
    {
        ArgumentNullException.ThrowIfNull(newOut);
        (s_out, s_outIsSet) = (newOut, true);
    }

    public static void SetError(TextWriter newError)
    {
        ArgumentNullException.ThrowIfNull(newError);
        (s_error, s_errorIsSet) = (newError, true);
    }

    public static void SetIn(TextReader newIn)
    {
        ArgumentNullException.ThrowIfNull(newIn);
        s_in = newIn;
    }

    public static Encoding get_OutputEncoding() => s_outputEncoding ??= Encoding.Default;

    public static void set_OutputEncoding(Encoding value)
    {
        ArgumentNullException.ThrowIfNull(value);
        s_outputEncoding = (Encoding)value.Clone();
        if (!s_outIsSet)
            s_out = Console.CreateOutputWriter(Console.OpenStandardOutput());
        if (!s_errorIsSet)
            s_error = Console.CreateOutputWriter(Console.OpenStandardError());
    }

    [MethodImpl(AggressiveInlining)]
    static void Print(string text, bool endLine) => StandardStreams.Write(StandardStreams.Output, text, endLine);

    public static void WriteLine()
    {
        if (s_out == null) Print(null, endLine: true); else s_out.WriteLine();
    }

    [MethodImpl(NoInlining)] public static void Write(string value) { if (s_out == null) Print(value, false); else s_out.Write(value); }
    [MethodImpl(NoInlining)] public static void Write(bool value) { if (s_out == null) Print(value.ToString(), false); else s_out.Write(value); }
    [MethodImpl(NoInlining)] public static void Write(char value) { if (s_out == null) Print(value.ToString(), false); else s_out.Write(value); }
    [MethodImpl(NoInlining)] public static void Write(int value) { if (s_out == null) Print(value.ToString(), false); else s_out.Write(value); }
    [MethodImpl(NoInlining)] public static void Write(uint value) { if (s_out == null) Print(value.ToString(), false); else s_out.Write(value); }
    [MethodImpl(NoInlining)] public static void Write(long value) { if (s_out == null) Print(value.ToString(), false); else s_out.Write(value); }
    [MethodImpl(NoInlining)] public static void Write(ulong value) { if (s_out == null) Print(value.ToString(), false); else s_out.Write(value); }
    [MethodImpl(NoInlining)] public static void Write(float value) { if (s_out == null) Print(value.ToString(), false); else s_out.Write(value); }
    [MethodImpl(NoInlining)] public static void Write(double value) { if (s_out == null) Print(value.ToString(), false); else s_out.Write(value); }
    [MethodImpl(NoInlining)] public static void Write(decimal value) { if (s_out == null) Print(value.ToString(), false); else s_out.Write(value); }

    [MethodImpl(NoInlining)] public static void WriteLine(string value) { if (s_out == null) Print(value, true); else s_out.WriteLine(value); }
    [MethodImpl(NoInlining)] public static void WriteLine(bool value) { if (s_out == null) Print(value.ToString(), true); else s_out.WriteLine(value); }
    [MethodImpl(NoInlining)] public static void WriteLine(char value) { if (s_out == null) Print(value.ToString(), true); else s_out.WriteLine(value); }
    [MethodImpl(NoInlining)] public static void WriteLine(int value) { if (s_out == null) Print(value.ToString(), true); else s_out.WriteLine(value); }
    [MethodImpl(NoInlining)] public static void WriteLine(uint value) { if (s_out == null) Print(value.ToString(), true); else s_out.WriteLine(value); }
    [MethodImpl(NoInlining)] public static void WriteLine(long value) { if (s_out == null) Print(value.ToString(), true); else s_out.WriteLine(value); }
    [MethodImpl(NoInlining)] public static void WriteLine(ulong value) { if (s_out == null) Print(value.ToString(), true); else s_out.WriteLine(value); }
    [MethodImpl(NoInlining)] public static void WriteLine(float value) { if (s_out == null) Print(value.ToString(), true); else s_out.WriteLine(value); }
    [MethodImpl(NoInlining)] public static void WriteLine(double value) { if (s_out == null) Print(value.ToString(), true); else s_out.WriteLine(value); }
    [MethodImpl(NoInlining)] public static void WriteLine(decimal value) { if (s_out == null) Print(value.ToString(), true); else s_out.WriteLine(value); }
}
