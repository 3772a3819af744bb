using System;

namespace Cilica;

/// <summary>
/// Finds or builds the one type that has a head and arguments. It is one that the compiler emitted, else an instance
/// of a template, else a type that is built from metadata and has no code.
/// </summary>
static unsafe class TypeLoader
{
    public const nuint LastConstantHead = TypeSignature.Vector + 32;

    sealed class Link(void* value, object next)
    {
        public readonly void* Value = value;
        public readonly Link Next = (Link)next;
    }

    /// <summary>Types by a hash of their parts, and templates by their heads.</summary>
    static AddressMap s_types, s_templates;

    static bool s_isStarted;

    public static TypeData* Resolve(TypeSignature signature, TypeData* owner, Type[] arguments)
    {
        if (signature.IsVariable)
            return signature.VariableKind == TypeSignature.OfType
                ? TypeData.Argument(owner, signature.VariableIndex)
                : TypeData.From(arguments[signature.VariableIndex]);
        if (!signature.IsNode)
            return signature.Exact;
        int count = Arity(signature.Head);
        TypeData** children = stackalloc TypeData*[count];
        for (int i = 0; i < count; i++)
            children[i] = Resolve(signature.Child(i), owner, arguments);
        return Make(signature.Head, children);
    }

    public static TypeData* Wrap(nuint head, TypeData* element) => Make(head, &element);

    public static TypeData* Make(nuint head, TypeData** children)
    {
        Uses.Loader();
        if (!s_isStarted)
            Start();
        int count = Arity(head);
        if (head > LastConstantHead && HasChildren((TypeData*)head, children, count))
            return (TypeData*)head;
        for (var link = (Link)s_types.Find(Hash(head, children, count)); link != null; link = link.Next)
            if (Head((TypeData*)link.Value) == head && HasChildren((TypeData*)link.Value, children, count))
                return (TypeData*)link.Value;

        TypeData** leaves = stackalloc TypeData*[OpenForms.MostLeaves];
        for (var link = (Link)s_templates.Find(head); link != null; link = link.Next)
        {
            var row = (TemplateData*)link.Value;
            int fitting = 0;
            while (fitting < count && OpenForms.Fits(row->OpenForm.Child(fitting), children[fitting], leaves))
                fitting++;
            if (fitting == count)
                return File((TypeData*)Runtime.cilica_instantiate(row->Template, leaves));
        }
        return head > LastConstantHead ? BuiltTypes.Generic((TypeData*)head, children) : BuiltTypes.Around(head, *children);
    }

    public static int Arity(nuint head) => head > LastConstantHead ? ((TypeData*)head)->ArgumentCount : 1;

    /// <summary>As in <see cref="TypeSignature.Head"/>, or 0 for a type that has no parts.</summary>
    public static nuint Head(TypeData* type) =>
        type->IsPointer ? TypeSignature.Pointer
        : type->IsByRef ? TypeSignature.ByRef
        : type->IsArray ? TypeSignature.Vector + (type->IsVector ? 0u : type->Rank)
        : type->ArgumentCount == 0 ? 0
        : (nuint)Intrinsics.GenericDefinition(type);

    public static TypeData* Child(TypeData* type, int index) => type->Info == null ? type->Related : TypeData.Argument(type, index);

    /// <summary>Makes a type known. A built one is filed before its base and interfaces, which may mention it.</summary>
    public static TypeData* File(TypeData* type)
    {
        nuint head = Head(type);
        int count = Arity(head);
        TypeData** children = stackalloc TypeData*[count];
        for (int i = 0; i < count; i++)
            children[i] = Child(type, i);
        nuint hash = Hash(head, children, count);
        s_types.Set(hash, new Link(type, s_types.Find(hash)));
        return type;
    }

    static void Start()
    {
        s_isStarted = true;
        Metadata* root = Metadata.Root;
        for (int i = 0; i < root->Instances.Count; i++)
            File((TypeData*)*root->Instances[i]);
        for (int i = 0; i < root->Templates.Count; i++)
        {
            nuint head = root->Templates[i]->OpenForm.Head;
            s_templates.Set(head, new Link(root->Templates[i], s_templates.Find(head)));
        }
    }

    static bool HasChildren(TypeData* type, TypeData** children, int count)
    {
        for (int i = 0; i < count; i++)
            if (Child(type, i) != children[i])
                return false;
        return true;
    }

    static nuint Hash(nuint head, TypeData** children, int count)
    {
        for (int i = 0; i < count; i++)
            head = (head << 7 | head >> 25) * 31 + (nuint)children[i];
        return head | 1;
    }
}

/// <summary>Matches types against the open forms that code was compiled for.</summary>
static unsafe class OpenForms
{
    public const int MostLeaves = 255;

    /// <summary>Stores each leaf of <paramref name="type"/> at its index.</summary>
    public static bool Fits(TypeSignature form, TypeData* type, TypeData** leaves)
    {
        if (form.IsVariable)
        {
            leaves[form.VariableIndex] = type;
            return type->IsReference && !type->IsOpen;
        }
        if (!form.IsNode)
            return form.Exact == type;
        if (form.Head > TypeLoader.LastConstantHead ? ((TypeData*)form.Head)->Info != type->Info : type->Info != null || form.Head != TypeLoader.Head(type))
            return false;
        for (int i = 0; i < TypeLoader.Arity(form.Head); i++)
            if (!Fits(form.Child(i), TypeLoader.Child(type, i), leaves))
                return false;
        return true;
    }

    /// <summary>The entry for a member of <paramref name="owner"/> with these type arguments of its own, or null.</summary>
    public static EntryData* Find(Rows<EntryData> entries, TypeData* owner, Type[] arguments, TypeData** leaves)
    {
        for (int i = 0; i < entries.Count; i++)
        {
            Rows<TypeSignature> forms = entries[i]->Arguments;
            int next = 0, own = owner->ArgumentCount;
            while (next < forms.Count && Fits(*forms[next], next < own ? TypeData.Argument(owner, next) : TypeData.From(arguments[next - own]), leaves))
                next++;
            if (next == forms.Count)
                return entries[i];
        }
        return null;
    }
}
