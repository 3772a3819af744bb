using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

/// <summary>
/// A <c>[ThreadStatic]</c> field is an ordinary static, which is the main thread's copy. Every other logical thread
/// has a hash table from that static's address to its own copy.
/// </summary>
public static unsafe class ThreadStatics
{
    /// <summary>A copy of a field. Entries form chains, in buckets that double.</summary>
    internal class Entry
    {
        public void* Key;
        public Entry Next;
    }

    sealed class Entry<T> : Entry
    {
        public T Value;
    }

    internal struct Bucket
    {
        public Entry First;
    }

    internal struct Table
    {
        public Bucket[] Buckets;
        public int Count;
    }

    /// <summary>The current thread's, unless that is the main thread.</summary>
    internal static Table Current;

    /// <summary>The importer passes <c>object</c> for every reference type.</summary>
    [MethodImpl(AggressiveInlining)]
    public static ref T Locate<T>(ref T main) => ref Threads.IsMain ? ref main : ref LocateApart(ref main);

    [MethodImpl(NoInlining)]
    static ref T LocateApart<T>(ref T main)
    {
        void* key = Unsafe.AsPointer(ref main);
        return ref Unsafe.As<Entry<T>>(Find(key) ?? Add(new Entry<T> { Key = key })).Value;
    }

    static ref Entry Chain(void* key) => ref Current.Buckets[((uint)key >> 2) & (uint)(Current.Buckets.Length - 1)].First;

    static Entry Find(void* key)
    {
        Entry entry = Current.Count == 0 ? null : Chain(key);
        while (entry != null && entry.Key != key)
            entry = entry.Next;
        return entry;
    }

    static Entry Add(Entry entry)
    {
        Bucket[] old = Current.Buckets ??= new Bucket[8];
        if (++Current.Count > old.Length)
        {
            Current.Buckets = new Bucket[old.Length * 2];
            foreach (Bucket bucket in old)
                for (Entry next = bucket.First; next != null;)
                    next = Link(next);
        }
        Link(entry);
        return entry;
    }

    /// <summary>Puts an entry in its chain, and gives the one that followed it before.</summary>
    static Entry Link(Entry entry) => Atomics.Exchange(ref entry.Next, Atomics.Exchange(ref Chain(entry.Key), entry));
}
