using System;
using System.Runtime.InteropServices;

namespace Cilica;

/// <summary>OpenSSL's AES without authentication. The framework pads, and passes whole blocks.</summary>
[Supplies("CryptoNative_")]
static unsafe class CipherCalls
{
    const string Library = "cilica";

    enum Mode { Ecb, Cbc, Cfb8, Cfb128 }

    [DllImport(Library)] static extern void* cilica_crypto_aes_new(Mode mode, byte* key, int length, byte* vector, bool encrypts);
    [DllImport(Library)] static extern void cilica_crypto_aes_reset(void* cipher, byte* vector);
    [DllImport(Library)] static extern bool cilica_crypto_aes_transform(void* cipher, byte* bytes, int length);
    [DllImport(Library, EntryPoint = "cilica_crypto_aes_free")] public static extern void EvpCipherDestroy(void* cipher);

    /// <summary>Stands for an <c>EVP_CIPHER*</c>.</summary>
    static int Kind(int keyBits, Mode mode) => keyBits << 8 | (int)mode;

    public static int EvpAes128Ecb() => Kind(128, Mode.Ecb);
    public static int EvpAes192Ecb() => Kind(192, Mode.Ecb);
    public static int EvpAes256Ecb() => Kind(256, Mode.Ecb);
    public static int EvpAes128Cbc() => Kind(128, Mode.Cbc);
    public static int EvpAes192Cbc() => Kind(192, Mode.Cbc);
    public static int EvpAes256Cbc() => Kind(256, Mode.Cbc);
    public static int EvpAes128Cfb8() => Kind(128, Mode.Cfb8);
    public static int EvpAes192Cfb8() => Kind(192, Mode.Cfb8);
    public static int EvpAes256Cfb8() => Kind(256, Mode.Cfb8);
    public static int EvpAes128Cfb128() => Kind(128, Mode.Cfb128);
    public static int EvpAes192Cfb128() => Kind(192, Mode.Cfb128);
    public static int EvpAes256Cfb128() => Kind(256, Mode.Cfb128);

    public static void* EvpCipherCreate2(int kind, byte* key, int keyBits, byte* vector, int direction) =>
        cilica_crypto_aes_new((Mode)(byte)kind, key, (kind >> 8) / 8, (Mode)(byte)kind == Mode.Ecb ? null : vector, encrypts: direction == 1);

    public static bool EvpCipherCtxSetPadding(void* cipher, int padding) => padding == 0;

    public static bool EvpCipherReset(void* cipher, byte* vector, int length)
    {
        cilica_crypto_aes_reset(cipher, length == 16 ? vector : null);
        return true;
    }

    public static bool EvpCipherUpdate(void* cipher, byte* output, int* written, byte* input, int length)
    {
        new ReadOnlySpan<byte>(input, length).CopyTo(new Span<byte>(output, length));
        *written = length;
        return cilica_crypto_aes_transform(cipher, output, length);
    }

    public static bool EvpCipherFinalEx(void* cipher, byte* output, int* written)
    {
        *written = 0;
        return true;
    }
}
