using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

/// <summary>What a type's data can answer. The folder <c>Reflection</c> has the rest.</summary>
[Patch(typeof(RuntimeType), Whole = true)]
[Keeps(".cctor", "GetNativeTypeHandle", "GetUnderlyingNativeHandle", "get_TypeHandle", "get_UnderlyingSystemType", "Clone", "Equals",
    "GetHashCode", "get_MemberType", "IsContextfulImpl", "get_IsSecurityCritical", "get_IsSecuritySafeCritical", "get_IsSecurityTransparent",
    "ThrowMustBeEnum", "GetEnumName", "GetEnumNames", "GetEnumValues", "GetEnumValuesAsUnderlyingType", "GetEnumUnderlyingType", "IsEnumDefined")]
static unsafe class RuntimeTypePatch
{
    [MethodImpl(AggressiveInlining)]
    static TypeData* Data(Type type) => TypeData.From(type);

    public static string ToString(RuntimeType self) => TypeNames.Display(Data(self));
    public static string get_Name(RuntimeType self) => TypeNames.Simple(Data(self));
    public static string get_FullName(RuntimeType self) => TypeNames.Full(Data(self));
    public static string get_Namespace(RuntimeType self) => TypeNames.Namespace(Data(self));
    public static string get_AssemblyQualifiedName(RuntimeType self) => TypeNames.AssemblyQualified(Data(self));
    public static Assembly get_Assembly(RuntimeType self) => Assemblies.Of(Data(self));
    public static Module get_Module(RuntimeType self) => self.Assembly.ManifestModule;

    public static int get_MetadataToken(RuntimeType self)
    {
        Uses.Tokens();
        return Data(self)->Info == null ? 0x0200_0000 : Description.Of(Data(self)).Token;
    }

    public static bool IsValueTypeImpl(RuntimeType self) => Data(self)->IsValueType;
    public static bool get_IsActualValueType(RuntimeType self) => Data(self)->IsValueType;
    public static bool get_IsEnum(RuntimeType self) => Data(self)->IsEnum;
    public static bool get_IsActualEnum(RuntimeType self) => Data(self)->IsEnum;
    public static bool get_IsActualInterface(RuntimeType self) => Data(self)->IsInterface;
    public static bool get_IsNullableOfT(RuntimeType self) => Data(self)->IsNullable;
    public static bool get_IsByRefLike(RuntimeType self) => Data(self)->IsByRefLike;
    public static bool IsDelegate(RuntimeType self) => Data(self)->IsDelegate;
    public static bool IsPrimitiveImpl(RuntimeType self) => Data(self)->IsPrimitive && (object)self != typeof(void);
    public static bool IsArrayImpl(RuntimeType self) => Data(self)->IsArray;
    public static bool get_IsSZArray(RuntimeType self) => Data(self)->IsVector;
    public static bool IsByRefImpl(RuntimeType self) => Data(self)->IsByRef;
    public static bool IsPointerImpl(RuntimeType self) => Data(self)->IsPointer;
    public static bool get_IsFunctionPointer(RuntimeType self) => Data(self)->IsFunctionPointer;
    public static bool get_IsUnmanagedFunctionPointer(RuntimeType self) => false;
    public static bool HasElementTypeImpl(RuntimeType self) => Data(self)->HasElement;
    public static bool IsCOMObjectImpl(RuntimeType self) => false;
    public static bool get_IsCollectible(RuntimeType self) => false;
    public static bool get_IsGenericParameter(RuntimeType self) => Data(self)->IsParameter;
    public static bool get_IsGenericTypeDefinition(RuntimeType self) => Data(self)->IsGenericDefinition;
    public static bool get_ContainsGenericParameters(RuntimeType self) => Data(self)->IsOpen;
    public static bool get_IsGenericType(RuntimeType self) => Data(self)->IsGenericDefinition || Data(self)->ArgumentCount != 0;
    public static bool get_IsConstructedGenericType(RuntimeType self) => !Data(self)->IsGenericDefinition && Data(self)->ArgumentCount != 0;
    public static bool get_IsTypeDefinition(RuntimeType self) => Data(self)->Info != null && !Data(self)->IsParameter && !self.IsConstructedGenericType;

    public static CorElementType GetCorElementType(RuntimeType self) => Data(self)->IsEnum ? CorElementType.ELEMENT_TYPE_VALUETYPE : Data(self)->ElementType;
    public static TypeCode GetTypeCodeImpl(RuntimeType self) => Type.GetRuntimeTypeCode(self);

    public static TypeAttributes GetAttributeFlagsImpl(RuntimeType self) =>
        Data(self)->Info != null ? Data(self)->Info->Attributes
        : Data(self)->IsArray ? TypeAttributes.Public | TypeAttributes.Sealed | (TypeAttributes)0x2000
        : TypeAttributes.Public;

    public static Type get_BaseType(RuntimeType self) => self.GetBaseType();

    /// <summary>A definition's data has only its nearest closed ancestor. The type loader, if it is there, has the base.</summary>
    public static RuntimeType GetBaseType(RuntimeType self) =>
        Data(self)->IsInterface ? null
        : Data(self)->IsGenericDefinition && Metadata.Root->Resolve != null ? Description.Of(Data(self)).Base.Resolve(Data(self))
        : TypeData.ToType(Data(self)->Parent);

    public static Type GetElementType(RuntimeType self) => Data(self)->HasElement ? TypeData.ToType(Data(self)->Related) : null;

    public static Type get_DeclaringType(RuntimeType self)
    {
        Uses.Nesting();
        return TypeData.ToType(Data(self)->IsParameter ? Data(self)->Related : Description.Of(Data(self)).Enclosing);
    }

    public static Type get_ReflectedType(RuntimeType self) => self.DeclaringType;

    public static int GetArrayRank(RuntimeType self) =>
        Data(self)->IsVector ? 1 : Data(self)->IsArray ? Data(self)->Rank : throw new ArgumentException(SR.Argument_HasToBeArrayClass);

    public static Type GetGenericTypeDefinition(RuntimeType self)
    {
        if (!self.IsGenericType)
            throw new InvalidOperationException(SR.InvalidOperation_NotGenericType);
        return Data(self)->IsGenericDefinition ? self : TypeData.ToType(Intrinsics.GenericDefinition(Data(self)));
    }

    public static Type[] GetGenericArguments(RuntimeType self)
    {
        TypeData* type = Data(self);
        while (type->HasElement)
            type = type->Related;
        var arguments = new Type[type->ArgumentCount];
        for (int i = 0; i < arguments.Length; i++)
            arguments[i] = TypeData.ToType(TypeData.Argument(type, i));
        return arguments;
    }

    public static bool IsInstanceOfType(RuntimeType self, object value) => value != null && Casts.IsAssignable(TypeData.Of(value), Data(self));
    public static bool IsAssignableFrom(RuntimeType self, TypeInfo other) => other is not null && self.IsAssignableFrom(other.AsType());

    public static bool IsAssignableFrom(RuntimeType self, Type other) =>
        other?.UnderlyingSystemType is RuntimeType from && ((object)from == self || Casts.IsAssignable(Data(from), Data(self)));

    public static bool IsSubclassOf(RuntimeType self, Type type)
    {
        ArgumentNullException.ThrowIfNull(type);
        for (TypeData* parent = Data(self)->Parent; parent != null; parent = parent->Parent)
            if (parent == Data(type))
                return true;
        return (object)type == typeof(object) && (object)self != type;
    }

    public static object Box(RuntimeType self, ref byte value)
    {
        TypeData* type = Data(self);
        if (type->IsByRefLike)
            throw new NotSupportedException(SR.NotSupported_ByRefLike);
        if (type->IsValueType)
            return RuntimeHelpers.Box((MethodTable*)type, ref value);
        return type->IsReference ? Unsafe.As<byte, object>(ref value) : throw new ArgumentException(SR.Arg_TypeNotSupported);
    }
}

[Patch(typeof(Type))]
static class TypePatch
{
    public static bool get_IsNested(Type self) =>
        self is RuntimeType ? (self.Attributes & TypeAttributes.VisibilityMask) > TypeAttributes.Public || self.IsGenericParameter : self.DeclaringType is not null;
}

[Patch(typeof(Nullable))]
static unsafe class NullablePatch
{
    public static Type GetUnderlyingType(Type nullableType)
    {
        ArgumentNullException.ThrowIfNull(nullableType);
        return nullableType.UnderlyingSystemType is RuntimeType type && TypeData.From(type)->IsNullable && !TypeData.From(type)->IsGenericDefinition
            ? TypeData.ToType(TypeData.From(type)->Related)
            : null;
    }
}
