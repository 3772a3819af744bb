// So many selectors can follow one another that most chains are compiled unmerged. Each must run as often as in .NET.
using System;
using System.Collections.Generic;
using System.Linq;

class Program
{
    static int s_inner, s_outer;

    static IEnumerable<T> Stream<T>(T[] values)
    {
        foreach (T value in values)
            yield return value;
    }

    static string Run<A, B>()
    {
        var values = new A[6];
        IEnumerable<A>[] sources = [values, values.ToList(), Stream(values), values.Where(_ => true), values.ToList().Skip(1), values.Reverse()];
        Func<IEnumerable<B>, object>[] uses =
            [all => all.Count(), all => all.Skip(2).Count(), all => all.Take(4).Last(), all => all.ElementAt(3), all => all.Skip(1).Take(2).ToArray().Length];
        string counts = "";
        foreach (IEnumerable<A> source in sources)
            foreach (var use in uses)
            {
                (s_inner, s_outer) = (0, 0);
                use(source.Select(_ => s_inner++).Select(number => number + 1).Select(_ => s_outer++ < 0 ? throw new Exception() : default(B)));
                counts += $" {s_inner}/{s_outer}";
            }
        return counts;
    }

    static IEnumerable<string> From<A>() =>
        [Run<A, byte>(), Run<A, short>(), Run<A, long>(), Run<A, char>(), Run<A, float>(), Run<A, double>(), Run<A, bool>(), Run<A, uint>(), Run<A, string>()];

    static void Main()
    {
        IEnumerable<string>[] all = [From<byte>(), From<short>(), From<long>(), From<char>(), From<float>(), From<double>(), From<bool>(), From<uint>(), From<string>()];
        foreach (string counts in all.SelectMany(own => own).Distinct())
            Console.WriteLine(counts);
    }
}
