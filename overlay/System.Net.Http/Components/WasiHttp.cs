extern alias Target;

using System;
using System.Threading;
using System.Threading.Tasks;
using Target::System.Net.Http;

namespace Cilica.Components;

/// <summary>Sends requests through <c>wasi:http</c>, and follows redirects as <c>SocketsHttpHandler</c> does.</summary>
static class WasiHttp
{
    const int MostRedirects = 50;

    public static async Task<HttpResponseMessage> SendAsync(HttpRequestMessage request, bool followsRedirects, CancellationToken cancellation)
    {
        if (request.RequestUri is not { IsAbsoluteUri: true, Scheme: "http" or "https" })
            throw new NotSupportedException("A request needs an absolute URI whose scheme is http or https.");
        for (int redirects = 0; ; redirects++)
        {
            HttpResponseMessage response = await ExchangeAsync(request, cancellation).ConfigureAwait(false);
            if (!followsRedirects || redirects == MostRedirects || !Redirect(request, response))
                return response;
            response.Dispose();
        }
    }

    static async Task<HttpResponseMessage> ExchangeAsync(HttpRequestMessage request, CancellationToken cancellation)
    {
        byte[] body = request.Content == null ? [] : await request.Content.ReadAsByteArrayAsync(cancellation).ConfigureAwait(false);
        cancellation.ThrowIfCancellationRequested();
        var exchange = new WasiExchange();
        try
        {
            exchange.Start(request);
            for (int sent = 0; exchange.Send(body, ref sent);)
                await WaitAsync(exchange.WatchOutput(), cancellation).ConfigureAwait(false);
            await WaitAsync(exchange.WatchResponse(), cancellation).ConfigureAwait(false);
            return exchange.Respond(request);
        }
        catch
        {
            exchange.Dispose();
            throw;
        }
    }

    /// <summary>Asks each millisecond, so that timers and other requests go on meanwhile. Drops the pollable.</summary>
    public static async Task WaitAsync(int pollable, CancellationToken cancellation)
    {
        try
        {
            while (WasiHttpCalls.IsReady(pollable) == 0)
                await Task.Delay(1, cancellation).ConfigureAwait(false);
        }
        finally { WasiHttpCalls.DropPollable(pollable); }
    }

    static bool Redirect(HttpRequestMessage request, HttpResponseMessage response)
    {
        int status = (int)response.StatusCode;
        if (status is not (>= 300 and <= 303 or 307 or 308) || response.Headers.Location is not { } location)
            return false;
        var target = new Uri(request.RequestUri, location);
        if (target.Scheme != "https" && (target.Scheme != "http" || request.RequestUri.Scheme == "https"))
            return false;
        request.RequestUri = target;
        request.Headers.Authorization = null;
        if (status == 303 ? request.Method != HttpMethod.Head : status < 303 && request.Method == HttpMethod.Post)
            (request.Method, request.Content) = (HttpMethod.Get, null);
        return true;
    }
}
