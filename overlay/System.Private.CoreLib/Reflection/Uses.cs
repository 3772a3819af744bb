using System;

namespace Cilica;

/// <summary>The compiler emits each kind of metadata, and compiles what it runs, only if its method here is reached.</summary>
static class Uses
{
    public static void Methods() { }
    public static void Constructors() { }
    public static void Properties() { }
    public static void Events() { }
    public static void Fields() { }
    public static void NestedTypes() { }
    public static void Nesting() { }
    public static void Interfaces() { }
    public static void Tokens() { }
    public static void Attributes() { }
    public static void AttributeData() { }
    public static void Invoke() { }
    public static void Construct() { }
    public static void FieldValues() { }
    public static void Initializers() { }
    public static void Delegates() { }
    public static void DelegateMethods() { }
    public static void Loader() { }
    public static void GenericTypes() { }
    public static void GenericMethods() { }
    public static void Arrays() { }
    public static void TypeNames() { }
    public static void AllTypes() { }
    public static void Assemblies() { }
    public static void Resources() { }
    public static void Layouts() { }
    public static void Modifiers() { }
    public static void Modules() { }
}

/// <summary>The exceptions for what the compiler left out.</summary>
static unsafe class NotKept
{
    public static Exception Because(string what, string pattern) =>
        new NotSupportedException(Messages.Format("cilica did not keep {0}. Build with --keep '{1}'.", what, pattern));

    public static Exception Part(string part, TypeData* type) => Because(part + " " + TypeNames.Display(type), Pattern(type));

    /// <summary>A definition is spelt without its parameters.</summary>
    public static string Pattern(TypeData* type) => type->IsGenericDefinition ? Utf8Text.Decode(&type->Info->Name) : TypeNames.Display(type);
}
