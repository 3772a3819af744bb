extern alias Target;

using System;
using System.Collections.Generic;
using System.Diagnostics.Metrics;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;
using Target::System.Net.Http;

namespace Cilica.JavaScript;

/// <summary>Cookies, proxies, certificates and decompression are the host's, so their settings throw.</summary>
[Patch(typeof(HttpClientHandler), Whole = true)]
static class HttpClientHandlerPatch
{
    sealed class Settings
    {
        public bool FollowsRedirects = true;
        public Dictionary<string, object> Properties;
        public IMeterFactory MeterFactory;
    }

    static ConditionalWeakTable<HttpClientHandler, Settings> s_settings;

    static Settings Of(HttpClientHandler handler) => (s_settings ??= new()).GetValue(handler, static _ => new Settings());

    [Named(".ctor")]
    public static void Construct(HttpClientHandler self) { }

    public static void Dispose(HttpClientHandler self, bool disposing) => self._disposed = true;

    public static bool get_SupportsAutomaticDecompression(HttpClientHandler self) => false;
    public static bool get_SupportsProxy(HttpClientHandler self) => false;
    public static bool get_SupportsRedirectConfiguration(HttpClientHandler self) => true;
    public static bool get_AllowAutoRedirect(HttpClientHandler self) => Of(self).FollowsRedirects;
    public static void set_AllowAutoRedirect(HttpClientHandler self, bool value) => Of(self).FollowsRedirects = value;
    public static IDictionary<string, object> get_Properties(HttpClientHandler self) => Of(self).Properties ??= [];
    public static IMeterFactory get_MeterFactory(HttpClientHandler self) => Of(self).MeterFactory;
    public static void set_MeterFactory(HttpClientHandler self, IMeterFactory value) => Of(self).MeterFactory = value;

    public static HttpResponseMessage Send(HttpClientHandler self, HttpRequestMessage request, CancellationToken cancellation) =>
        Hosting.IsComponent() ? SendAsync(self, request, cancellation).GetAwaiter().GetResult()
        : throw new PlatformNotSupportedException("A request cannot be sent synchronously under JavaScript. Use await with SendAsync.");

    public static Task<HttpResponseMessage> SendAsync(HttpClientHandler self, HttpRequestMessage request, CancellationToken cancellation)
    {
        ArgumentNullException.ThrowIfNull(request);
        ObjectDisposedException.ThrowIf(self._disposed, self);
        return Hosting.IsComponent()
            ? Components.WasiHttp.SendAsync(request, Of(self).FollowsRedirects, cancellation)
            : Fetch.SendAsync(request, Of(self).FollowsRedirects, cancellation);
    }
}

[Patch(typeof(SocketsHttpHandler), Whole = true)]
static class SocketsHttpHandlerPatch
{
    public static bool get_IsSupported() => false;
}
