// The default comparer of each kind of type, and tables keyed by strings.
using System;
using System.Collections.Generic;

Show(1, 2);
Show<int?>(null, 2);
Show("a", "b");
Show(("a", 1), ("a", 2));
Show<(string, int)?>(("a", 1), null);
Show(DayOfWeek.Friday, DayOfWeek.Monday);
Show<object>(1, 2);
Show(new Version(1, 2), new Version(1, 2));
Console.WriteLine(EqualityComparer<KeyValuePair<string, int>>.Default.Equals(new("a", 1), new("a", 1)));

foreach (IEqualityComparer<string> comparer in (IEqualityComparer<string>[])[EqualityComparer<string>.Default, StringComparer.Ordinal, StringComparer.OrdinalIgnoreCase])
{
    var table = new Dictionary<string, int>(comparer) { ["éa"] = 1, ["ÉA"] = 2 };
    Console.WriteLine($"{table.Count} {table.Comparer == comparer} {table.GetAlternateLookup<ReadOnlySpan<char>>()["éa"]}");
}

static void Show<T>(T x, T y) => Console.WriteLine(
    $"{EqualityComparer<T>.Default.GetType().Name} {EqualityComparer<T>.Default.Equals(x, y)} {Comparer<T>.Default.GetType().Name} {Comparer<T>.Default.Compare(x, y)} " +
    ReferenceEquals(Comparer<T>.Default, Comparer<T>.Default));
