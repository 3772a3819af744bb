using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading.Tasks;

namespace Cilica;

/// <summary>Writes UTF-8 to standard output or error at once. Its asynchronous methods are synchronous, as .NET's are.</summary>
sealed class ConsoleWriter(int descriptor) : TextWriter
{
    public override Encoding Encoding => Encoding.Default;

    public override void Write(char value) => StandardStreams.Write(descriptor, ref value, 1, endLine: false);
    public override void Write(string value) => StandardStreams.Write(descriptor, value, endLine: false);
    public override void Write(ReadOnlySpan<char> text) => StandardStreams.Write(descriptor, ref MemoryMarshal.GetReference(text), text.Length, endLine: false);
    public override void WriteLine(string value) => WriteLine(value.AsSpan());

    public override void Write(char[] buffer, int index, int count)
    {
        ArgumentNullException.ThrowIfNull(buffer);
        Write(buffer.AsSpan(index, count));
    }

    public override void WriteLine(ReadOnlySpan<char> text)
    {
        bool isUsual = CoreNewLine is ['\n'];
        StandardStreams.Write(descriptor, ref MemoryMarshal.GetReference(text), text.Length, endLine: isUsual);
        if (!isUsual)
            Write(CoreNewLine.AsSpan());
    }

    public override Task WriteAsync(char value) { Write(value); return Task.CompletedTask; }
    public override Task WriteAsync(string value) { Write(value); return Task.CompletedTask; }
    public override Task WriteAsync(char[] buffer, int index, int count) { Write(buffer, index, count); return Task.CompletedTask; }
    public override Task WriteLineAsync(char value) { WriteLine(value); return Task.CompletedTask; }
    public override Task WriteLineAsync(string value) { WriteLine(value); return Task.CompletedTask; }
    public override Task WriteLineAsync(char[] buffer, int index, int count) { WriteLine(buffer, index, count); return Task.CompletedTask; }
    public override Task FlushAsync() => Task.CompletedTask;
}
