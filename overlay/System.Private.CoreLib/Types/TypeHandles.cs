using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

[Patch(typeof(RuntimeTypeHandle))]
static unsafe class RuntimeTypeHandlePatch
{
    [MethodImpl(AggressiveInlining)]
    public static RuntimeType GetRuntimeType(MethodTable* table) => TypeData.ToType((TypeData*)table);

    [MethodImpl(AggressiveInlining)]
    public static RuntimeType GetRuntimeTypeFromHandle(nint handle) => TypeData.ToType((TypeData*)handle);

    public static bool CanCastTo(RuntimeType type, RuntimeType target) => target.IsAssignableFrom((Type)type);
    public static RuntimeType GetElementType(RuntimeType type) => Unsafe.As<RuntimeType>(type.GetElementType());
    public static int GetArrayRank(RuntimeType type) => type.GetArrayRank();
    public static TypeAttributes GetAttributes(RuntimeType type) => type.Attributes;

    public static bool IsVisible(RuntimeType type)
    {
        Type root = type.GetRootElementType(), outermost = root;
        while (outermost.IsNestedPublic)
            outermost = outermost.DeclaringType;
        return root.IsGenericParameter || outermost.IsPublic && Array.TrueForAll(root.GenericTypeArguments, argument => argument.IsVisible);
    }

    public static bool IsGenericVariable(RuntimeType type) => type.IsGenericParameter;
}

[Patch(typeof(TypeHandle))]
static unsafe class TypeHandlePatch
{
    /// <summary>CoreLib treats these types apart, as having no instances.</summary>
    public static bool get_IsTypeDesc(ref TypeHandle self)
    {
        var type = (TypeData*)self.m_asTAddr;
        return !type->IsValueType && !type->IsReference;
    }

    /// <summary>Unlike an object of type <c>T</c>, the type itself does not cast to <c>T?</c>.</summary>
    public static bool CanCastTo(ref TypeHandle self, TypeHandle target)
    {
        TypeData* from = (TypeData*)self.m_asTAddr, to = (TypeData*)target.m_asTAddr;
        return from == to || (!to->IsNullable && Casts.IsAssignable(from, to));
    }
}

[Patch(typeof(MethodTable))]
static unsafe class MethodTablePatch
{
    [MethodImpl(AggressiveInlining)]
    static TypeData* Data(ref MethodTable table) => (TypeData*)Unsafe.AsPointer(ref table);

    [MethodImpl(AggressiveInlining)]
    public static CorElementType GetPrimitiveCorElementType(ref MethodTable self) => Data(ref self)->ElementType;

    public static uint GetNumInstanceFieldBytes(ref MethodTable self) => Data(ref self)->ValueSize;
    public static bool get_IsByRefLike(ref MethodTable self) => Data(ref self)->IsByRefLike;
    public static bool get_IsGenericTypeDefinition(ref MethodTable self) => Data(ref self)->IsGenericDefinition;
}
