using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

// Each default is a frozen singleton. For a type without references the choice folds to a constant, whose calls are direct.
// A type with references may be shared, so its choice is made once, at run time.

[Patch(typeof(EqualityComparer<>))]
static class EqualityComparerPatch<T>
{
    static object s_chosen;

    [MethodImpl(AggressiveInlining)]
    public static EqualityComparer<T> get_Default() =>
        Unsafe.As<EqualityComparer<T>>(RuntimeHelpers.IsReferenceOrContainsReferences<T>() ? s_chosen ?? Remember() : Choose());

    [MethodImpl(NoInlining)]
    static object Remember() => s_chosen = typeof(T) == typeof(string) ? new StringEqualityComparer() : Choose();

    [MethodImpl(AggressiveInlining)]
    static object Choose()
    {
        if (typeof(T).IsValueType)
        {
            if (typeof(T).IsEnum)
                return Intrinsics.Singleton(typeof(EnumEqualityComparer<>), typeof(T));
            if (Intrinsics.NullableArgument(typeof(T)) is not null)
                return Intrinsics.Singleton(typeof(NullableEqualityComparer<>), Intrinsics.NullableArgument(typeof(T)));
        }
        if (typeof(IEquatable<T>).IsAssignableFrom(typeof(T)))
            return Intrinsics.Singleton(typeof(GenericEqualityComparer<>), typeof(T));
        return Intrinsics.Singleton(typeof(ObjectEqualityComparer<>), typeof(T));
    }
}

[Patch(typeof(Comparer<>))]
static class ComparerPatch<T>
{
    static object s_chosen;

    [MethodImpl(AggressiveInlining)]
    public static Comparer<T> get_Default() =>
        Unsafe.As<Comparer<T>>(RuntimeHelpers.IsReferenceOrContainsReferences<T>() ? s_chosen ?? Remember() : Choose());

    [MethodImpl(NoInlining)]
    static object Remember() => s_chosen = Choose();

    [MethodImpl(AggressiveInlining)]
    static object Choose()
    {
        if (typeof(T).IsValueType)
        {
            if (typeof(T).IsEnum)
                return Intrinsics.Singleton(typeof(EnumComparer<>), typeof(T));
            if (Intrinsics.NullableArgument(typeof(T)) is not null)
                return Intrinsics.Singleton(typeof(NullableComparer<>), Intrinsics.NullableArgument(typeof(T)));
        }
        if (typeof(IComparable<T>).IsAssignableFrom(typeof(T)))
            return Intrinsics.Singleton(typeof(GenericComparer<>), typeof(T));
        return Intrinsics.Singleton(typeof(ObjectComparer<>), typeof(T));
    }
}

[Patch(typeof(ArraySortHelper<>))]
static class SorterPatch<T>
{
    [MethodImpl(AggressiveInlining)]
    public static IArraySortHelper<T> get_Default()
    {
        if (typeof(IComparable<T>).IsAssignableFrom(typeof(T)))
            return Unsafe.As<IArraySortHelper<T>>(Intrinsics.Singleton(typeof(GenericArraySortHelper<>), typeof(T)));
        return Unsafe.As<IArraySortHelper<T>>(Intrinsics.Singleton(typeof(ArraySortHelper<>), typeof(T)));
    }
}

[Patch(typeof(ArraySortHelper<,>))]
static class PairSorterPatch<TKey, TValue>
{
    public static IArraySortHelper<TKey, TValue> CreateArraySortHelper()
    {
        if (typeof(IComparable<TKey>).IsAssignableFrom(typeof(TKey)))
            return Unsafe.As<IArraySortHelper<TKey, TValue>>(Unsafe.As<PairSorters>(Intrinsics.Singleton(typeof(PairSorters<>), typeof(TKey))).Create<TValue>());
        return new ArraySortHelper<TKey, TValue>();
    }
}

/// <summary>Names a sorter whose constraint the caller cannot prove.</summary>
abstract class PairSorters
{
    public abstract object Create<TValue>();
}

sealed class PairSorters<TKey> : PairSorters where TKey : IComparable<TKey>
{
    public override object Create<TValue>() => new GenericArraySortHelper<TKey, TValue>();
}
