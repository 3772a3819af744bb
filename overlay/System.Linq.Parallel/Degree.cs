extern alias Target;

using Target::System.Linq;

namespace Cilica;

[Patch(typeof(ParallelEnumerable))]
static class ParallelEnumerablePatch
{
    const int HighestDegree = 512;

    /// <summary>The degree is only an upper bound, and a second partition could block on top of its own consumer.</summary>
    public static ParallelQuery<TSource> WithDegreeOfParallelism<TSource>(ParallelQuery<TSource> source, int degree) =>
        source.WithDegreeOfParallelism(degree is > 1 and <= HighestDegree ? 1 : degree);
}
