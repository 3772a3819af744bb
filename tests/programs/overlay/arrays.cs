// Array's untyped methods, the interfaces of vectors, and block moves of every short length.
using System;
using System.Buffers;
using System.Collections.Generic;

Report("unbox", () => Copied(new object[] { 1, null }, new int?[2]));
Report("box nullable", () => Copied(new int?[] { 1, null }, new object[2]));
Report("unbox null", () => Copied(new object[] { 1, null }, new int[2]));
Report("struct with reference", () => Copied(new object[] { ("a", 1L), ("b", 2L) }, new (string, long)[2]));
Report("enum", () => Copied(new[] { 1, 2 }, new DayOfWeek[2]));
Report("rank", () => Copied(new int[1, 2], new int[2]));
Report("unrelated", () => Copied(new string[2], new Version[2]));

var grid = (int[,])Array.CreateInstanceFromArrayType(typeof(int[,]), [2, 3], [-1, 5]);
grid.SetValue((short)9, 0, 7);
var twin = (int[,])grid.Clone();
Array.Clear(grid);
Report("bounds", () => (twin[0, 7], twin.GetValue(0, 7), grid[0, 7], twin.GetLowerBound(0), twin.GetUpperBound(1)));
Report("no dimension", () => grid.GetLength(2));
Report("no second dimension", () => new int[3].GetUpperBound(1));
Report("set wider", () => { grid.SetValue(9L, 0, 7); return 0; });

Array natives = new nint[] { 3, -1, 2, 7 };
Array.Sort(natives);
Array.Reverse(natives);
Report("native", () => string.Join(",", (nint[])natives) + " " + Array.IndexOf(natives, (nint)2));

IList<string> list = new[] { "a", "b" };
Report("list", () => (list.Count, list[1], list.IndexOf("b"), list.Contains("c"), list.IsReadOnly, ((IReadOnlyList<object>)list)[0]));
Report("add", () => { list.Add("c"); return 0; });
Report("past the end", () => list[2]);

float[] keys = [2, float.NaN, 1];
string[] items = ["two", "nan", "one"];
Array.Sort(keys, items);
Report("pairs", () => string.Join(",", items));

int[] rented = ArrayPool<int>.Shared.Rent(17);
ArrayPool<int>.Shared.Return(rented);
Report("pool", () => (rented.Length, rented == ArrayPool<int>.Shared.Rent(32), rented == ArrayPool<int>.Shared.Rent(32)));

uint hash = 0;
var bytes = new byte[320];
for (int length = 0; length < 270; length++)
    foreach (int to in (int[])[0, 7, 9, 40])
    {
        for (int i = 0; i < bytes.Length; i++)
            bytes[i] = (byte)(i | 1);
        Array.Copy(bytes, 8, bytes, to, length);
        Mix();
        bytes.AsSpan(to, length).Clear();
        Mix();
    }
Console.WriteLine(hash);

void Mix()
{
    foreach (byte value in bytes)
        hash = hash * 31 + value;
}

static string Copied<T>(Array from, T[] to)
{
    Array.Copy(from, to, 2);
    return string.Join(",", to);
}

static void Report(string label, Func<object> action)
{
    try { Console.WriteLine(label + ": " + action()); }
    catch (Exception e) { Console.WriteLine(label + ": " + e.GetType().Name + ": " + e.Message); }
}
