using System;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

/// <summary>Type tests that are not settled inline.</summary>
public static unsafe class Casts
{
    [MethodImpl(AggressiveInlining)]
    public static bool IsAssignable(TypeData* from, TypeData* to) => Runtime.cilica_is_assignable(from, to);

    public static bool IsVector(object array) => TypeData.Of(array)->IsVector;

    [MethodImpl(AggressiveInlining)]
    public static void CheckStore(object array, object value)
    {
        TypeData* element = TypeData.Of(array)->Related;
        if (value != null && element != TypeData.From(typeof(object)) && !Intrinsics.IsInstance(value, element))
            Exceptions.ThrowArrayTypeMismatch();
    }

    [MethodImpl(NoInlining)]
    public static void CheckUnbox(object value, TypeData* type)
    {
        if (!CanUnbox(TypeData.Of(value), type))
            Exceptions.ThrowInvalidCast(value, type);
    }

    /// <summary>An enum and its underlying type unbox as each other.</summary>
    internal static bool CanUnbox(TypeData* from, TypeData* to) =>
        from == to || (from->IsPrimitiveOrEnum && to->IsPrimitiveOrEnum && from->ElementType == to->ElementType);
}
