extern alias Target;

using System;
using Target::System.Security.Cryptography;

namespace Cilica;

/// <summary>What the framework asks of OpenSSL as a whole.</summary>
[Supplies("CryptoNative_")]
static unsafe class LibraryCalls
{
    public static int EnsureOpenSslInitialized() => 0;

    /// <summary>Makes <c>IsSupported</c> false for each algorithm that no patch answers for.</summary>
    public static bool OpenSslAvailable() => false;
    public static bool IsSignatureAlgorithmAvailable(byte* name) => false;
    public static bool EvpKemAvailable(byte* name) => false;

    public static bool GetRandomBytes(byte* buffer, int length) => Interop.Sys.GetCryptographicallySecureRandomBytes(buffer, length) == 0;

    /// <summary>Without these, the framework builds HKDF and SP 800-108 on HMAC itself.</summary>
    public static void* EvpKdfFetch(byte* name, int* isSupported) => (void*)(*isSupported = 0);
    public static void* EvpMacFetch(byte* name, int* isSupported) => (void*)(*isSupported = 0);

    // No call queues an error.
    public static ulong ErrClearError() => 0;
    public static ulong ErrPeekLastError() => 0;
    public static ulong ErrGetExceptionError(int* isOutOfMemory) => (ulong)(*isOutOfMemory = 0);
    public static void ErrErrorStringN(ulong error, byte* buffer, int room) => *buffer = 0;
}

/// <summary>The framework assumes that WASI has neither.</summary>
[Patch("Internal.Cryptography.Helpers")]
static class AvailabilityPatch
{
    public static bool get_HasMD5() => true;
    public static bool get_HasSymmetricEncryption() => true;
}

/// <summary>Keeps OpenSSL's own derivation, which is never chosen, out of the program and its warnings.</summary>
[Patch(typeof(HKDF))]
static class KeyDerivationPatch
{
    [Named(".cctor")] public static void Initialize() { }

    public static void Extract(HashAlgorithmName hash, int length, ReadOnlySpan<byte> secret, ReadOnlySpan<byte> salt, Span<byte> key) =>
        HKDFManagedImplementation.Extract(hash, length, secret, salt, key);

    public static void Expand(HashAlgorithmName hash, int length, ReadOnlySpan<byte> key, Span<byte> output, ReadOnlySpan<byte> info) =>
        HKDFManagedImplementation.Expand(hash, length, key, output, info);

    public static void DeriveKeyCore(HashAlgorithmName hash, int length, ReadOnlySpan<byte> secret, Span<byte> output, ReadOnlySpan<byte> salt, ReadOnlySpan<byte> info) =>
        HKDFManagedImplementation.DeriveKey(hash, length, secret, output, salt, info);
}
