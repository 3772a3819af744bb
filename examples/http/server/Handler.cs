using System.Text;
using static ServerWorld.wit.Imports.wasi.http.ITypesImports;

namespace ServerWorld.wit.Exports.wasi.http;

public partial class IncomingHandlerExportsImpl : IIncomingHandlerExports
{
    public static void Handle(IncomingRequest request, ResponseOutparam responseOut)
    {
        string text = $"Hello from {request.PathWithQuery()}";
        request.Dispose();

        var response = new OutgoingResponse(Fields.FromList([("content-type", "text/plain"u8.ToArray())]));
        OutgoingBody body = response.Body();
        ResponseOutparam.Set(responseOut, Result<OutgoingResponse, ErrorCode>.Ok(response));
        using (var stream = body.Write())
            foreach (byte[] piece in Encoding.UTF8.GetBytes(text).Chunk(4096))
                stream.BlockingWriteAndFlush(piece);
        OutgoingBody.Finish(body, null);
    }
}
