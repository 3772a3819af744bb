extern alias Target;

using System;
using System.Collections.Generic;
using System.Net;
using System.Runtime.InteropServices.JavaScript;
using System.Threading;
using System.Threading.Tasks;
using Target::System.Net.Http;

#pragma warning disable CS0626 // The importer supplies these bodies.

namespace Cilica.JavaScript;

/// <summary>Sends requests through the host's <c>fetch</c>, by way of js/loader/fetch.js.</summary>
static class Fetch
{
    const string Module = "cilica";

    [JSImport("createExchange", Module)] static extern JSObject Create();
    [JSImport("sendRequest", Module)] static extern Task<string[]> Send(JSObject exchange, string url, string[] settings, string[] headers, byte[] body);
    [JSImport("readResponse", Module)] public static extern Task<byte[]> Read(JSObject exchange);
    [JSImport("abortExchange", Module)] static extern void Abort(JSObject exchange);

    public static async Task<HttpResponseMessage> SendAsync(HttpRequestMessage request, bool followsRedirects, CancellationToken cancellation)
    {
        if (request.RequestUri is not { IsAbsoluteUri: true, Scheme: "http" or "https" or "blob" } uri)
            throw new NotSupportedException("A request needs an absolute URI whose scheme is http, https or blob.");
        byte[] body = request.Content == null ? null : await request.Content.ReadAsByteArrayAsync(cancellation).ConfigureAwait(false);
        cancellation.ThrowIfCancellationRequested();

        List<string> settings = ["method", request.Method.Method, "redirect", followsRedirects ? "follow" : "manual"];
        if (request.Options.TryGetValue(new HttpRequestOptionsKey<IDictionary<string, object>>("WebAssemblyFetchOptions"), out var chosen))
            foreach ((string name, object value) in chosen)
                settings.AddRange(name, value as string ?? throw new NotSupportedException("The fetch option '" + name + "' must be a string."));
        List<string> headers = [];
        foreach (var header in request.Headers.NonValidated)
            headers.AddRange(header.Key, header.Value.ToString());
        if (request.Content != null)
            foreach (var header in request.Content.Headers.NonValidated)
                headers.AddRange(header.Key, header.Value.ToString());

        JSObject exchange = Create();
        try
        {
            string[] head = await Await(Send(exchange, uri.AbsoluteUri, settings.ToArray(), headers.ToArray(), body), exchange, cancellation).ConfigureAwait(false);
            return Respond(request, head, new FetchStream(exchange));
        }
        catch (Exception failure)
        {
            Close(exchange);
            if (failure is JSException)
                throw new HttpRequestException(failure.Message, failure);
            throw;
        }
    }

    /// <summary>The head is the status, its text, the URL if it was redirected, and then each header's name and value.</summary>
    static HttpResponseMessage Respond(HttpRequestMessage request, string[] head, FetchStream body)
    {
        var response = new HttpResponseMessage((HttpStatusCode)int.Parse(head[0]))
        {
            ReasonPhrase = head[1],
            RequestMessage = request,
            Content = new StreamContent(body),
        };
        if (head[2] != null)
            request.RequestUri = new Uri(head[2]);
        for (int i = 3; i < head.Length; i += 2)
            if (!response.Headers.TryAddWithoutValidation(head[i], head[i + 1]))
                response.Content.Headers.TryAddWithoutValidation(head[i], head[i + 1]);
        return response;
    }

    /// <summary>Cancelling aborts the exchange, which makes its pending step fail.</summary>
    public static async Task<T> Await<T>(Task<T> step, JSObject exchange, CancellationToken cancellation)
    {
        using CancellationTokenRegistration registration = cancellation.UnsafeRegister(static state => Close((JSObject)state), exchange);
        try { return await step.ConfigureAwait(false); }
        catch (JSException failure) when (cancellation.IsCancellationRequested)
        {
            throw new TaskCanceledException(null, failure, cancellation);
        }
    }

    public static void Close(JSObject exchange)
    {
        if (!exchange.IsDisposed)
            Abort(exchange);
        exchange.Dispose();
    }
}
