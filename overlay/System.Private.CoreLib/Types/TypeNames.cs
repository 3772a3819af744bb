namespace Cilica;

/// <summary>The spellings of a type's name. Every program reaches <see cref="Display"/>, so it is kept small.</summary>
static unsafe class TypeNames
{
    /// <summary>As in <c>System.Collections.Generic.List`1[System.Int32][]</c>.</summary>
    public static string Display(TypeData* type) => Compose(type, &Display);

    /// <summary>Type arguments carry their assemblies.</summary>
    public static string Full(TypeData* type) =>
        type->HasElement ? Full(type->Related) is { } element ? element + Suffix(type) : null
        : type->IsGenericDefinition ? Utf8Text.Decode(&type->Info->Name)
        : type->IsOpen ? null
        : Compose(type, &Bracketed);

    public static string AssemblyQualified(TypeData* type) => Full(type) is { } name ? name + ", " + Assembly(type) : null;

    public static string Assembly(TypeData* type) => Utf8Text.Decode(Root(type)->Info->Assembly);

    public static string Simple(TypeData* type)
    {
        if (type->HasElement)
            return Simple(type->Related) + Suffix(type);
        if (type->Info == null)
            return "";
        // A nested type's own name may hold dots.
        byte* name = &type->Info->Name, start = After(name, '+');
        return Utf8Text.Decode(start != name ? start : After(name, '.'));
    }

    public static string WithoutEnclosing(TypeData* type) => Utf8Text.Decode(After(&type->Info->Name, '+'));

    public static string Namespace(TypeData* type)
    {
        type = Root(type);
        string name = Utf8Text.Decode(&(type->IsParameter ? type->Related : type)->Info->Name);
        int end = -1;
        for (int i = 0; i < name.Length && name[i] != '+'; i++)
            if (name[i] == '.')
                end = i;
        return end < 0 ? null : name.InternalSubString(0, end);
    }

    static string Bracketed(TypeData* type) => "[" + AssemblyQualified(type) + "]";

    static string Compose(TypeData* type, delegate*<TypeData*, string> argument)
    {
        if (type->Info == null)
            return type->Related == null ? "" : Compose(type->Related, argument) + Suffix(type);
        string name = Utf8Text.Decode(&type->Info->Name);
        if (type->ArgumentCount == 0)
            return name;
        for (int i = 0; i < type->ArgumentCount; i++)
        {
            name += i == 0 ? "[" : ",";
            name += argument(TypeData.Argument(type, i));
        }
        return name + "]";
    }

    static string Suffix(TypeData* type)
    {
        if (!type->IsArray)
            return type->IsByRef ? "&" : "*";
        string suffix = type->Rank == 1 && !type->IsVector ? "[*" : "[";
        for (int i = 1; i < type->Rank; i++)
            suffix += ",";
        return suffix + "]";
    }

    public static TypeData* Root(TypeData* type)
    {
        while (type->HasElement)
            type = type->Related;
        return type->Info != null ? type : throw Exceptions.Unsupported("the names of function pointer types");
    }

    /// <summary>What follows the last separator, or all of the name.</summary>
    static byte* After(byte* name, char separator)
    {
        for (byte* at = name; *at != 0; at++)
            if (*at == separator)
                name = at + 1;
        return name;
    }
}
