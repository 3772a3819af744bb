extern alias Target;

using System;
using System.IO;
using System.Net;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Target::System.Net.Http;
using Target::System.Net.Http.Headers;
using static Cilica.Components.WasiHttpCalls;

namespace Cilica.Components;

/// <summary>The host's handles for one request, and the stream of its response's body.</summary>
sealed class WasiExchange : Stream
{
    const int Forbidden = 1, OtherMethod = 9, Closed = 1;

    /// <summary>The cases of <c>method</c> and of <c>error-code</c>, in order.</summary>
    const string Methods = "GET HEAD POST PUT DELETE CONNECT OPTIONS TRACE PATCH";
    const string ErrorCodes = "DNS-timeout DNS-error destination-not-found destination-unavailable destination-IP-prohibited "
        + "destination-IP-unroutable connection-refused connection-terminated connection-timeout connection-read-timeout "
        + "connection-write-timeout connection-limit-reached TLS-protocol-error TLS-certificate-error TLS-alert-received "
        + "HTTP-request-denied HTTP-request-length-required HTTP-request-body-size HTTP-request-method-invalid "
        + "HTTP-request-URI-invalid HTTP-request-URI-too-long HTTP-request-header-section-size HTTP-request-header-size "
        + "HTTP-request-trailer-section-size HTTP-request-trailer-size HTTP-response-incomplete "
        + "HTTP-response-header-section-size HTTP-response-header-size HTTP-response-body-size "
        + "HTTP-response-trailer-section-size HTTP-response-trailer-size HTTP-response-transfer-coding "
        + "HTTP-response-content-coding HTTP-response-timeout HTTP-upgrade-failed HTTP-protocol-error loop-detected "
        + "configuration-error internal-error";

    // No handle is 0.
    int _fields, _request, _requestBody, _output, _future, _response, _responseBody, _input;
    bool _isFlushed, _isWaiting, _isDisposed;

    public unsafe void Start(HttpRequestMessage message)
    {
        _fields = NewFields();
        AddHeaders(message.Headers);
        // Reading the length adds its header.
        if (message.Content?.Headers.ContentLength != null)
            AddHeaders(message.Content.Headers);
        _request = NewRequest(Take(ref _fields));

        Uri uri = message.RequestUri;
        string host = uri.HostNameType == UriHostNameType.IPv6 ? uri.Host : uri.IdnHost;
        byte[] method = Latin1(message.Method.Method), path = Latin1(uri.PathAndQuery);
        byte[] authority = Latin1(uri.IsDefaultPort ? host : host + ":" + uri.Port.ToString());
        int known = Array.IndexOf(Methods.Split(' '), message.Method.Method);
        fixed (byte* methodText = method, authorityText = authority, pathText = path)
            if ((SetMethod(_request, known < 0 ? OtherMethod : known, methodText, method.Length)
                | SetScheme(_request, 1, uri.Scheme == "https" ? 1 : 0, null, 0)
                | SetAuthority(_request, 1, authorityText, authority.Length)
                | SetPath(_request, 1, pathText, path.Length)) != 0)
                throw new HttpRequestException("The host refuses the request's method or URI.");

        Answer answer;
        RequestBody(_request, &answer);
        _requestBody = answer.Word(4);
        OpenOutput(_requestBody, &answer);
        _output = answer.Word(4);
        WasiHttpCalls.Send(Take(ref _request), 0, 0, &answer);
        _future = answer.IsError ? throw Failure(answer, 8) : answer.Word(8);
    }

    /// <summary>Headers that the host forbids are those that it writes itself, such as <c>Connection</c>.</summary>
    unsafe void AddHeaders(HttpHeaders headers)
    {
        Answer answer;
        foreach (var header in headers.NonValidated)
        {
            byte[] name = Latin1(header.Key), value = Latin1(header.Value.ToString());
            fixed (byte* nameText = name, valueText = &MemoryMarshal.GetArrayDataReference(value))
                Append(_fields, nameText, name.Length, valueText, value.Length, &answer);
            if (answer.IsError && answer.Tag(1) != Forbidden)
                throw new HttpRequestException("The host refuses the header " + header.Key + ".");
        }
    }

    /// <summary>Writes what the host has room for. False once the body is finished, or the host wants no more of it.</summary>
    public unsafe bool Send(byte[] body, ref int sent)
    {
        Answer answer;
        while (body.Length > 0)
        {
            Room(_output, &answer);
            if (answer.IsError)
                return Abandon(answer, 8);
            if (answer.Long(8) == 0)
                return true;
            if (_isFlushed)
                break;
            int count = (int)Math.Min(answer.Long(8), (ulong)(body.Length - sent));
            _isFlushed = count == 0;
            if (_isFlushed)
                WasiHttpCalls.Flush(_output, &answer);
            else
                fixed (byte* start = &body[sent])
                    WasiHttpCalls.Write(_output, start, count, &answer);
            if (answer.IsError)
                return Abandon(answer, 4);
            sent += count;
        }
        DropOutput(Take(ref _output));
        Finish(Take(ref _requestBody), 0, 0, &answer);
        return answer.IsError ? throw Failure(answer, 8) : false;
    }

    /// <summary>The response, or its absence, says better than the stream's error what went wrong.</summary>
    static bool Abandon(in Answer answer, int error)
    {
        if (answer.Tag(error) != Closed)
            DropError(answer.Word(error + 4));
        return false;
    }

    public int WatchOutput() => WasiHttpCalls.WatchOutput(_output);

    public int WatchResponse() => WatchFuture(_future);

    public unsafe HttpResponseMessage Respond(HttpRequestMessage request)
    {
        Answer answer;
        Get(_future, &answer);
        _response = answer.Tag(16) != 0 ? throw Failure(answer, 24) : answer.Word(24);
        var response = new HttpResponseMessage((HttpStatusCode)Status(_response)) { RequestMessage = request, Content = new StreamContent(this) };

        _fields = Headers(_response);
        Entries(_fields, &answer);
        DropFields(Take(ref _fields));
        for (int* entry = (int*)answer.Word(0), end = entry + 4 * answer.Word(4); entry < end; entry += 4)
        {
            (string name, string value) = (TakeText(entry[0], entry[1]), TakeText(entry[2], entry[3]));
            if (!response.Headers.TryAddWithoutValidation(name, value))
                response.Content.Headers.TryAddWithoutValidation(name, value);
        }
        NativeMemory.Free((void*)answer.Word(0));

        ResponseBody(_response, &answer);
        _responseBody = answer.Word(4);
        OpenInput(_responseBody, &answer);
        _input = answer.Word(4);
        return response;
    }

    public override async ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellation)
    {
        cancellation.ThrowIfCancellationRequested();
        int count;
        while ((count = ReadNow(buffer.Span)) < 0)
        {
            _isWaiting = true;
            try { await WasiHttp.WaitAsync(WatchInput(_input), cancellation).ConfigureAwait(false); }
            finally
            {
                _isWaiting = false;
                if (_isDisposed)
                    Dispose();
            }
        }
        return count;
    }

    /// <summary>0 at the end, and -1 if nothing has arrived.</summary>
    unsafe int ReadNow(Span<byte> buffer)
    {
        ObjectDisposedException.ThrowIf(_isDisposed, this);
        if (buffer.IsEmpty)
            return 0;
        Answer answer;
        WasiHttpCalls.Read(_input, buffer.Length, &answer);
        if (answer.IsError && answer.Tag(4) == Closed)
            return 0;
        if (answer.IsError)
        {
            int error = answer.Word(8);
            Describe(error, &answer);
            DropError(error);
            throw new HttpIOException(HttpRequestError.ResponseEnded, TakeText(answer.Word(0), answer.Word(4)));
        }
        int count = answer.Word(8);
        new ReadOnlySpan<byte>((void*)answer.Word(4), count).CopyTo(buffer);
        NativeMemory.Free((void*)answer.Word(4));
        return count > 0 ? count : -1;
    }

    /// <summary>The host traps if a handle is dropped before its children, a pending read's pollable among them.</summary>
    public override void Dispose(bool disposing)
    {
        _isDisposed = true;
        if (_isWaiting)
            return;
        if (_input != 0) DropInput(Take(ref _input));
        if (_responseBody != 0) DropResponseBody(Take(ref _responseBody));
        if (_fields != 0) DropFields(Take(ref _fields));
        if (_response != 0) DropResponse(Take(ref _response));
        if (_future != 0) DropFuture(Take(ref _future));
        if (_output != 0) DropOutput(Take(ref _output));
        if (_requestBody != 0) DropRequestBody(Take(ref _requestBody));
        if (_request != 0) DropRequest(Take(ref _request));
    }

    static int Take(ref int handle) => Interlocked.Exchange(ref handle, 0);

    static byte[] Latin1(string text) => Encoding.Latin1.GetBytes(text);

    static unsafe string TakeText(int address, int length)
    {
        string text = Encoding.Latin1.GetString((byte*)address, length);
        NativeMemory.Free((void*)address);
        return text;
    }

    static HttpRequestException Failure(in Answer answer, int offset)
    {
        string code = ErrorCodes.Split(' ')[answer.Tag(offset)];
        HttpRequestError kind = code.StartsWith("DNS", StringComparison.Ordinal) ? HttpRequestError.NameResolutionError
            : code.StartsWith("TLS", StringComparison.Ordinal) ? HttpRequestError.SecureConnectionError
            : code.StartsWith("destination", StringComparison.Ordinal) || code.StartsWith("connection", StringComparison.Ordinal) ? HttpRequestError.ConnectionError
            : HttpRequestError.Unknown;
        bool hasText = code == "internal-error" && answer.Tag(offset + 8) != 0;
        string detail = hasText ? ": " + TakeText(answer.Word(offset + 12), answer.Word(offset + 16)) : "";
        return new HttpRequestException(kind, "The request failed with " + code + detail + ".");
    }

    public override Task<int> ReadAsync(byte[] buffer, int offset, int count, CancellationToken cancellation) =>
        ReadAsync(buffer.AsMemory(offset, count), cancellation).AsTask();

    public override int Read(byte[] buffer, int offset, int count) => ReadAsync(buffer, offset, count, default).GetAwaiter().GetResult();

    public override bool CanRead => !_isDisposed;
    public override bool CanSeek => false;
    public override bool CanWrite => false;
    public override long Length => throw new NotSupportedException();
    public override long Position { get => throw new NotSupportedException(); set => throw new NotSupportedException(); }
    public override void Flush() { }
    public override long Seek(long offset, SeekOrigin origin) => throw new NotSupportedException();
    public override void SetLength(long value) => throw new NotSupportedException();
    public override void Write(byte[] buffer, int offset, int count) => throw new NotSupportedException();
}
