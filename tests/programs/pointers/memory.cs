// Library code that reads, writes or searches values of the size of a pointer.
using System;
using System.Buffers.Binary;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;

int size = IntPtr.Size;
nint block = Marshal.AllocHGlobal(3 * size);
for (int i = 2; i >= 0; i--) Marshal.WriteIntPtr(block, i * size, i - 1);
for (int i = 0; i < 3; i++) Console.WriteLine((long)Marshal.ReadIntPtr(block, i * size));
Marshal.FreeHGlobal(block);

nint[] values = [9, 8, 7, 1, 2, 3, 4, 5, 6, 20, 30, 2];
Console.WriteLine(values.AsSpan().IndexOfAnyInRange(2, 3) + " " + values.AsSpan().LastIndexOfAnyInRange(3, 5));
Console.WriteLine(values.AsSpan().IndexOfAnyExceptInRange(1, 9) + " " + values.AsSpan().LastIndexOfAnyExceptInRange(1, 9));

BinaryPrimitives.ReverseEndianness(values, values);
Console.WriteLine((long)(values[1] >> (8 * size - 8)) + " " + (long)BinaryPrimitives.ReverseEndianness(values[10]));
Console.WriteLine((long)nint.BigMul(nint.MinValue, 6, out nint low) + " " + (long)low);
Console.WriteLine((ulong)nuint.BigMul(nuint.MaxValue, 6, out nuint unsignedLow) + " " + (ulong)~unsignedLow);
Console.WriteLine(BitOperations.RoundUpToPowerOf2(nuint.MaxValue) == 0);
Console.WriteLine(Vector64.Create(nuint.MaxValue).ExtractMostSignificantBits() & 1);
Console.WriteLine(Vector128.GreaterThanAll(Vector128.Create(nuint.MaxValue), Vector128<nuint>.Indices));
Console.WriteLine((long)(Vector128.Create((nint)(-8)) >> 2)[1]);

foreach (long value in new[] { long.MinValue, -1, 200, 70000, long.MaxValue })
{
    Console.WriteLine(byte.CreateSaturating(value) + " " + uint.CreateSaturating(value) + " " + UInt128.CreateSaturating(value));
    Console.WriteLine(sbyte.CreateSaturating((uint)value) + " " + int.CreateSaturating((uint)value));
    Console.WriteLine(short.CreateSaturating((UInt128)value) + " " + Int128.CreateSaturating((UInt128)value));
}

try
{
    Console.WriteLine(new IntPtr(1L << 40).ToInt64() == 1L << 40);
}
catch (OverflowException)
{
    Console.WriteLine(size == 4);
}
