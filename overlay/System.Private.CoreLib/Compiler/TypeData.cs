using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

/// <summary>A type, as laid out in docs/runtime.md. It is also the type's <c>RuntimeType</c> object.</summary>
public unsafe struct TypeData
{
    public TypeData* Header;
    public uint Flags;
    public uint BaseSize;
    public uint References;
    public ushort Id;
    public CorElementType ElementType;
    public byte Rank;
    public TypeData* Parent;
    public TypeData* Related;
    public DefinitionData* Info;
    public ushort Tail;
    public byte InterfaceCount;
    public byte ArgumentCount;

    internal const uint Constructed = 0x400_0000, CanBeArgument = 0x800_0000, Open = 0x2000_0000;
    const uint Category = 0xf_0000;

    [MethodImpl(AggressiveInlining)]
    public static TypeData* Of(object value) => (TypeData*)RuntimeHelpers.GetMethodTable(value);

    [MethodImpl(AggressiveInlining)]
    public static TypeData* From(Type type) => (TypeData*)Intrinsics.AddressOf(type);

    [MethodImpl(AggressiveInlining)]
    public static RuntimeType ToType(TypeData* type) => Unsafe.As<RuntimeType>(Intrinsics.ObjectAt(type));

    public readonly uint ComponentSize => (ushort)Flags;
    public readonly bool HasComponents => (int)Flags < 0;
    public readonly bool HoldsReferences => (Flags & 0x100_0000) != 0;
    public readonly bool HasFinalizer => (Flags & 0x10_0000) != 0;
    public readonly bool IsByRefLike => (Flags & 0x40_0000) != 0;
    public readonly bool IsDelegate => (Flags & 0x80_0000) != 0;
    public readonly bool IsGenericDefinition => (Flags & 0x200_0000) != 0;
    public readonly bool IsValueType => (Flags & 0xc_0000) == 0x4_0000;
    public readonly bool IsArray => (Flags & 0xc_0000) == 0x8_0000;
    public readonly bool IsNullable => (Flags & Category) == 0x5_0000;
    public readonly bool IsEnum => (Flags & Category) == 0x6_0000;
    public readonly bool IsPrimitive => (Flags & Category) == 0x7_0000;
    public readonly bool IsPrimitiveOrEnum => (Flags & 0xe_0000) == 0x6_0000;
    public readonly bool IsVector => (Flags & Category) == 0xa_0000;
    public readonly bool IsInterface => (Flags & Category) == 0xc_0000;
    public readonly bool IsByRef => ElementType == CorElementType.ELEMENT_TYPE_BYREF;
    public readonly bool IsPointer => ElementType == CorElementType.ELEMENT_TYPE_PTR;
    public readonly bool IsFunctionPointer => ElementType == CorElementType.ELEMENT_TYPE_FNPTR;
    public readonly bool IsParameter => ElementType is CorElementType.ELEMENT_TYPE_VAR or CorElementType.ELEMENT_TYPE_MVAR;

    /// <summary>Whether it is or mentions a generic parameter, or is a generic definition.</summary>
    public readonly bool IsOpen => (Flags & (Open | 0x200_0000)) != 0;

    // Only a program that reflects has these two, and the optimiser does not know them, so it must not read the flags.
    public readonly bool IsConstructed => (System.Threading.Volatile.Read(in Flags) & Constructed) != 0;
    public readonly bool IsArgument => (System.Threading.Volatile.Read(in Flags) & CanBeArgument) != 0;

    public readonly bool HasElement => IsArray || IsByRef || IsPointer;

    /// <summary>Whether a variable of this type holds an object.</summary>
    public readonly bool IsReference => !IsValueType && !IsByRef && !IsPointer && !IsFunctionPointer;

    /// <summary>The bytes of a value type's value.</summary>
    public readonly uint ValueSize => BaseSize - 8;

    public readonly uint NullableValueOffset => Rank;

    public static TypeData* Argument(TypeData* type, int index) =>
        (TypeData*)(((nuint*)((byte*)type + type->Tail))[type->InterfaceCount + index] & ~(nuint)3);
}

/// <summary>What all instances of a type definition share.</summary>
public unsafe struct DefinitionData
{
    public TypeAttributes Attributes;
    public TypeData* Definition;
    public void* Members;
    public byte* Assembly;

    /// <summary>The first byte of the full name.</summary>
    public byte Name;
}
