// cilica build fetch.cs --target component && jco run fetch.wasm URL [TEXT TO POST]
using var client = new HttpClient();
using HttpResponseMessage response =
    await (args.Length > 1 ? client.PostAsync(args[0], new StringContent(args[1])) : client.GetAsync(args[0]));
Console.WriteLine($"{(int)response.StatusCode} {response.Content.Headers.ContentType}");
Console.WriteLine(await response.Content.ReadAsStringAsync());
