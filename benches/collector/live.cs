// The collector at a chosen size of live heap: 2 GB of small trees, of which one in twenty replaces a live one.
using System;
using System.Diagnostics;

const int NodeBytes = 16, Depth = 8, TreeBytes = NodeBytes << (Depth + 1);
int liveMegabytes = int.Parse(args[0]), percent = int.Parse(args[1]);
var forest = new Node[liveMegabytes * 1_000_000L / TreeBytes];
for (int i = 0; i < forest.Length; i++) forest[i] = Grow(Depth, i);

uint state = 1;
long checksum = 0, longestPause = 0, start = Stopwatch.GetTimestamp(), previous = start;
for (int count = 0; count < 20_000_000L * percent / TreeBytes; count++)
{
    Node tree = Grow(Depth, count);
    if (count % 20 == 0)
    {
        ref Node slot = ref forest[(ulong)(state = state * 1664525 + 1013904223) * (uint)forest.Length >> 32];
        checksum += slot.Left.Right.Value;
        slot = tree;
    }
    long now = Stopwatch.GetTimestamp();
    (longestPause, previous) = (Math.Max(longestPause, now - previous), now);
}
Console.Error.WriteLine($"elapsed_ms {Stopwatch.GetElapsedTime(start).TotalMilliseconds:F0}");
Console.Error.WriteLine($"pause_ms {Stopwatch.GetElapsedTime(0, longestPause).TotalMilliseconds:F1}");
Console.WriteLine($"checksum {checksum}");

static Node Grow(int depth, int value) => depth == 0 ? new(value, null, null) : new(value, Grow(depth - 1, value + 1), Grow(depth - 1, value + 2));

sealed record Node(int Value, Node Left, Node Right);
