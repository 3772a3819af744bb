using System;
using System.Collections.Generic;
using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

/// <summary>An enum's value, without boxing it.</summary>
static unsafe class Enums
{
    /// <summary>The value, extended with zeroes.</summary>
    [MethodImpl(AggressiveInlining)]
    public static ulong Bits<T>(T value) => Unsafe.SizeOf<T>() == 4 ? Unsafe.As<T, uint>(ref value)
        : Unsafe.SizeOf<T>() == 1 ? Unsafe.As<T, byte>(ref value)
        : Unsafe.SizeOf<T>() == 2 ? Unsafe.As<T, ushort>(ref value)
        : Unsafe.As<T, ulong>(ref value);

    [MethodImpl(AggressiveInlining)]
    public static int Hash<T>(T value) => Unsafe.SizeOf<T>() == 8 ? Bits(value).GetHashCode()
        : typeof(T).GetEnumUnderlyingType() == typeof(char) ? ((char)Bits(value)).GetHashCode()
        : typeof(T).GetEnumUnderlyingType() == typeof(sbyte) ? (sbyte)Bits(value)
        : typeof(T).GetEnumUnderlyingType() == typeof(short) ? (short)Bits(value)
        : (int)Bits(value);
}

[Patch(typeof(Enum))]
static unsafe class EnumPatch
{
    public static RuntimeType InternalGetUnderlyingType(RuntimeType type) => TypeData.ToType(TypeData.From(type)->Related);

    public static Enum.EnumInfo<TStorage> GetEnumInfo<TStorage>(RuntimeType type, bool getNames) where TStorage : struct, INumber<TStorage>
    {
        EnumTable table = EnumTable.Of(TypeData.From(type));
        if (table.Info == null)
        {
            var values = new TStorage[table.Values.Length];
            for (int i = 0; i < values.Length; i++)
                values[i] = Unsafe.As<ulong, TStorage>(ref table.Values[i]);
            table.Info = new Enum.EnumInfo<TStorage>(table.IsFlags, values, table.Names);
        }
        return Unsafe.As<Enum.EnumInfo<TStorage>>(table.Info);
    }

    /// <summary>Any boxed enum reaches this, and CoreLib's has a copy for each underlying type.</summary>
    public static string ToString(Enum self)
    {
        TypeData* type = TypeData.Of(self);
        ulong value = 0;
        SpanHelpers.Memmove(ref *(byte*)&value, ref self.GetRawData(), type->ValueSize);
        if (EnumTable.Of(type).Describe(value) is { } name)
            return name;
        int unused = 64 - 8 * (int)type->ValueSize;
        return type->ElementType switch
        {
            CorElementType.ELEMENT_TYPE_I1 or CorElementType.ELEMENT_TYPE_I2 or CorElementType.ELEMENT_TYPE_I4
                or CorElementType.ELEMENT_TYPE_I8 or CorElementType.ELEMENT_TYPE_I => ((long)value << unused >> unused).ToString(),
            CorElementType.ELEMENT_TYPE_CHAR => ((char)value).ToString(),
            CorElementType.ELEMENT_TYPE_BOOLEAN or CorElementType.ELEMENT_TYPE_R4 or CorElementType.ELEMENT_TYPE_R8
                => throw Exceptions.Unsupported("formatting an enum that is not an integer"),
            _ => value.ToString(),
        };
    }
}

[Patch(typeof(Enum.EnumInfo<>))]
static class EnumInfoPatch<TStorage> where TStorage : struct, INumber<TStorage>
{
    /// <summary>The members arrive sorted, so no sort is linked.</summary>
    [Named(".ctor")]
    public static void Construct(Enum.EnumInfo<TStorage> self, bool isFlags, TStorage[] values, string[] names)
    {
        bool sequential = true;
        for (int i = 0; i < values.Length; i++)
            sequential &= Enums.Bits(values[i]) == (ulong)i;
        Unsafe.AsRef(in self.HasFlagsAttribute) = isFlags;
        Unsafe.AsRef(in self.ValuesAreSequentialFromZero) = sequential;
        Unsafe.AsRef(in self.Values) = values;
        Unsafe.AsRef(in self.Names) = names;
    }
}

[Patch(typeof(EnumEqualityComparer<>))]
static class EnumEqualityPatch<T> where T : struct, Enum
{
    [MethodImpl(AggressiveInlining)]
    public static int GetHashCode(EnumEqualityComparer<T> self, T value) => Enums.Hash(value);
}
