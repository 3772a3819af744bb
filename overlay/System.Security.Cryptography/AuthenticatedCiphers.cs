extern alias Target;

using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Target::System.Security.Cryptography;
using Handle = Target::Microsoft.Win32.SafeHandles.SafeEvpCipherCtxHandle;

namespace Cilica;

/// <summary>OpenSSL takes a message in steps and the runtime takes it whole, so a handle only stands for its key.</summary>
static unsafe class AuthenticatedCiphers
{
    public struct Bytes(byte* start, int length)
    {
        public byte* Start = start;
        public int Length = length;
    }

    public struct Message
    {
        public Bytes Key, Nonce, Associated, Text, Tag;
        public bool Encrypts;
    }

    [DllImport("cilica")] public static extern bool cilica_crypto_aes_gcm(Message* message);
    [DllImport("cilica")] public static extern bool cilica_crypto_chacha20_poly1305(Message* message);

    static ConditionalWeakTable<Handle, byte[]> s_keys;

    public static Handle Keep(ReadOnlySpan<byte> key)
    {
        var handle = new Handle();
        (s_keys ??= []).Add(handle, key.ToArray());
        return handle;
    }

    public static void Forget(Handle handle)
    {
        if (s_keys.Remove(handle, out byte[] key))
            CryptographicOperations.ZeroMemory(key);
        handle.Dispose();
    }

    public static void Transform(
        delegate*<Message*, bool> cipher, Handle handle, bool encrypts,
        ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> input, Span<byte> output, ReadOnlySpan<byte> tag, ReadOnlySpan<byte> associated)
    {
        ObjectDisposedException.ThrowIf(!s_keys.TryGetValue(handle, out byte[] key), handle);
        input.CopyTo(output);
        fixed (byte* keyStart = key, nonceStart = nonce, associatedStart = associated, textStart = output, tagStart = tag)
        {
            var message = new Message
            {
                Key = new(keyStart, key.Length),
                Nonce = new(nonceStart, nonce.Length),
                Associated = new(associatedStart, associated.Length),
                Text = new(textStart, output.Length),
                Tag = new(tagStart, tag.Length),
                Encrypts = encrypts,
            };
            if (cipher(&message))
                return;
        }
        output.Clear();
        throw new AuthenticationTagMismatchException();
    }
}

[Patch(typeof(AesGcm))]
static unsafe class AesGcmPatch
{
    public static bool get_IsSupported() => true;
    public static void ImportKey(AesGcm self, ReadOnlySpan<byte> key) => self._ctxHandle = AuthenticatedCiphers.Keep(key);
    public static void Dispose(AesGcm self) => AuthenticatedCiphers.Forget(self._ctxHandle);

    public static void EncryptCore(AesGcm self, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> plaintext, Span<byte> ciphertext, Span<byte> tag, ReadOnlySpan<byte> associated) =>
        AuthenticatedCiphers.Transform(&AuthenticatedCiphers.cilica_crypto_aes_gcm, self._ctxHandle, encrypts: true, nonce, plaintext, ciphertext, tag, associated);

    public static void DecryptCore(AesGcm self, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> ciphertext, ReadOnlySpan<byte> tag, Span<byte> plaintext, ReadOnlySpan<byte> associated) =>
        AuthenticatedCiphers.Transform(&AuthenticatedCiphers.cilica_crypto_aes_gcm, self._ctxHandle, encrypts: false, nonce, ciphertext, plaintext, tag, associated);
}

[Patch(typeof(ChaCha20Poly1305))]
static unsafe class ChaCha20Poly1305Patch
{
    public static bool get_IsSupported() => true;
    public static void ImportKey(ChaCha20Poly1305 self, ReadOnlySpan<byte> key) => self._ctxHandle = AuthenticatedCiphers.Keep(key);
    public static void Dispose(ChaCha20Poly1305 self) => AuthenticatedCiphers.Forget(self._ctxHandle);

    public static void EncryptCore(ChaCha20Poly1305 self, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> plaintext, Span<byte> ciphertext, Span<byte> tag, ReadOnlySpan<byte> associated) =>
        AuthenticatedCiphers.Transform(&AuthenticatedCiphers.cilica_crypto_chacha20_poly1305, self._ctxHandle, encrypts: true, nonce, plaintext, ciphertext, tag, associated);

    public static void DecryptCore(ChaCha20Poly1305 self, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> ciphertext, ReadOnlySpan<byte> tag, Span<byte> plaintext, ReadOnlySpan<byte> associated) =>
        AuthenticatedCiphers.Transform(&AuthenticatedCiphers.cilica_crypto_chacha20_poly1305, self._ctxHandle, encrypts: false, nonce, ciphertext, plaintext, tag, associated);
}
