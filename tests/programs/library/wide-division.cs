// 128-bit division, with operands of every length and with the digits that make a guess too large.
using System;

var random = new Random(5);
ulong[] edges = [0, 1, 0x7fff_ffff, 0x8000_0000, 0xffff_fffe, 0xffff_ffff];
ulong Digit() => random.Next(3) == 0 ? (ulong)random.NextInt64(1L << 32) : edges[random.Next(edges.Length)];
UInt128 Number() => new UInt128(Digit() << 32 | Digit(), Digit() << 32 | Digit()) >> (random.Next(2) == 0 ? random.Next(128) : random.Next(4) * 32);

UInt128 sum = 0;
int zeroes = 0;
for (int i = 0; i < 200_000; i++)
{
    UInt128 left = Number(), right = Number();
    try { sum = sum * 31 + left / right + (left % right ^ (UInt128)((Int128)left / (Int128)(right >> 1))); }
    catch (DivideByZeroException) { zeroes++; }
}
Console.WriteLine($"{sum} {zeroes}");
