// Talks to the server of requests.mjs, whose address is the argument. Prints the same under dotnet.
using System;
using System.Linq;
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;

using var client = new HttpClient { BaseAddress = new Uri(args[0]) };

async Task Show(HttpRequestMessage request)
{
    using HttpResponseMessage response = await client.SendAsync(request);
    string text = await response.Content.ReadAsStringAsync();
    string echo = response.Headers.TryGetValues("x-echo", out var values) ? string.Join("|", values) : "none";
    Console.WriteLine($"{(int)response.StatusCode} {response.Content.Headers.ContentType} {echo} {text.Length} {text[..Math.Min(40, text.Length)]}");
}

await Show(new(HttpMethod.Get, "/echo?q=caf%C3%A9") { Headers = { { "x-echo", "one" } } });
await Show(new(HttpMethod.Put, "/echo") { Content = new StringContent(string.Concat(Enumerable.Repeat("é0123456789", 30_000))) });
await Show(new(HttpMethod.Post, "/moved") { Content = new StringContent("dropped") });
await Show(new(HttpMethod.Get, "/missing"));

// The first is answered only once the second has arrived.
Task<string> waiting = client.GetStringAsync("/wait");
Console.WriteLine($"{await client.GetStringAsync("/release")} {await waiting}");

try { await client.GetAsync("/never", new CancellationTokenSource(50).Token); }
catch (OperationCanceledException) { Console.WriteLine("cancelled"); }
try { await client.GetAsync("/reset"); }
catch (HttpRequestException) { Console.WriteLine("failed"); }
