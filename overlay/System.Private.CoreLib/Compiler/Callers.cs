using System.Reflection;

namespace Cilica;

/// <summary>A direct call tells <c>Type.GetType</c>, or a method that uses <c>GetCallingAssembly</c>, which assembly it comes from.</summary>
public static unsafe class Callers
{
    static TypeData* s_module;

    public static void Announce(TypeData* module) => s_module = module;

    public static TypeData* Take()
    {
        TypeData* module = s_module;
        s_module = null;
        return module;
    }

    public static Assembly AssemblyOf(TypeData* module) => module != null ? Assemblies.Of(module)
        : throw Exceptions.Unsupported("Assembly.GetCallingAssembly in a method that is called virtually, by a delegate or by reflection");
}
