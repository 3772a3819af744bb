extern alias Target;

using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Target::System.Runtime.InteropServices.JavaScript;

namespace Cilica.JavaScript;

/// <summary>Keeps a JavaScript value until this is disposed or collected.</summary>
sealed class Foreign : JSObject
{
    /// <summary>A weak handle to this object, by which the loader also files the value.</summary>
    public nint Handle;

    /// <summary>Pops a value. If it is shared, popping the same value again gives this object.</summary>
    public Foreign(bool isShared)
    {
        Handle = GCHandle.InternalAlloc(this, GCHandleType.Weak);
        Loader.keepObject(Handle, isShared);
    }

    ~Foreign() => Release();

    public void Push()
    {
        if (Handle == 0)
            throw new ObjectDisposedException(nameof(JSObject));
        Loader.pushObject(Handle);
    }

    public void Release()
    {
        if (Handle == 0)
            return;
        Loader.releaseObject(Handle);
        GCHandle.InternalFree(Handle);
        Handle = 0;
        GC.SuppressFinalize(this);
    }
}

/// <summary>Managed objects that JavaScript values stand for.</summary>
static unsafe class Held
{
    /// <summary>Keeps an object until the value on top of the stack is disposed or collected.</summary>
    public static void ByTop(object target) => Loader.hold(GCHandle.InternalAlloc(target, GCHandleType.Normal), &Free);

    /// <summary>The object that the value on top of the stack keeps, or null.</summary>
    public static object OfTop() => At(Loader.heldByTop());

    public static object At(nint handle) => handle == 0 ? null : Unsafe.AsRef<object>((void*)handle);

    static void Free(nint handle) => GCHandle.InternalFree(handle);
}
