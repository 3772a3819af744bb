// Every supported hash, key derivation and cipher, at once and in steps.
using System;
using System.IO;
using System.Linq;
using System.Security.Cryptography;

byte[] Bytes(int length, int seed = 1) => Enumerable.Range(0, length).Select(i => (byte)(i * 31 + seed * 7 + (i >> 5))).ToArray();
string Hex(byte[] bytes) => Convert.ToHexStringLower(bytes);
string Brief(byte[] bytes) => bytes.Length + ":" + Hex(MD5.HashData(bytes))[..12];
string Failure(Action action) { try { action(); return "fine"; } catch (Exception e) { return e.GetType().Name; } }

foreach (var name in new[] { "MD5", "SHA1", "SHA256", "SHA384", "SHA512", "SHA3-256", "SHA3-384", "SHA3-512" }.Select(n => new HashAlgorithmName(n)))
{
    Console.WriteLine($"{name} {Hex(CryptographicOperations.HashData(name, []))}");
    Console.WriteLine("  " + string.Join(" ", new[] { 0, 20, 300 }.Select(key => Brief(CryptographicOperations.HmacData(name, Bytes(key), Bytes(1000))))));
    foreach (var steps in new[] { IncrementalHash.CreateHash(name), IncrementalHash.CreateHMAC(name, Bytes(9)) })
    {
        steps.AppendData(Bytes(77));
        using var copy = steps.Clone();
        byte[] early = steps.GetCurrentHash();
        steps.AppendData(Bytes(200, 2));
        Console.WriteLine($"  {Brief(early)} {Brief(steps.GetHashAndReset())} {Brief(steps.GetHashAndReset())} {Brief(copy.GetHashAndReset())}");
        steps.Dispose();
    }
    Console.WriteLine($"  hkdf {Brief(HKDF.DeriveKey(name, Bytes(22), 100, Bytes(13), Bytes(10)))} {Brief(HKDF.Extract(name, Bytes(5)))}");
    if (name != HashAlgorithmName.MD5)
        Console.WriteLine($"  pbkdf2 {Brief(Rfc2898DeriveBytes.Pbkdf2("pässword", Bytes(8), 50, name, 70))} {Brief(Rfc2898DeriveBytes.Pbkdf2("", Bytes(0), 1, name, 1))}");
}
using (var sha = SHA256.Create())
using (var mac = new HMACSHA512(Bytes(4)))
    Console.WriteLine($"objects {Hex(sha.ComputeHash(new MemoryStream(Bytes(10_000))))} {Brief(mac.ComputeHash(Bytes(3)))} {Brief(await SHA1.HashDataAsync(new MemoryStream(Bytes(5000))))}");
Console.WriteLine($"counter {Brief(SP800108HmacCounterKdf.DeriveBytes(Bytes(32), HashAlgorithmName.SHA256, "label", "context", 50))}");
using (var shake = new Shake256())
{
    shake.AppendData(Bytes(500));
    Console.WriteLine($"shake {Hex(Shake128.HashData(Bytes(3), 20))} {Brief(shake.GetCurrentHash(400))} {Brief(shake.GetHashAndReset(7))} {Brief(shake.GetHashAndReset(0))}");
}

foreach (int keyLength in new[] { 16, 24, 32 })
{
    using var aes = Aes.Create();
    (aes.Key, aes.IV) = (Bytes(keyLength), Bytes(16, 3));
    byte[] text = Bytes(333, 4), ecb = aes.EncryptEcb(text, PaddingMode.ANSIX923), cbc = aes.EncryptCbc(text, aes.IV);
    byte[] cfb8 = aes.EncryptCfb(text, aes.IV), cfb128 = aes.EncryptCfb(text, aes.IV, PaddingMode.PKCS7, 128);
    Console.WriteLine($"aes {keyLength} {Brief(ecb)} {Brief(cbc)} {Brief(cfb8)} {Brief(cfb128)} {Brief(aes.EncryptCbc(Bytes(0), aes.IV))}");
    Console.WriteLine($"  {Brief(aes.DecryptEcb(ecb, PaddingMode.ANSIX923))} {Brief(aes.DecryptCbc(cbc, aes.IV))} {Brief(aes.DecryptCfb(cfb8, aes.IV))} {Brief(aes.DecryptCfb(cfb128, aes.IV, PaddingMode.PKCS7, 128))}");

    var streamed = new MemoryStream();
    using ICryptoTransform encryptor = aes.CreateEncryptor();
    using (var stream = new CryptoStream(streamed, encryptor, CryptoStreamMode.Write))
        foreach (byte[] piece in text.Chunk(25))
            stream.Write(piece);
    var back = new MemoryStream();
    new CryptoStream(new MemoryStream(cbc), aes.CreateDecryptor(), CryptoStreamMode.Read).CopyTo(back);
    Console.WriteLine($"  {Brief(streamed.ToArray())} again {Brief(encryptor.TransformFinalBlock(text, 0, text.Length))} {Brief(back.ToArray())}");
    Console.WriteLine($"  {Failure(() => aes.DecryptCbc(cbc[..30], aes.IV))} {Failure(() => aes.EncryptEcb(text, PaddingMode.None))}");

    foreach (int tagLength in new[] { 12, 13, 16 })
    {
        using var gcm = new AesGcm(aes.Key, tagLength);
        byte[] secret = new byte[text.Length], tag = new byte[tagLength], opened = new byte[text.Length];
        gcm.Encrypt(Bytes(12), text, secret, tag, Bytes(tagLength - 12));
        gcm.Decrypt(Bytes(12), secret, tag, opened, Bytes(tagLength - 12));
        Console.Write($"  gcm {Brief(secret)} {Hex(tag)} {Brief(opened)}");
        tag[^1] ^= 1;
        Console.WriteLine($" {Failure(() => gcm.Decrypt(Bytes(12), secret, tag, opened, Bytes(tagLength - 12)))} {opened.Max()}");
    }
}
var chacha = new ChaCha20Poly1305(Bytes(32));
byte[] message = Bytes(100), seal = new byte[16];
chacha.Encrypt(Bytes(12), message, message, seal, Bytes(5));
Console.Write($"chacha {Brief(message)} {Hex(seal)}");
chacha.Decrypt(Bytes(12), message, seal, message, Bytes(5));
chacha.Dispose();
Console.WriteLine($" {Brief(message)} {Failure(() => chacha.Encrypt(Bytes(12), message, message, seal))}");

byte[] random = RandomNumberGenerator.GetBytes(4096);
Console.WriteLine($"random {random.Distinct().Count() > 200} {RandomNumberGenerator.GetInt32(5, 6)} {CryptographicOperations.FixedTimeEquals(random, random)} {Guid.NewGuid().Version}");
