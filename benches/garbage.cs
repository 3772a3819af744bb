// Memory: allocates 10 GB of arrays while 10 MB stay live. Survivors are replaced too, so old objects also die.
using System;
using System.Diagnostics;

const long FullBytes = 10_000_000_000;
const int MeanLength = 500, LiveArrays = 10_000_000 / MeanLength;
long budget = FullBytes / 100 * (args.Length > 0 ? int.Parse(args[0]) : 100);

var live = new byte[LiveArrays][];
for (int i = 0; i < live.Length; i++) live[i] = new byte[MeanLength];
var recent = new byte[16][];

uint state = 1;
long allocated = 0, checksum = 0;
var clock = Stopwatch.StartNew();
for (int count = 0; allocated < budget; count++)
{
    var array = new byte[1 + Next(2 * MeanLength)];
    array[^1] = (byte)count;
    allocated += array.Length;
    recent[count % recent.Length] = array;
    if (count % 64 != 0) continue;
    ref byte[] slot = ref live[Next(live.Length)];
    checksum += slot[^1] + slot.Length;
    slot = array;
}
Console.Error.WriteLine($"elapsed_ms {clock.ElapsedMilliseconds}");
Console.WriteLine($"allocated {allocated}");
Console.WriteLine($"checksum {checksum}");

int Next(int bound) => (int)((ulong)(state = state * 1664525 + 1013904223) * (uint)bound >> 32);
