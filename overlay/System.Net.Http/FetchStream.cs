extern alias Target;

using System;
using System.IO;
using System.Runtime.InteropServices.JavaScript;
using System.Threading;
using System.Threading.Tasks;
using Target::System.Net.Http;

namespace Cilica.JavaScript;

/// <summary>A response's body, read as it arrives.</summary>
sealed class FetchStream(JSObject exchange) : Stream
{
    ReadOnlyMemory<byte> _unread;
    bool _hasEnded;

    public override bool CanRead => !exchange.IsDisposed;
    public override bool CanSeek => false;
    public override bool CanWrite => false;
    public override long Length => throw new NotSupportedException();
    public override long Position { get => throw new NotSupportedException(); set => throw new NotSupportedException(); }

    public override async ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellation)
    {
        cancellation.ThrowIfCancellationRequested();
        ObjectDisposedException.ThrowIf(exchange.IsDisposed, this);
        while (_unread.IsEmpty && !_hasEnded)
        {
            byte[] chunk;
            try { chunk = await Fetch.Await(Fetch.Read(exchange), exchange, cancellation).ConfigureAwait(false); }
            catch (JSException failure) { throw new HttpIOException(HttpRequestError.ResponseEnded, failure.Message, failure); }
            (_unread, _hasEnded) = (chunk, chunk == null);
        }
        int count = Math.Min(buffer.Length, _unread.Length);
        _unread[..count].CopyTo(buffer);
        _unread = _unread[count..];
        return count;
    }

    public override Task<int> ReadAsync(byte[] buffer, int offset, int count, CancellationToken cancellation)
    {
        ValidateBufferArguments(buffer, offset, count);
        return ReadAsync(buffer.AsMemory(offset, count), cancellation).AsTask();
    }

    public override int Read(byte[] buffer, int offset, int count) =>
        throw new NotSupportedException("A response cannot be read synchronously under JavaScript. Use await with ReadAsync.");

    public override void Flush() { }
    public override long Seek(long offset, SeekOrigin origin) => throw new NotSupportedException();
    public override void SetLength(long value) => throw new NotSupportedException();
    public override void Write(byte[] buffer, int offset, int count) => throw new NotSupportedException();
    public override void Dispose(bool disposing) => Fetch.Close(exchange);
}
