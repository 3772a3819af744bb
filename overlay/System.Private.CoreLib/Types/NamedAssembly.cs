using System.Reflection;

namespace Cilica;

/// <summary>An assembly, of which only the name is known.</summary>
sealed class NamedAssembly : Assembly
{
    static NamedAssembly s_last;
    string _name;
    NamedAssembly _previous;

    public static Assembly Of(string name)
    {
        for (NamedAssembly known = s_last; known is not null; known = known._previous)
            if (known._name == name)
                return known;
        return s_last = new NamedAssembly { _name = name, _previous = s_last };
    }

    public override string FullName => _name;
    public override string Location => "";
    public override bool IsCollectible => false;
    public override AssemblyName GetName(bool copiedName) => new(_name);
}
