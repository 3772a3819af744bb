using System;
using System.IO;

namespace Cilica;

/// <summary>Standard input, output or error as bytes.</summary>
sealed unsafe class StandardStream(int descriptor) : Stream
{
    public override bool CanRead => descriptor == StandardStreams.Input;
    public override bool CanWrite => !CanRead;
    public override bool CanSeek => false;
    public override long Length => throw NoSeeking();
    public override long Position { get => throw NoSeeking(); set => throw NoSeeking(); }

    public override long Seek(long offset, SeekOrigin origin) => throw NoSeeking();
    public override void SetLength(long value) => throw NoSeeking();
    public override void Flush() { }

    public override int Read(Span<byte> buffer) =>
        CanRead ? StandardStreams.ReadInput(buffer) : throw new NotSupportedException("Stream does not support reading.");

    public override void Write(ReadOnlySpan<byte> buffer)
    {
        if (!CanWrite)
            throw new NotSupportedException("Stream does not support writing.");
        fixed (byte* bytes = buffer)
            StandardStreams.WriteBytes(descriptor, bytes, buffer.Length);
    }

    public override int Read(byte[] buffer, int offset, int count)
    {
        ValidateBufferArguments(buffer, offset, count);
        return Read(buffer.AsSpan(offset, count));
    }

    public override void Write(byte[] buffer, int offset, int count)
    {
        ValidateBufferArguments(buffer, offset, count);
        Write(buffer.AsSpan(offset, count));
    }

    static Exception NoSeeking() => new NotSupportedException("Stream does not support seeking.");
}
