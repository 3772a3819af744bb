using System;

namespace Cilica;

/// <summary>The public methods of this class are the bodies of the target's.</summary>
[AttributeUsage(AttributeTargets.Class)]
public sealed class PatchAttribute : Attribute
{
    public PatchAttribute(Type target) { }
    public PatchAttribute(string target) { }

    /// <summary>Methods that are not replaced throw.</summary>
    public bool Whole;
}

/// <summary>The public methods of this class are the entry points of the framework's native libraries, whose names start with the prefix.</summary>
[AttributeUsage(AttributeTargets.Class)]
public sealed class SuppliesAttribute : Attribute
{
    public SuppliesAttribute(string prefix) { }
}

/// <summary>Methods of a wholly replaced type that keep their own bodies.</summary>
[AttributeUsage(AttributeTargets.Class)]
public sealed class KeepsAttribute : Attribute
{
    public KeepsAttribute(params string[] names) { }
}

/// <summary>The target's name, where C# cannot spell it.</summary>
[AttributeUsage(AttributeTargets.Method)]
public sealed class NamedAttribute : Attribute
{
    public NamedAttribute(string name) { }
}

/// <summary>This extern method is one WebAssembly instruction.</summary>
[AttributeUsage(AttributeTargets.Method)]
public sealed class WasmAttribute : Attribute
{
    public WasmAttribute(string instruction, params byte[] lanes) { }
}

/// <summary>This runtime function can start a collection.</summary>
[AttributeUsage(AttributeTargets.Method)]
public sealed class CollectsAttribute : Attribute;

/// <summary>The target's override of this name only saves time, so the compiler may call the method that it overrides.</summary>
[AttributeUsage(AttributeTargets.Class)]
public sealed class ShortcutAttribute(string name) : Attribute
{
    public string Name { get; } = name;
}
