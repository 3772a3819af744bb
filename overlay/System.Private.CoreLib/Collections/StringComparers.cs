using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Cilica;

/// <summary>
/// Tables keyed by strings swap three well-known comparers for faster ones. Here the one that ignores case, with its
/// Unicode tables, is linked only if the program makes <c>StringComparer.OrdinalIgnoreCase</c>.
/// </summary>
static unsafe class StringComparers
{
    public static IEqualityComparer<string> IgnoringCase, FastIgnoringCase;
    public static delegate*<IEqualityComparer<string>, RandomizedStringEqualityComparer> RandomizeIgnoringCase;
}

[Patch(typeof(OrdinalIgnoreCaseComparer))]
static unsafe class IgnoreCaseComparerPatch
{
    [Named(".ctor")]
    public static void Construct(OrdinalIgnoreCaseComparer self)
    {
        Unsafe.AsRef(in self._ignoreCase) = true;
        StringComparers.IgnoringCase = self;
        StringComparers.FastIgnoringCase = new NonRandomizedStringEqualityComparer.OrdinalIgnoreCaseComparer(self);
        StringComparers.RandomizeIgnoringCase = &Randomize;
    }

    static RandomizedStringEqualityComparer Randomize(IEqualityComparer<string> comparer) => new RandomizedStringEqualityComparer.OrdinalIgnoreCaseComparer(comparer);
}

[Patch(typeof(NonRandomizedStringEqualityComparer))]
static class FastStringComparerPatch
{
    static IEqualityComparer<string> s_default, s_ordinal;

    public static IEqualityComparer<string> GetStringComparer(object comparer) => comparer switch
    {
        StringEqualityComparer plain => s_default ??= new NonRandomizedStringEqualityComparer.OrdinalComparer(plain),
        OrdinalCaseSensitiveComparer ordinal => s_ordinal ??= new NonRandomizedStringEqualityComparer.OrdinalComparer(ordinal),
        _ => comparer == StringComparers.IgnoringCase ? StringComparers.FastIgnoringCase : null,
    };
}

[Patch(typeof(RandomizedStringEqualityComparer))]
static unsafe class RandomizedStringComparerPatch
{
    public static RandomizedStringEqualityComparer Create(IEqualityComparer<string> comparer, bool ignoreCase) =>
        ignoreCase ? StringComparers.RandomizeIgnoringCase(comparer) : new RandomizedStringEqualityComparer.OrdinalComparer(comparer);
}
