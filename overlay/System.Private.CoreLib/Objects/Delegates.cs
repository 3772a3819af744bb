using System;
using System.Runtime.CompilerServices;

namespace Cilica;

[Patch(typeof(Delegate))]
static unsafe class DelegatePatch
{
    public static object GetTarget(Delegate self) => Receiver(self);

    public static bool Equals(Delegate self, object other)
    {
        if (other == null || TypeData.Of(other) != TypeData.Of(self))
            return false;
        var that = Unsafe.As<Delegate>(other);
        return self._methodPtr == that._methodPtr && self._methodPtrAux == that._methodPtrAux && Receiver(self) == Receiver(that);
    }

    public static int GetHashCode(Delegate self) => RuntimeHelpers.GetHashCode(Receiver(self)) * 33 + (int)(self._methodPtr ^ self._methodPtrAux);

    static object Receiver(Delegate self) => self._methodPtrAux != 0 ? self._methodBase : self._target;
}

[Patch(typeof(MulticastDelegate))]
static unsafe class MulticastDelegatePatch
{
    public static bool IsUnmanagedFunctionPtr(MulticastDelegate self) => false;
    public static bool InvocationListLogicallyNull(MulticastDelegate self) => self._invocationList == null;

    public static int GetHashCode(MulticastDelegate self)
    {
        if (self._invocationList == null)
            return DelegatePatch.GetHashCode(self);
        int hash = 0;
        for (int i = 0; i < self._invocationCount; i++)
            hash = hash * 33 + DelegatePatch.GetHashCode(Unsafe.As<Delegate>(Unsafe.As<object[]>(self._invocationList)[i]));
        return hash;
    }

    public static MulticastDelegate NewMulticastDelegate(MulticastDelegate self, object[] members, int count, bool isMulticast)
    {
        var result = Unsafe.As<MulticastDelegate>(Heap.New(TypeData.Of(self)));
        result._methodPtr = Intrinsics.MulticastInvoker(self);
        result._target = result;
        result._invocationList = members;
        result._invocationCount = count;
        return result;
    }
}
