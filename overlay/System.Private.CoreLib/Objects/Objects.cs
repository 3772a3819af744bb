using System;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

[Patch(typeof(object))]
static unsafe class ObjectPatch
{
    public static object MemberwiseClone(object self)
    {
        TypeData* type = TypeData.Of(self);
        object clone = type->HasComponents ? Heap.AllocateArray(type, (int)Unsafe.As<RawArrayData>(self).Length) : Heap.New(type);
        Moves.Value(type, ref clone.GetRawData(), ref self.GetRawData(), RuntimeHelpers.GetRawObjectDataSize(self));
        if (type->HasFinalizer)
            Finalizers.RegisterCopy(clone);
        return clone;
    }
}

/// <summary>The compiler gives each struct its own two methods, so nothing dispatches to these, and sends its <c>base</c> calls there too.</summary>
[Patch(typeof(ValueType))]
static class ValueTypePatch
{
    public static bool Equals(ValueType self, object other) => throw Exceptions.Unsupported("System.ValueType.Equals on a struct of unknown type");
    public static int GetHashCode(ValueType self) => throw Exceptions.Unsupported("System.ValueType.GetHashCode on a struct of unknown type");
}

[Patch(typeof(RuntimeHelpers))]
static unsafe class RuntimeHelpersPatch
{
    /// <summary>Objects never move. As in CoreCLR, the result has 26 bits and is 0 only for null.</summary>
    [MethodImpl(AggressiveInlining)]
    public static int GetHashCode(object instance) =>
        instance == null ? 0 : (int)((uint)Intrinsics.AddressOf(instance) * 0x9e37_79b1 >> 6 | 0x200_0000);

    public static int TryGetHashCode(object instance) => RuntimeHelpers.GetHashCode(instance);

    public static bool ContentEquals(object left, object right) =>
        SpanHelpers.SequenceEqual(ref left.GetRawData(), ref right.GetRawData(), TypeData.Of(left)->ValueSize);

    public static bool TryEnsureSufficientExecutionStack() => Intrinsics.StackPointer() > 64 * 1024;

    public static int SizeOf(RuntimeTypeHandle handle)
    {
        TypeData* type = TypeData.From(handle.m_type ?? throw new ArgumentNullException("type"));
        if (type->IsGenericDefinition || handle.m_type == typeof(void))
            throw new ArgumentException(SR.Arg_TypeNotSupported);
        return type->IsValueType ? (int)type->ValueSize : sizeof(nint);
    }

    public static void PrepareDelegate(Delegate target) { }
}

/// <summary>What CoreLib's array code asks of the cast helpers.</summary>
[Patch(typeof(CastHelpers))]
static unsafe class CastHelpersPatch
{
    public static object IsInstanceOfAny(void* type, object value) =>
        value == null || Casts.IsAssignable(TypeData.Of(value), (TypeData*)type) ? value : null;

    public static object ChkCastAny(void* type, object value)
    {
        if (value != null && !Casts.IsAssignable(TypeData.Of(value), (TypeData*)type))
            Exceptions.ThrowInvalidCast(value, (TypeData*)type);
        return value;
    }

    public static object Box(MethodTable* table, ref byte value)
    {
        var type = (TypeData*)table;
        object box = Heap.New(type);
        Moves.Value(type, ref box.GetRawData(), ref value, type->ValueSize);
        return box;
    }

    public static object Box_Nullable(MethodTable* table, ref byte nullable)
    {
        var type = (TypeData*)table;
        return nullable == 0 ? null : CastHelpers.Box((MethodTable*)type->Related, ref Unsafe.Add(ref nullable, type->NullableValueOffset));
    }

    public static void Unbox_Nullable(ref byte nullable, MethodTable* table, object box)
    {
        var type = (TypeData*)table;
        if (box != null && TypeData.Of(box) != type->Related)
            Exceptions.ThrowInvalidCast(box, type);
        SpanHelpers.ClearWithoutReferences(ref nullable, type->ValueSize);
        if (box == null)
            return;
        nullable = 1;
        Moves.Value(type, ref Unsafe.Add(ref nullable, type->NullableValueOffset), ref box.GetRawData(), type->Related->ValueSize);
    }
}
