extern alias Target;

using System;
using static Target::System.Linq.Enumerable;

namespace Cilica;

// Each of these merges a second Select into itself, so n selectors over structs that can follow one another make n² classes.
[Patch(typeof(IEnumerableSelectIterator<,>)), Shortcut("Select")] static class IEnumerableSelectPatch;
[Patch(typeof(ArrayWhereSelectIterator<,>)), Shortcut("Select")] static class ArrayWhereSelectPatch;
[Patch(typeof(ListWhereSelectIterator<,>)), Shortcut("Select")] static class ListWhereSelectPatch;
[Patch(typeof(IEnumerableWhereSelectIterator<,>)), Shortcut("Select")] static class IEnumerableWhereSelectPatch;
[Patch(typeof(ArraySelectIterator<,>)), Shortcut("Select")] static class ArraySelectPatch;
[Patch(typeof(ListSelectIterator<,>)), Shortcut("Select")] static class ListSelectPatch;
[Patch(typeof(IListSelectIterator<,>)), Shortcut("Select")] static class IListSelectPatch;
[Patch(typeof(RangeSelectIterator<,>)), Shortcut("Select")] static class RangeSelectPatch;
[Patch(typeof(IListSkipTakeSelectIterator<,>)), Shortcut("Select")] static class IListSkipTakeSelectPatch;

/// <summary>What a second <c>Select</c> gives without the shortcut. It runs selectors exactly when the merged iterator would.</summary>
[Patch(typeof(IteratorSelectIterator<,>)), Shortcut("Select")]
static unsafe class IteratorSelectPatch<TSource, TResult>
{
    public static Iterator<TResult> Skip(IteratorSelectIterator<TSource, TResult> self, int count) =>
        IsStreamed(self._source) ? new IEnumerableSkipTakeIterator<TResult>(self, count, -1) : self.Skip(count);

    public static Iterator<TResult> Take(IteratorSelectIterator<TSource, TResult> self, int count) =>
        IsStreamed(self._source) ? new IEnumerableSkipTakeIterator<TResult>(self, 0, count - 1) : self.Take(count);

    /// <summary>Whether it is a <c>Select</c> that runs its selector even for the elements that are skipped.</summary>
    static bool IsStreamed(Iterator<TSource> source) =>
        Is(source, typeof(IEnumerableSelectIterator<,>)) || Is(source, typeof(ArrayWhereSelectIterator<,>))
        || Is(source, typeof(ListWhereSelectIterator<,>)) || Is(source, typeof(IEnumerableWhereSelectIterator<,>))
        || Is(source, typeof(IteratorSelectIterator<,>)) && source.Take(1) is IEnumerableSkipTakeIterator<TSource>;

    static bool Is(object iterator, Type definition) => TypeData.Of(iterator)->Info == TypeData.From(definition)->Info;
}
