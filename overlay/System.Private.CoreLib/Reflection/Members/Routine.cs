using System;
using System.Reflection;

namespace Cilica;

/// <summary>What a method and a constructor have in common.</summary>
sealed unsafe class Routine(MethodData* data, TypeData* owner, TypeData* reflected, Type[] arguments)
{
    public readonly MethodData* Data = data;
    public readonly TypeData* Owner = owner;
    public readonly TypeData* Reflected = reflected;

    /// <summary>Null unless this instantiates a generic method.</summary>
    public readonly Type[] Arguments = arguments;

    string _name;
    ParameterInfo[] _parameters;

    /// <summary>How to call it, once it has been called.</summary>
    public Call Call;

    public string Name => _name ??= Utf8Text.Decode(Data->Name);
    public MethodAttributes Flags => (MethodAttributes)Data->Flags;
    public bool IsStatic => (Flags & MethodAttributes.Static) != 0;
    public int ParameterCount => Data->Parameters.Count - 1;
    public CallingConventions Convention => (IsVarArgs ? CallingConventions.VarArgs : CallingConventions.Standard) | (IsStatic ? 0 : CallingConventions.HasThis);

    public const ushort VarArgs = 0x8000;

    public bool IsVarArgs => (Data->ImplementationFlags & VarArgs) != 0;
    public MethodImplAttributes ImplementationFlags => (MethodImplAttributes)(Data->ImplementationFlags & ~VarArgs);

    public MethodBody Body => (Flags & (MethodAttributes.Abstract | MethodAttributes.PinvokeImpl)) != 0 || (ImplementationFlags & MethodImplAttributes.CodeTypeMask) != 0
        ? null : throw Exceptions.Unsupported("reading the IL of a method");

    /// <summary>The arguments of an instantiation, or the parameters of a definition.</summary>
    public Type[] GenericArguments
    {
        get
        {
            var types = new Type[Data->GenericParameters.Count];
            for (int i = 0; i < types.Length; i++)
                types[i] = Arguments?[i] ?? TypeData.ToType((TypeData*)*Data->GenericParameters[i]);
            return types;
        }
    }

    public bool IsOpen
    {
        get
        {
            foreach (Type argument in GenericArguments)
                if (TypeData.From(argument)->IsOpen)
                    return true;
            return Owner->IsOpen;
        }
    }

    /// <summary>Position -1 is the result's.</summary>
    public ParameterData* Parameter(int position) =>
        Data->Parameters.Count > 0 ? Data->Parameters[position + 1] : throw new TypeLoadException("The signature of '" + Name + "' names a type that could not be loaded.");

    public RuntimeType TypeAt(int position) => Parameter(position)->Type.Resolve(Owner, Data->GenericParameters.Count == 0 ? null : Arguments ?? GenericArguments);

    /// <summary>The array is shared, so it must not be handed out.</summary>
    public ParameterInfo[] Parameters(MemberInfo member)
    {
        if (_parameters != null)
            return _parameters;
        Parameter(-1);
        var parameters = new ParameterInfo[ParameterCount];
        for (int i = 0; i < parameters.Length; i++)
            parameters[i] = new CompiledParameter(this, member, i);
        return _parameters = parameters;
    }

    public ParameterInfo[] CopyParameters(MemberInfo member) => ParameterCount == 0 ? Parameters(member) : (ParameterInfo[])Parameters(member).Clone();

    public bool HasSignatureOf(CompiledMethod other) => Name == other.Name && HasTypesOf(other.Routine);

    /// <summary>Generic methods are compared over one list of type arguments.</summary>
    public bool HasTypesOf(Routine other)
    {
        if (ParameterCount != other.ParameterCount || Data->GenericParameters.Count != other.Data->GenericParameters.Count)
            return false;
        Type[] arguments = GenericArguments;
        for (int i = -1; i < ParameterCount; i++)
            if ((object)Parameter(i)->Type.Resolve(Owner, arguments) != other.Parameter(i)->Type.Resolve(other.Owner, arguments))
                return false;
        return true;
    }

    public bool IsSame(Routine other)
    {
        if (Data != other.Data || Owner != other.Owner || Reflected != other.Reflected || (Arguments == null) != (other.Arguments == null))
            return false;
        for (int i = 0; i < Arguments?.Length; i++)
            if ((object)Arguments[i] != other.Arguments[i])
                return false;
        return true;
    }

    public int Hash => (int)Data * 31 + (int)Owner;

    public override string ToString()
    {
        string text = Brief(TypeAt(-1)) + " " + Name;
        Type[] arguments = GenericArguments;
        for (int i = 0; i < arguments.Length; i++)
            text += (i == 0 ? "[" : ",") + arguments[i].Name + (i == arguments.Length - 1 ? "]" : "");
        return text + "(" + ParameterList(ParameterCount) + ")";
    }

    public string ParameterList(int count)
    {
        string text = "";
        for (int i = 0; i < count; i++)
        {
            RuntimeType type = TypeAt(i);
            text += (i == 0 ? "" : ", ") + (type.IsByRef ? Brief(type).TrimEnd('&') + " ByRef" : Brief(type));
        }
        return text;
    }

    /// <summary>A type as .NET spells it in the text of a member.</summary>
    public static string Brief(Type type)
    {
        Type root = type.GetRootElementType();
        return root.IsPrimitive || root.IsNested || root == typeof(void) || root == typeof(TypedReference) ? type.Name : type.ToString();
    }
}
