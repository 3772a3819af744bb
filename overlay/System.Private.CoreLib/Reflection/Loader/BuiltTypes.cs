using System;
using System.Reflection;

namespace Cilica;

/// <summary>
/// Types that no compiled code names. They can be inspected and tested against. Arrays and delegates can also be
/// allocated, since whatever the program can call on them is the same for all, and so can be borrowed from a sibling.
/// </summary>
static unsafe class BuiltTypes
{
    const uint HasVariance = 0x20_0000, HoldsReferences = 0x100_0000, Definition = 0x200_0000, Vector = 0x8000_0000 | 0xa_0000, Grid = 0x8000_0000 | 0x8_0000;

    // Siblings are shared forms, so the optimiser never takes them to be the only receivers of a call.
    sealed class Element;
    delegate void Sibling<T>();

    static AddressMap s_built;
    static Delegate s_delegate;

    public static bool Contains(TypeData* type) => s_built.Find((nuint)type) != null;

    public static TypeData* Generic(TypeData* definition, TypeData** arguments)
    {
        Description description = Description.Of(definition);
        int interfaces = description.Interfaces.Count, count = definition->ArgumentCount;
        TypeData* type = Allocate(definition->IsDelegate ? DelegateSibling() : null, interfaces, count);
        type->Flags = definition->Flags & ~(Definition | TypeData.Constructed | TypeData.CanBeArgument);
        type->ElementType = definition->ElementType;
        type->Info = definition->Info;
        type->Related = definition->Info == TypeData.From(typeof(Nullable<>))->Info ? *arguments : definition->Related;
        if (type->Related == *arguments)
            type->Flags |= TypeData.From(typeof(int?))->Flags & 0xf_0000;
        for (int i = 0; i < count; i++)
        {
            nuint variance = Tail(definition)[definition->InterfaceCount + i] & 3;
            Tail(type)[interfaces + i] = (nuint)arguments[i] | variance;
            type->Flags |= (arguments[i]->IsOpen ? TypeData.Open : 0) | (variance != 0 && arguments[i]->IsReference ? HasVariance : 0);
        }
        if (type->IsDelegate && !type->IsOpen)
            type->Flags |= TypeData.Constructed;
        TypeLoader.File(type);
        if (!description.Base.IsAbsent)
            type->Parent = TypeLoader.Resolve(description.Base, type, null);
        for (int i = 0; i < interfaces; i++)
            Tail(type)[i] = (nuint)TypeLoader.Resolve(*description.Interfaces[i], type, null);
        return type;
    }

    static TypeData* DelegateSibling() => TypeData.Of(s_delegate ??= new Sibling<Element>(Uses.Loader));

    /// <summary>A pointer, a byref or an array.</summary>
    public static TypeData* Around(nuint head, TypeData* element)
    {
        bool isArray = head >= TypeSignature.Vector, isVector = head == TypeSignature.Vector;
        TypeData* grid = TypeData.From(typeof(Element[,])), model = isVector && !element->IsPointer ? TypeData.From(typeof(object[])) : grid;
        TypeData* type = Allocate(isArray ? grid : null, isArray ? model->InterfaceCount : 0, 0);
        type->Related = element;
        type->Flags = element->IsOpen ? TypeData.Open : 0;
        type->ElementType = isVector ? CorElementType.ELEMENT_TYPE_SZARRAY
            : isArray ? CorElementType.ELEMENT_TYPE_ARRAY
            : head == TypeSignature.Pointer ? CorElementType.ELEMENT_TYPE_PTR : CorElementType.ELEMENT_TYPE_BYREF;
        if (!isArray)
            return TypeLoader.File(type);

        type->Parent = grid->Parent;
        type->Rank = (byte)(isVector ? 1 : head - TypeSignature.Vector);
        type->BaseSize = isVector ? 12 : 12u + 8u * type->Rank;
        // A box's references are counted from its header, and an element's from its first field.
        type->References = element->IsReference ? 3 : element->HoldsReferences ? element->References >> 1 | 1 : 0;
        type->Flags |= (isVector ? Vector : Grid) | (type->References != 0 ? HoldsReferences : 0) | (element->IsValueType ? element->ValueSize & 0xffff : 4);
        TypeLoader.File(type);

        bool hasLayout = !element->IsValueType || element->BaseSize != 0 && element->ValueSize <= 0xffff && (!element->HoldsReferences || (element->References & 1) != 0);
        bool canExist = hasLayout && !type->IsOpen;
        for (int i = 0; i < model->InterfaceCount; i++)
        {
            var own = (TypeData*)Tail(model)[i];
            if (own->ArgumentCount != 0)
            {
                own = TypeLoader.Wrap(TypeLoader.Head(own), element);
                canExist &= Contains(own);
            }
            Tail(type)[i] = (nuint)own;
        }
        if (canExist)
            type->Flags |= TypeData.Constructed;
        return type;
    }

    static nuint* Tail(TypeData* type) => (nuint*)((byte*)type + type->Tail);

    static TypeData* Allocate(TypeData* sibling, int interfaces, int arguments)
    {
        int tail = sibling == null ? sizeof(TypeData) : sibling->Tail;
        var type = (TypeData*)Runtime.calloc((nuint)(tail + 4 * (interfaces + arguments)), 1);
        if (type == null)
            throw new OutOfMemoryException();
        if (sibling != null)
            Intrinsics.Copy(ref *(byte*)type, ref *(byte*)sibling, (nuint)tail);
        type->Header = TypeData.From(typeof(RuntimeType));
        type->Tail = (ushort)tail;
        type->InterfaceCount = (byte)interfaces;
        type->ArgumentCount = (byte)arguments;
        s_built.Set((nuint)type, "");
        return type;
    }
}
