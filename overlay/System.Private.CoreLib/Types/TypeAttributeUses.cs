using System;
using System.Collections.Generic;
using System.Reflection;

namespace Cilica;

/// <summary>Says whether a type bears an attribute. The attributes themselves cannot be made.</summary>
static unsafe class TypeAttributeUses
{
    public static bool Has(RuntimeType self, Type attributeType, bool inherit)
    {
        ArgumentNullException.ThrowIfNull(attributeType);
        TypeData* type = TypeData.From(self), attribute = TypeData.From(attributeType.UnderlyingSystemType);
        if (!attributeType.IsSubclassOf(typeof(Attribute)) || attributeType.IsGenericType)
            throw Exceptions.Unsupported("asking for attributes as " + attributeType.ToString());
        if (attributeType == typeof(SerializableAttribute))
            return (self.Attributes & (TypeAttributes)0x2000) != 0;
        if (Bears(type, attribute))
            return true;
        while (inherit && (type = type->Parent) != null)
            if (Bears(type, attribute))
                throw Exceptions.Unsupported("inherited attributes, as " + self.ToString() + " may have");
        return false;
    }

    static bool Bears(TypeData* type, TypeData* attribute)
    {
        if (type->Info == null)
            return false;
        byte* end = Intrinsics.NameAndAttributes(type->Info);
        while (*end != 0)
            end++;
        for (var entry = (DefinitionData**)(((nuint)end + 4) & ~(nuint)3); *entry != null; entry++)
            if (*entry == attribute->Info)
                return true;
        return false;
    }

    /// <summary>True for a type without the attribute, and false for what is not a type.</summary>
    public static bool IsTypeWithout(MemberInfo element, Type attributeType, bool inherit)
    {
        if (element is not RuntimeType type)
            return false;
        return !Has(type, attributeType, inherit) ? true : throw Exceptions.Unsupported("reading " + attributeType.ToString() + " of " + type.ToString());
    }
}

[Patch(typeof(Attribute))]
static class AttributePatch
{
    public static Attribute GetCustomAttribute(MemberInfo element, Type attributeType, bool inherit) =>
        TypeAttributeUses.IsTypeWithout(element, attributeType, inherit) ? null : Attribute.GetCustomAttribute(element, attributeType, inherit);
}

[Patch(typeof(CustomAttributeExtensions))]
static class AttributeExtensionsPatch
{
    public static IEnumerable<T> GetCustomAttributes<T>(MemberInfo element) where T : Attribute => element.GetCustomAttributes<T>(inherit: true);

    public static IEnumerable<T> GetCustomAttributes<T>(MemberInfo element, bool inherit) where T : Attribute =>
        TypeAttributeUses.IsTypeWithout(element, typeof(T), inherit) ? Array.Empty<T>() : (IEnumerable<T>)Attribute.GetCustomAttributes(element, typeof(T), inherit);
}
