using System;
using System.Buffers;
using System.Numerics;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

[Patch(typeof(ArrayPool<>))]
static class ArrayPoolPatch<T>
{
    [MethodImpl(AggressiveInlining)]
    public static ArrayPool<T> get_Shared() => Unsafe.As<ArrayPool<T>>(Intrinsics.Singleton(typeof(SharedPool<>), typeof(T)));
}

/// <summary>Keeps a few arrays of each power of two, from 16 elements up.</summary>
sealed class SharedPool<T> : ArrayPool<T>
{
    const int Sizes = 27, Ways = 4;

    /// <summary>Nothing trims the pool, so from this size on it keeps one array.</summary>
    const int FirstLargeSize = 14;

    struct Slot
    {
        public T[] Array;
    }

    static Slot[] s_slots;

    static int SizeOf(int length) => BitOperations.Log2((uint)length - 1 | 15) - 3;

    public override T[] Rent(int minimumLength)
    {
        if (minimumLength <= 0)
            return minimumLength == 0 ? [] : throw SharedPool.NegativeLength(minimumLength);
        int size = SizeOf(minimumLength);
        if (size >= Sizes)
            return new T[minimumLength];
        if (s_slots is { } slots)
            for (int i = size * Ways; i < (size + 1) * Ways; i++)
                if (slots[i].Array is { } array)
                {
                    slots[i].Array = null;
                    return array;
                }
        return new T[16 << size];
    }

    public override void Return(T[] array, bool clearArray = false)
    {
        ArgumentNullException.ThrowIfNull(array);
        int size = SizeOf(array.Length);
        if (size >= Sizes)
            return;
        if (clearArray)
            Array.Clear(array);
        if (array.Length != 16 << size)
            throw new ArgumentException(SR.ArgumentException_BufferNotFromPool, nameof(array));
        Slot[] slots = s_slots ??= new Slot[Sizes * Ways];
        int slot = size * Ways, last = size < FirstLargeSize ? slot + Ways - 1 : slot;
        while (slot < last && slots[slot].Array != null)
            slot++;
        slots[slot].Array = array;
    }
}

static class SharedPool
{
    public static Exception NegativeLength(int minimumLength) => new ArgumentOutOfRangeException(
        nameof(minimumLength), minimumLength, Messages.Format(SR.ArgumentOutOfRange_Generic_MustBeNonNegative, nameof(minimumLength), minimumLength));
}
