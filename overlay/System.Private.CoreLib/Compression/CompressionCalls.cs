using System.Runtime.InteropServices;

namespace Cilica;

[Supplies("CompressionNative_")]
static unsafe class DeflateCalls
{
    const string Library = "cilica";

    [DllImport(Library, EntryPoint = "cilica_deflate_encoder_new")] public static extern int DeflateInit2_(void* stream, int level, int method, int windowBits, int memoryLevel, int strategy);
    [DllImport(Library, EntryPoint = "cilica_deflate_encode")] public static extern int Deflate(void* stream, int flush);
    [DllImport(Library, EntryPoint = "cilica_deflate_encoder_free")] public static extern int DeflateEnd(void* stream);
    [DllImport(Library, EntryPoint = "cilica_deflate_decoder_new")] public static extern int InflateInit2_(void* stream, int windowBits);
    [DllImport(Library, EntryPoint = "cilica_deflate_decoder_reset")] public static extern int InflateReset2_(void* stream, int windowBits);
    [DllImport(Library, EntryPoint = "cilica_deflate_decode")] public static extern int Inflate(void* stream, int flush);
    [DllImport(Library, EntryPoint = "cilica_deflate_decoder_free")] public static extern int InflateEnd(void* stream);
    [DllImport(Library, EntryPoint = "cilica_deflate_crc32")] public static extern uint Crc32(uint crc, byte* bytes, int length);
}

[Supplies("Brotli")]
static unsafe class BrotliCalls
{
    const string Library = "cilica";

    [DllImport(Library)] static extern void* cilica_brotli_decoder_new();
    [DllImport(Library)] static extern void* cilica_brotli_encoder_new();

    // The framework never passes an allocator.
    public static void* DecoderCreateInstance(void* allocate, void* free, void* context) => cilica_brotli_decoder_new();
    public static void* EncoderCreateInstance(void* allocate, void* free, void* context) => cilica_brotli_encoder_new();

    [DllImport(Library, EntryPoint = "cilica_brotli_decode")] public static extern int DecoderDecompressStream(void* state, int* availableIn, byte** nextIn, int* availableOut, byte** nextOut, int* total);
    [DllImport(Library, EntryPoint = "cilica_brotli_decode_all")] public static extern bool DecoderDecompress(int available, byte* input, int* length, byte* output);
    [DllImport(Library, EntryPoint = "cilica_brotli_decoder_is_finished")] public static extern bool DecoderIsFinished(void* state);
    [DllImport(Library, EntryPoint = "cilica_brotli_decoder_free")] public static extern void DecoderDestroyInstance(void* state);

    [DllImport(Library, EntryPoint = "cilica_brotli_encoder_set")] public static extern bool EncoderSetParameter(void* state, int parameter, uint value);
    [DllImport(Library, EntryPoint = "cilica_brotli_encode")] public static extern bool EncoderCompressStream(void* state, int operation, int* availableIn, byte** nextIn, int* availableOut, byte** nextOut, int* total);
    [DllImport(Library, EntryPoint = "cilica_brotli_encode_all")] public static extern bool EncoderCompress(int quality, int window, int mode, int available, byte* input, int* length, byte* output);
    [DllImport(Library, EntryPoint = "cilica_brotli_encoder_has_output")] public static extern bool EncoderHasMoreOutput(void* state);
    [DllImport(Library, EntryPoint = "cilica_brotli_bound")] public static extern nuint EncoderMaxCompressedSize(nuint length);
    [DllImport(Library, EntryPoint = "cilica_brotli_encoder_free")] public static extern void EncoderDestroyInstance(void* state);
}
