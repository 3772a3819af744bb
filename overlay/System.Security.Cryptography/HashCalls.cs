using System.Runtime.InteropServices;

namespace Cilica;

/// <summary>OpenSSL's digests, HMAC and PBKDF2, as the framework calls them. A true result is success.</summary>
[Supplies("CryptoNative_")]
static unsafe class HashCalls
{
    const string Library = "cilica";
    internal const int LargestDigest = 64;

    /// <summary>Stands for an <c>EVP_MD*</c>.</summary>
    internal enum Algorithm { Md5 = 1, Sha1, Sha256, Sha384, Sha512, Sha3_256, Sha3_384, Sha3_512, Shake128, Shake256 }

    public static Algorithm EvpMd5() => Algorithm.Md5;
    public static Algorithm EvpSha1() => Algorithm.Sha1;
    public static Algorithm EvpSha256() => Algorithm.Sha256;
    public static Algorithm EvpSha384() => Algorithm.Sha384;
    public static Algorithm EvpSha512() => Algorithm.Sha512;
    public static Algorithm EvpSha3_256() => Algorithm.Sha3_256;
    public static Algorithm EvpSha3_384() => Algorithm.Sha3_384;
    public static Algorithm EvpSha3_512() => Algorithm.Sha3_512;
    public static Algorithm EvpShake128() => Algorithm.Shake128;
    public static Algorithm EvpShake256() => Algorithm.Shake256;
    public static int GetMaxMdSize() => LargestDigest;

    public static int EvpMdSize(Algorithm algorithm) => algorithm switch
    {
        Algorithm.Md5 or Algorithm.Shake128 => 16,
        Algorithm.Sha1 => 20,
        Algorithm.Sha384 or Algorithm.Sha3_384 => 48,
        Algorithm.Sha512 or Algorithm.Sha3_512 => 64,
        _ => 32,
    };

    [DllImport(Library)] static extern int cilica_crypto_hash_read(void* hash, byte* output, int room, bool keepPlace);

    [DllImport(Library, EntryPoint = "cilica_crypto_hash_new")] public static extern void* EvpMdCtxCreate(Algorithm algorithm);
    [DllImport(Library, EntryPoint = "cilica_crypto_hash_copy")] public static extern void* EvpMdCtxCopyEx(void* hash);
    [DllImport(Library, EntryPoint = "cilica_crypto_hash_update")] public static extern bool EvpDigestUpdate(void* hash, byte* bytes, int length);
    [DllImport(Library, EntryPoint = "cilica_crypto_hash_free")] public static extern void EvpMdCtxDestroy(void* hash);
    [DllImport(Library, EntryPoint = "cilica_crypto_hmac_new")] public static extern void* HmacCreate(byte* key, int length, Algorithm algorithm);
    [DllImport(Library, EntryPoint = "cilica_crypto_hash_reset")] public static extern bool HmacReset(void* hash);

    [DllImport(Library, EntryPoint = "cilica_crypto_pbkdf2")]
    public static extern bool Pbkdf2(byte* password, int passwordLength, byte* salt, int saltLength, int rounds, Algorithm algorithm, byte* output, int length);

    public static bool EvpDigestReset(void* hash, Algorithm algorithm) => HmacReset(hash);
    public static bool EvpDigestFinalEx(void* hash, byte* output, int* length) => EvpDigestCurrent(hash, output, length);
    public static bool EvpDigestFinalXOF(void* hash, byte* output, int length) => EvpDigestCurrentXOF(hash, output, length);
    public static bool EvpDigestCurrentXOF(void* hash, byte* output, int length) => cilica_crypto_hash_read(hash, output, length, keepPlace: false) == length;

    /// <summary>The framework has checked that <paramref name="output"/> holds the digest.</summary>
    public static bool EvpDigestCurrent(void* hash, byte* output, int* length)
    {
        *length = cilica_crypto_hash_read(hash, output, LargestDigest, keepPlace: false);
        return true;
    }

    public static bool EvpDigestSqueeze(void* hash, byte* output, int length, int* isSupported)
    {
        *isSupported = 1;
        return cilica_crypto_hash_read(hash, output, length, keepPlace: true) == length;
    }

    public static void* HmacCopy(void* hash) => EvpMdCtxCopyEx(hash);
    public static bool HmacUpdate(void* hash, byte* bytes, int length) => EvpDigestUpdate(hash, bytes, length);
    public static bool HmacCurrent(void* hash, byte* output, int* length) => EvpDigestCurrent(hash, output, length);
    public static bool HmacFinal(void* hash, byte* output, int* length) => EvpDigestCurrent(hash, output, length);
    public static void HmacDestroy(void* hash) => EvpMdCtxDestroy(hash);

    public static bool EvpDigestOneShot(Algorithm algorithm, byte* source, int sourceLength, byte* output, int* length) =>
        (*length = Once(EvpMdCtxCreate(algorithm), source, sourceLength, output, LargestDigest)) > 0;

    public static bool EvpDigestXOFOneShot(Algorithm algorithm, byte* source, int sourceLength, byte* output, int length) =>
        Once(EvpMdCtxCreate(algorithm), source, sourceLength, output, length) == length;

    public static bool HmacOneShot(Algorithm algorithm, byte* key, int keyLength, byte* source, int sourceLength, byte* output, int* length) =>
        HmacCreate(key, keyLength, algorithm) is var hash && hash != null && (*length = Once(hash, source, sourceLength, output, LargestDigest)) > 0;

    static int Once(void* hash, byte* source, int sourceLength, byte* output, int room)
    {
        EvpDigestUpdate(hash, source, sourceLength);
        int length = cilica_crypto_hash_read(hash, output, room, keepPlace: false);
        EvpMdCtxDestroy(hash);
        return length;
    }
}
