using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Cilica;

/// <summary>What differs in a library for a plug-in host, and in a component.</summary>
public static unsafe class Hosting
{
    /// <summary>A constant that the importer supplies: whether this is a library, and a plain module.</summary>
    public static bool IsPlugIn() => false;

    /// <summary>Likewise.</summary>
    public static bool IsComponent() => false;

    /// <summary>
    /// <c>cabi_realloc</c>, which the host may call first of all, and in which no import may be called. Even an empty
    /// block is one that <c>NativeMemory.Free</c> takes.
    /// </summary>
    public static void* Reallocate(void* block, nuint oldSize, nuint alignment, nuint size)
    {
        Startup.StartRuntime();
        void* resized = Runtime.realloc(block, size == 0 ? 1 : size);
        if (resized == null)
            Intrinsics.Trap();
        return resized;
    }

    /// <summary>A plug-in cannot end the host's process, so it traps.</summary>
    internal static void Fail(string heading, string detail)
    {
        Report(heading);
        Report(detail);
        Report("\n");
        Intrinsics.Trap();
    }

    static void Report(string text)
    {
        fixed (byte* start = &NativeCalls.Utf8(text ?? ""))
        {
            int written;
            nint* piece = stackalloc nint[] { (nint)start, 0 };
            while (start[piece[1]] != 0)
                piece[1]++;
            OptionalWasi.fd_write(StandardStreams.Error, piece, 1, &written);
        }
    }

    internal static ulong HashSeed()
    {
        ulong seed = 0x9e37_79b9_7f4a_7c15;
        if (IsPlugIn())
            OptionalWasi.random_get((byte*)&seed, sizeof(ulong));
        else
            Wasi.random_get((byte*)&seed, sizeof(ulong));
        return seed;
    }
}

/// <summary>Imports of WASI if the module has any others. If not, they fail.</summary>
static unsafe class OptionalWasi
{
    const string Module = "cilica:optional";

    [DllImport(Module)] public static extern int fd_write(int file, nint* pieces, int count, int* written);
    [DllImport(Module)] public static extern int random_get(byte* buffer, int length);
}

[Patch(typeof(Marvin))]
static class MarvinSeedPatch
{
    public static ulong GenerateSeed() => Hosting.HashSeed();
}

[Patch(typeof(HashCode))]
static class HashCodeSeedPatch
{
    public static uint GenerateGlobalSeed() => (uint)Hosting.HashSeed();
}

[Patch(typeof(RandomizedStringEqualityComparer))]
static class ComparerSeedPatch
{
    [Named(".ctor")]
    public static void Construct(RandomizedStringEqualityComparer self, IEqualityComparer<string> underlying)
    {
        Unsafe.AsRef(in self._underlyingComparer) = underlying;
        Unsafe.As<RandomizedStringEqualityComparer.MarvinSeed, ulong>(ref Unsafe.AsRef(in self._seed)) = Hosting.HashSeed();
    }
}
