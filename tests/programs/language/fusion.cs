// Iterators, delegates and the loops over them, which the optimiser brings into one method.
using System;
using System.Collections.Generic;
using System.Linq;

foreach (int count in new[] { 0, 1, 5 })
{
    List<int> list = [.. Enumerable.Range(1, count)];
    string[] words = [.. list.Select(n => new string('a', n))];
    Show(() => list.Where(n => n % 2 == 1).Select(n => (long)n * count).Sum());
    Show(() => Enumerable.Range(3, count).Select(n => n * n).First());
    Show(() => words.Count(word => word.Length > 1) + words.Select(word => word.Length).Max());
    Show(() => Sum(list) + Sum(Logged(count)) + Sum(list.ToArray()));
    Show(() => list.Select(n => 6 / (3 - n)).Sum());
    Show(() => Logged(count).Where(n => 6 / (3 - n) > 2).Count());
    Show(() => list.Select(n => int.MaxValue - n).Sum());
    Show(() => list.Where(n => { if (n == 2) list.Add(9); return true; }).Select(n => n + 1).Sum());
    Show(() =>
    {
        // The second loop gets a clone of the iterator.
        IEnumerable<int> doubled = list.Select(n => n * 2);
        int total = 0;
        foreach (int outer in doubled)
            foreach (int inner in doubled)
                total += outer * inner;
        return total;
    });
    Show(() =>
    {
        using IEnumerator<int> items = ((IEnumerable<int>)list).GetEnumerator();
        try { return items.MoveNext() ? items.Current : items.Current - 1; }
        catch (InvalidOperationException) when (count == 0) { return items.GetType().Name.Length; }
    });
}
Show(() => Sum(null));
// An int[] may be an array of another type.
Show(() => ((int[])(object)new uint[] { 1, 2, 3 }).Count(n => n > 1));

Console.WriteLine($"{ReferenceEquals(Lambda(), Lambda())} {ReferenceEquals(Group(), Group())} {Lambda() == Group()}");
Console.WriteLine($"{Lambda().Target != null} {Group().Target == null} {Group() == new Func<int, int>(Math.Abs)}");
Func<int, int> both = Lambda() + Group();
Console.WriteLine($"{both(-3)} {(both - Group())(-3)} {((Func<int, int>)Group().Clone())(-4)}");
Console.WriteLine($"{Namer<int>()(1)} {Namer<string>()("")} {Namer<Uri>()(null)}");

static Func<int, int> Lambda() => n => n + 1;
static Func<int, int> Group() => Math.Abs;
static Func<T, string> Namer<T>() => _ => typeof(T).Name;

static long Sum(IEnumerable<int> numbers)
{
    long sum = 0;
    foreach (int number in numbers)
        sum += number;
    return sum;
}

static IEnumerable<int> Logged(int count)
{
    try
    {
        for (int n = 1; n <= count; n++)
            yield return n;
    }
    finally
    {
        Console.Write("disposed ");
    }
}

static void Show(Func<long> compute)
{
    try { Console.WriteLine(compute()); }
    catch (Exception error) { Console.WriteLine(error.GetType().Name); }
}
