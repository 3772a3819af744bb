// An x86 instruction works exactly if its class says so, even one that the class library itself uses.
using System;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;

Vector128<byte> three = Vector128.Create((byte)3);
Console.WriteLine(Works(() => Sse2.And(three, three)) == Sse2.IsSupported);
Console.WriteLine(Works(() => Ssse3.Shuffle(three, three)) == Ssse3.IsSupported);
Console.WriteLine(Works(() => Sse41.Max(three, three)) == Sse41.IsSupported);

bool Works(Func<Vector128<byte>> compute)
{
    try { return compute() == three; }
    catch (PlatformNotSupportedException) { return false; }
}
