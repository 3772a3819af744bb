using System.Runtime.InteropServices;

namespace Cilica.Components;

/// <summary>
/// The functions of crates/component/src/http-client.wit, as the canonical ABI flattens them. A handle is an
/// <c>int</c>, and a result that is more than one value is written to the last parameter.
/// </summary>
static unsafe class WasiHttpCalls
{
    const string Types = "wasi:http/types@0.2.0", Handler = "wasi:http/outgoing-handler@0.2.0";
    const string Streams = "wasi:io/streams@0.2.0", Poll = "wasi:io/poll@0.2.0", Errors = "wasi:io/error@0.2.0";

    [WasmImportLinkage, DllImport(Types, EntryPoint = "[constructor]fields")] public static extern int NewFields();
    [WasmImportLinkage, DllImport(Types, EntryPoint = "[method]fields.append")] public static extern void Append(int fields, byte* name, int nameLength, byte* value, int valueLength, Answer* answer);
    [WasmImportLinkage, DllImport(Types, EntryPoint = "[method]fields.entries")] public static extern void Entries(int fields, Answer* answer);
    [WasmImportLinkage, DllImport(Types, EntryPoint = "[resource-drop]fields")] public static extern void DropFields(int fields);

    [WasmImportLinkage, DllImport(Types, EntryPoint = "[constructor]outgoing-request")] public static extern int NewRequest(int fields);
    [WasmImportLinkage, DllImport(Types, EntryPoint = "[method]outgoing-request.set-method")] public static extern int SetMethod(int request, int method, byte* other, int length);
    [WasmImportLinkage, DllImport(Types, EntryPoint = "[method]outgoing-request.set-scheme")] public static extern int SetScheme(int request, int isSome, int scheme, byte* other, int length);
    [WasmImportLinkage, DllImport(Types, EntryPoint = "[method]outgoing-request.set-authority")] public static extern int SetAuthority(int request, int isSome, byte* text, int length);
    [WasmImportLinkage, DllImport(Types, EntryPoint = "[method]outgoing-request.set-path-with-query")] public static extern int SetPath(int request, int isSome, byte* text, int length);
    [WasmImportLinkage, DllImport(Types, EntryPoint = "[method]outgoing-request.body")] public static extern void RequestBody(int request, Answer* answer);
    [WasmImportLinkage, DllImport(Types, EntryPoint = "[resource-drop]outgoing-request")] public static extern void DropRequest(int request);
    [WasmImportLinkage, DllImport(Handler, EntryPoint = "handle")] public static extern void Send(int request, int hasOptions, int options, Answer* answer);

    [WasmImportLinkage, DllImport(Types, EntryPoint = "[method]outgoing-body.write")] public static extern void OpenOutput(int body, Answer* answer);
    [WasmImportLinkage, DllImport(Types, EntryPoint = "[static]outgoing-body.finish")] public static extern void Finish(int body, int hasTrailers, int trailers, Answer* answer);
    [WasmImportLinkage, DllImport(Types, EntryPoint = "[resource-drop]outgoing-body")] public static extern void DropRequestBody(int body);

    [WasmImportLinkage, DllImport(Types, EntryPoint = "[method]future-incoming-response.subscribe")] public static extern int WatchFuture(int future);
    [WasmImportLinkage, DllImport(Types, EntryPoint = "[method]future-incoming-response.get")] public static extern void Get(int future, Answer* answer);
    [WasmImportLinkage, DllImport(Types, EntryPoint = "[resource-drop]future-incoming-response")] public static extern void DropFuture(int future);

    [WasmImportLinkage, DllImport(Types, EntryPoint = "[method]incoming-response.status")] public static extern int Status(int response);
    [WasmImportLinkage, DllImport(Types, EntryPoint = "[method]incoming-response.headers")] public static extern int Headers(int response);
    [WasmImportLinkage, DllImport(Types, EntryPoint = "[method]incoming-response.consume")] public static extern void ResponseBody(int response, Answer* answer);
    [WasmImportLinkage, DllImport(Types, EntryPoint = "[resource-drop]incoming-response")] public static extern void DropResponse(int response);
    [WasmImportLinkage, DllImport(Types, EntryPoint = "[method]incoming-body.stream")] public static extern void OpenInput(int body, Answer* answer);
    [WasmImportLinkage, DllImport(Types, EntryPoint = "[resource-drop]incoming-body")] public static extern void DropResponseBody(int body);

    [WasmImportLinkage, DllImport(Streams, EntryPoint = "[method]input-stream.read")] public static extern void Read(int input, long length, Answer* answer);
    [WasmImportLinkage, DllImport(Streams, EntryPoint = "[method]input-stream.subscribe")] public static extern int WatchInput(int input);
    [WasmImportLinkage, DllImport(Streams, EntryPoint = "[resource-drop]input-stream")] public static extern void DropInput(int input);
    [WasmImportLinkage, DllImport(Streams, EntryPoint = "[method]output-stream.check-write")] public static extern void Room(int output, Answer* answer);
    [WasmImportLinkage, DllImport(Streams, EntryPoint = "[method]output-stream.write")] public static extern void Write(int output, byte* bytes, int length, Answer* answer);
    [WasmImportLinkage, DllImport(Streams, EntryPoint = "[method]output-stream.flush")] public static extern void Flush(int output, Answer* answer);
    [WasmImportLinkage, DllImport(Streams, EntryPoint = "[method]output-stream.subscribe")] public static extern int WatchOutput(int output);
    [WasmImportLinkage, DllImport(Streams, EntryPoint = "[resource-drop]output-stream")] public static extern void DropOutput(int output);

    [WasmImportLinkage, DllImport(Poll, EntryPoint = "[method]pollable.ready")] public static extern int IsReady(int pollable);
    [WasmImportLinkage, DllImport(Poll, EntryPoint = "[resource-drop]pollable")] public static extern void DropPollable(int pollable);
    [WasmImportLinkage, DllImport(Errors, EntryPoint = "[method]error.to-debug-string")] public static extern void Describe(int error, Answer* answer);
    [WasmImportLinkage, DllImport(Errors, EntryPoint = "[resource-drop]error")] public static extern void DropError(int error);
}

/// <summary>Room for the largest result. A variant is a byte, and then its payload at the payload's alignment.</summary>
unsafe struct Answer
{
    fixed long _words[8];

    public readonly bool IsError => Tag(0) != 0;

    public readonly byte Tag(int offset) => (byte)Word(offset & ~3, 8 * (offset & 3));

    public readonly int Word(int offset, int shift = 0) => (int)(_words[offset / 8] >> (8 * (offset & 4) + shift));

    public readonly ulong Long(int offset) => (ulong)_words[offset / 8];
}
