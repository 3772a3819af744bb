using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Cilica;

/// <summary>The layouts that types declare, and those that the marshaller gives them.</summary>
static unsafe class Layouts
{
    public static LayoutData Of(TypeData* type)
    {
        Uses.Layouts();
        Rows<LayoutData> rows = Metadata.Root->Layouts;
        for (int i = 0; i < rows.Count; i++)
            if (rows[i]->Definition->Info == type->Info)
                return *rows[i];
        return default;
    }

    public static LayoutData Native(Type type) => Of(TypeData.From(type)) is { NativeSize: not 0 } layout ? layout
        : throw new ArgumentException(Messages.Format(
            "Type '{0}' cannot be marshaled as an unmanaged structure; no meaningful size or offset can be computed.", type.ToString()));

    /// <summary>The size of a struct that is marshalled by copying its bytes. No other can be.</summary>
    public static nuint CopiedSize(object structure) =>
        structure.GetType().IsGenericType ? throw new ArgumentException(SR.Argument_NeedNonGenericObject, nameof(structure))
        : Of(TypeData.Of(structure)) is { IsBlittable: not 0 } layout ? (nuint)layout.NativeSize
        : throw Exceptions.Unsupported("marshalling " + structure.GetType().ToString() + ", which is not a blittable struct");
}

[Patch(typeof(RuntimeType))]
static unsafe class TypeLayoutPatch
{
    public static StructLayoutAttribute get_StructLayoutAttribute(RuntimeType self)
    {
        if (self.IsInterface || self.HasElementType || self.IsGenericParameter)
            return null;
        LayoutData layout = Layouts.Of(TypeData.From(self));
        return new(self.IsExplicitLayout ? LayoutKind.Explicit : self.IsLayoutSequential ? LayoutKind.Sequential : LayoutKind.Auto)
        {
            CharSet = self.IsUnicodeClass ? CharSet.Unicode : self.IsAutoClass ? CharSet.Auto : CharSet.Ansi,
            Pack = layout.Packing,
            Size = layout.DeclaredSize,
        };
    }

    public static Guid get_GUID(RuntimeType self) =>
        new(self.GetCustomAttribute<GuidAttribute>()?.Value ?? throw Exceptions.Unsupported("the GUID of a type that has no GuidAttribute"));
}

[Patch(typeof(Marshal))]
static unsafe class MarshalLayoutPatch
{
    public static int SizeOfHelper(RuntimeType type, bool throwIfNotMarshalable) => Layouts.Native(type).NativeSize;

    public static nint OffsetOf(Type t, string fieldName)
    {
        ArgumentNullException.ThrowIfNull(t);
        ArgumentNullException.ThrowIfNull(fieldName, "name");
        Rows<OffsetData> fields = Layouts.Native(t).Offsets;
        for (int i = fields.Count - 1; i >= 0; i--)
            if (Utf8Text.Decode(fields[i]->Name) == fieldName)
                return fields[i]->Offset;
        throw new ArgumentException(Messages.Format(SR.Argument_OffsetOfFieldNotFound, t.FullName), nameof(fieldName));
    }

    public static void StructureToPtr(object structure, nint ptr, bool deletesOld)
    {
        ArgumentNullException.ThrowIfNull((void*)ptr, nameof(ptr));
        ArgumentNullException.ThrowIfNull(structure);
        Intrinsics.Copy(ref *(byte*)ptr, ref structure.GetRawData(), Layouts.CopiedSize(structure));
    }

    public static void PtrToStructureHelper(nint ptr, object structure, bool allowsValueTypes)
    {
        if (!allowsValueTypes && TypeData.Of(structure)->IsValueType)
            throw new ArgumentException(SR.Argument_StructMustNotBeValueClass, nameof(structure));
        Intrinsics.Copy(ref structure.GetRawData(), ref *(byte*)ptr, Layouts.CopiedSize(structure));
    }
}
