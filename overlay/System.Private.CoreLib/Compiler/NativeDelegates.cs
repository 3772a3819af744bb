using System;
using System.Runtime.InteropServices;

namespace Cilica;

/// <summary>Hands out the thunks through which C calls delegates. As in .NET, a thunk does not keep its delegate alive.</summary>
public static unsafe class NativeDelegates
{
    /// <summary>The thunks of one delegate type.</summary>
    sealed class Pool(Type type, delegate*<int, nint> thunkAt, int count, Pool next)
    {
        public readonly Type Type = type;
        public readonly delegate*<int, nint> ThunkAt = thunkAt;
        public readonly GCHandle[] Targets = new GCHandle[count];
        public readonly Pool Next = next;

        /// <summary>Where a search starts.</summary>
        int _latest;

        public object this[int number] => Targets[number].IsAllocated ? Targets[number].Target : null;

        /// <summary>The thunk of this delegate or, for null, a free one; or else -1.</summary>
        public int Find(object target)
        {
            for (int step = 0; step < Targets.Length; step++)
                if (this[(_latest + step) % Targets.Length] == target)
                    return _latest = (_latest + step) % Targets.Length;
            return -1;
        }

        public int Assign(Delegate target)
        {
            int number = Find(null);
            for (int generation = 0; number < 0 && generation <= GC.MaxGeneration; generation++)
            {
                GC.Collect(generation);
                number = Find(null);
            }
            if (number < 0)
                throw Exceptions.Unsupported($"giving C more than {Targets.Length} live delegates of the type {Type}; use [UnmanagedCallersOnly]");
            if (Targets[number].IsAllocated)
                Targets[number].Target = target;
            else
                Targets[number] = GCHandle.Alloc(target, GCHandleType.WeakTrackResurrection);
            return number;
        }
    }

    /// <summary>The target of a delegate that calls C.</summary>
    sealed class Function(nint pointer)
    {
        public readonly nint Pointer = pointer;
    }

    static Pool s_pools;

    static Pool PoolOf(Type type)
    {
        Pool pool = s_pools;
        while (pool != null && pool.Type != type)
            pool = pool.Next;
        return pool;
    }

    public static nint PointerTo(Delegate target, delegate*<int, nint> thunkAt, int count)
    {
        if (target == null)
            return 0;
        if (target._target is Function function)
            return function.Pointer;
        Pool pool = PoolOf(target.GetType()) ?? (s_pools = new Pool(target.GetType(), thunkAt, count, s_pools));
        return thunkAt(pool.Find(target) is >= 0 and int known ? known : pool.Assign(target));
    }

    public static object TargetOf(Type type, int number)
    {
        object target = PoolOf(type)[number];
        if (target == null)
            Startup.Abort("Process terminated. A callback was made on a garbage collected delegate of type ", type.ToString());
        return target;
    }

    public static object Hold(nint pointer) => new Function(pointer);

    public static nint PointerIn(object function) => ((Function)function).Pointer;

    /// <summary>The delegate for a pointer, which is the wrapper unless the pointer is null or a thunk.</summary>
    public static object Choose(nint pointer, Delegate wrapper)
    {
        Pool pool = PoolOf(wrapper.GetType());
        for (int number = 0; number < pool?.Targets.Length; number++)
            if (pool.ThunkAt(number) == pointer && pool[number] is { } original)
                return original;
        return pointer == 0 ? null : wrapper;
    }
}
