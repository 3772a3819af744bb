using System;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Cilica;

/// <summary>The generic interfaces of <c>T[]</c>. <c>this</c> is the array.</summary>
public sealed class Vector<T> : IList<T>, IReadOnlyList<T>
{
    T[] Items => Unsafe.As<T[]>(this);

    public int Count => Items.Length;
    public bool IsReadOnly => true;

    public T this[int index]
    {
        get => Items[Checked(index)];
        set => Items[Checked(index)] = value;
    }

    int Checked(int index)
    {
        if ((uint)index >= (uint)Items.Length)
            ThrowHelper.ThrowArgumentOutOfRange_IndexMustBeLessException();
        return index;
    }

    public IEnumerator<T> GetEnumerator() => new SZGenericArrayEnumerator<T>(Items, Items.Length);
    IEnumerator IEnumerable.GetEnumerator() => Items.GetEnumerator();

    public void CopyTo(T[] array, int index) => Array.Copy(Items, 0, array, index, Items.Length);
    public int IndexOf(T item) => Array.IndexOf(Items, item, 0, Items.Length);
    public bool Contains(T item) => IndexOf(item) >= 0;

    public void Add(T item) => throw FixedSize();
    public void Insert(int index, T item) => throw FixedSize();
    public bool Remove(T item) => throw FixedSize();
    public void RemoveAt(int index) => throw FixedSize();
    public void Clear() => throw new NotSupportedException(SR.NotSupported_ReadOnlyCollection);

    static Exception FixedSize() => new NotSupportedException(SR.NotSupported_FixedSizeCollection);
}
