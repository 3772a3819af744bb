using System;
using System.Reflection;
using System.Runtime.CompilerServices;

#pragma warning disable CS0649 // The compiler lays these out, as docs/reflection.md describes.

namespace Cilica;

/// <summary>The address of a count and then that many rows, or null.</summary>
readonly unsafe struct Rows<T> where T : unmanaged
{
    readonly int* _count;

    public int Count => _count == null ? 0 : *_count;
    public T* this[int index] => (T*)(_count + 1) + index;
}

/// <summary>A type's data or, by its low bits, a node (1) or a variable (3). 0 if the type does not load.</summary>
readonly unsafe struct TypeSignature
{
    public const uint OfType = 0, OfMethod = 1, Leaf = 2;
    public const nuint Pointer = 1, ByRef = 2, Vector = 3;

    readonly nuint _word;

    public bool IsVariable => (_word & 3) == 3;
    public uint VariableKind => (uint)_word >> 2 & 3;
    public int VariableIndex => (int)(_word >> 4);
    public bool IsNode => (_word & 3) == 1;
    public bool IsAbsent => _word == 0;
    public TypeData* Exact => (TypeData*)_word;

    /// <summary>A generic definition, one of the constants above, or <see cref="Vector"/> plus an array's rank.</summary>
    public nuint Head => *(nuint*)(_word - 1);

    public TypeSignature Child(int index) => ((TypeSignature*)(_word - 1))[1 + index];

    /// <summary>A method's variables and an open form's leaves both stand for <paramref name="arguments"/>.</summary>
    public RuntimeType Resolve(TypeData* owner, Type[] arguments = null) => TypeData.ToType(
        IsAbsent ? throw new TypeLoadException("A member of '" + TypeNames.Display(owner) + "' names a type that could not be loaded.")
        : (_word & 1) == 0 ? Exact
        : Metadata.Root->Resolve(this, owner, arguments));
}

unsafe struct Metadata
{
    /// <summary>Null if no signature needs the type loader.</summary>
    public delegate*<TypeSignature, TypeData*, Type[], TypeData*> Resolve;

    /// <summary>The template of vectors of references.</summary>
    public void* VectorTemplate;

    /// <summary>A function pointer below this is a table index.</summary>
    public nuint DataStart;

    public Rows<nint> Instances;
    public Rows<TemplateData> Templates;
    public Rows<nint> Definitions;
    public Rows<nint> Assemblies;
    public Rows<uint> FrameworkNameHashes;
    public Rows<DelegateTargetData> DelegateTargets;
    public Rows<LayoutData> Layouts;
    public Rows<ModifierData> Modifiers;

    /// <summary>Whether the program asks assemblies for all their types.</summary>
    public int ListsTypes;

    public static Metadata* Root => (Metadata*)Intrinsics.Metadata();

    /// <summary>A byref to an array's element, by the type loader if the program has it.</summary>
    public static TypeData* ByRefTo(TypeData* array)
    {
        nuint* node = stackalloc nuint[] { TypeSignature.ByRef, (nuint)array->Related };
        return Root->Resolve != null ? Root->Resolve(Unsafe.BitCast<nuint, TypeSignature>((nuint)node + 1), array, null)
            : throw Exceptions.Unsupported("the result of an array's Address in a program that makes no types");
    }
}

unsafe struct TemplateData
{
    public TypeSignature OpenForm;
    public void* Template;
}

unsafe struct DelegateTargetData
{
    public nuint Index;
    public TypeData* Owner;
    public int Token;
    public Rows<TypeSignature> Arguments;
}

unsafe struct LayoutData
{
    public TypeData* Definition;
    public int Packing;
    public int DeclaredSize;

    /// <summary>0 if it cannot be marshalled.</summary>
    public int NativeSize;

    public int IsBlittable;
    public Rows<OffsetData> Offsets;
}

unsafe struct OffsetData
{
    public byte* Name;
    public int Offset;
}

unsafe struct ModifierData
{
    public TypeData* Owner;
    public int Token;
    public int Position;
    public int IsRequired;
    public TypeData* Class;
}

/// <summary>What is known of a definition or a generic parameter besides its name.</summary>
unsafe struct Description
{
    public int Token;
    public TypeData* Enclosing;

    /// <summary>Only a generic definition has these. A parameter's interfaces are its constraints.</summary>
    public TypeSignature Base;
    public Rows<TypeSignature> Interfaces;

    public Rows<nint> Attributes;
    public MembersData* Members;

    /// <summary>The word after a name points at it. Only a program that has reached <see cref="Uses"/> has that word.</summary>
    public static Description Of(TypeData* type)
    {
        if (type->Info == null)
            return default;
        byte* end = &type->Info->Name;
        while (*end != 0)
            end++;
        Description* description = *(Description**)(((nuint)end + 4) & ~(nuint)3);
        return description == null ? default : *description;
    }
}

struct MembersData
{
    public Rows<FieldData> Fields;
    public Rows<MethodData> Methods;
    public Rows<AccessorsData> Properties;
    public Rows<AccessorsData> Events;
    public Rows<nint> NestedTypes;
}

unsafe struct FieldData
{
    public byte* Name;
    public int Token;
    public FieldAttributes Flags;
    public TypeSignature Type;
    public Rows<nint> Attributes;
    public ValueData* Constant;

    /// <summary>An instance field's target is its offset. A static one's is a function that gives its address.</summary>
    public Rows<EntryData> Entries;
}

unsafe struct MethodData
{
    public byte* Name;
    public int Token;
    public ushort Flags;

    /// <summary>With <see cref="Routine.VarArgs"/>.</summary>
    public ushort ImplementationFlags;

    /// <summary>The result comes first.</summary>
    public Rows<ParameterData> Parameters;

    public Rows<nint> GenericParameters;
    public Rows<nint> Attributes;
    public Rows<EntryData> Entries;
}

unsafe struct ParameterData
{
    public TypeSignature Type;
    public byte* Name;
    public ParameterExtras* Extras;
}

unsafe struct ParameterExtras
{
    public ParameterAttributes Flags;
    public Rows<nint> Attributes;
    public ValueData* Constant;
}

/// <summary>A property with the tokens of its getter and setter, or an event with those of its adder and remover.</summary>
unsafe struct AccessorsData
{
    public byte* Name;
    public int Token;
    public int First;
    public int Second;
    public Rows<nint> Attributes;
}

/// <summary>A function pointer, or the template that makes one from the leaves.</summary>
unsafe struct OpenPointer
{
    public int IsTemplate;
    public nint Value;

    public readonly nint Close(TypeData** leaves) => IsTemplate == 0 ? Value : (nint)Runtime.cilica_instantiate((void*)Value, leaves);
}

/// <summary>The code for the instantiations that fit one open form.</summary>
unsafe struct EntryData
{
    /// <summary>The owner's type arguments, and then the method's.</summary>
    public Rows<TypeSignature> Arguments;

    public OpenPointer Target;
    public delegate*<nint, nint*, ref byte, void> Invoker;

    /// <summary>What a delegate calls, as <c>Entry</c> in the compiler lists it.</summary>
    public Rows<OpenPointer> Extras;
}

/// <summary>A constant, or an argument of an attribute.</summary>
unsafe struct ValueData
{
    public TypeData* Type;
    public int IsBoxed;

    /// <summary>Null; a string; a type; the address of a value's bytes; or the address of an array's elements.</summary>
    public void* Payload;

    public readonly Rows<ValueData> Elements => *(Rows<ValueData>*)Payload;

    public readonly object ToObject()
    {
        if (Payload == null)
            return null;
        if (Type->IsValueType)
            return RuntimeHelpers.Box((MethodTable*)Type, ref *(byte*)Payload);
        if (!Type->IsArray)
            return Intrinsics.ObjectAt(Payload);
        object array = Heap.AllocateArray(Type, Elements.Count);
        for (int i = 0; i < Elements.Count; i++)
            Elements[i]->Store(ref Unsafe.Add(ref Unsafe.As<RawArrayData>(array).Data, i * (int)Type->ComponentSize));
        return array;
    }

    /// <summary>Writes it to a variable of the type for which it was given.</summary>
    public readonly void Store(ref byte variable)
    {
        if (Type->IsValueType && IsBoxed == 0)
            Intrinsics.Copy(ref variable, ref *(byte*)Payload, Type->ValueSize);
        else
            Unsafe.As<byte, object>(ref variable) = ToObject();
    }
}

unsafe struct AttributeData
{
    public TypeData* Class;
    public int ConstructorToken;

    /// <summary>0 if it was not compiled.</summary>
    public nint Constructor;

    public delegate*<nint, nint*, ref byte, void> Invoker;
    public Rows<ValueData> Arguments;
    public Rows<NamedArgumentData> Named;
}

unsafe struct NamedArgumentData
{
    public byte* Name;
    public int IsField;

    /// <summary>A field's offset, or a setter.</summary>
    public nint Target;

    public delegate*<nint, nint*, ref byte, void> Invoker;
    public ValueData Value;
}

unsafe struct AssemblyData
{
    public byte* FullName;
    public int IsFramework;
    public Rows<nint> Attributes;
    public Rows<nint> ModuleAttributes;
    public Rows<ResourceData> Resources;

    /// <summary>Of the names of the types that may not have been kept.</summary>
    public Rows<uint> TypeNameHashes;

    public TypeData* EntryOwner;
    public int EntryToken;
    public Rows<ReferenceData> References;
    public Guid* ModuleVersionId;
}

unsafe struct ResourceData
{
    public byte* Name;

    /// <summary>A length and then the bytes, or null if they were not kept.</summary>
    public int* Contents;
}

unsafe struct ReferenceData
{
    public byte* Name;
    public ushort Minor, Major, Revision, Build;
}
