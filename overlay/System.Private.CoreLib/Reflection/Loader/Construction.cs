using System;
using System.Reflection;

namespace Cilica;

/// <summary>Generic parameters, and the types that a program makes from others.</summary>
[Patch(typeof(RuntimeType))]
static unsafe class TypeConstructionPatch
{
    static TypeData* Data(Type type) => TypeData.From(type);

    static TypeData* Parameter(Type type) => Data(type)->IsParameter ? Data(type) : throw new InvalidOperationException(SR.Arg_NotGenericParameter);

    public static int get_GenericParameterPosition(RuntimeType self) => Parameter(self)->Rank;
    public static GenericParameterAttributes get_GenericParameterAttributes(RuntimeType self) => (GenericParameterAttributes)(int)Parameter(self)->Info->Members;

    public static MethodBase get_DeclaringMethod(RuntimeType self) =>
        Parameter(self)->References == 0 ? null : MemberHandles.MethodOf(Data(self)->Related, (int)Data(self)->References);

    public static Type[] GetGenericParameterConstraints(RuntimeType self)
    {
        Uses.Loader();
        return Constraints.Of(Parameter(self));
    }

    public static Type MakeGenericType(RuntimeType self, Type[] arguments)
    {
        Uses.GenericTypes();
        ArgumentNullException.ThrowIfNull(arguments, "typeArguments");
        if (!self.IsGenericTypeDefinition)
            throw new InvalidOperationException(SR.Format(SR.Arg_NotGenericTypeDefinition, self));
        if (arguments.Length != Data(self)->ArgumentCount)
            throw new ArgumentException(SR.Argument_GenericArgsCount, "typeArguments");
        TypeData** children = stackalloc TypeData*[arguments.Length];
        for (int i = 0; i < arguments.Length; i++)
        {
            if (arguments[i] is { IsSignatureType: true })
                return Type.MakeGenericSignatureType(self, arguments);
            if (arguments[i] is not (null or RuntimeType))
                return System.Reflection.Emit.TypeBuilderInstantiation.MakeGenericType(self, (Type[])arguments.Clone());
            children[i] = Constraints.Argument(arguments[i]);
        }
        TypeData* type = TypeLoader.Make((nuint)Data(self), children);
        Constraints.Check(self, self.GetGenericArguments(), arguments, type, null);
        return TypeData.ToType(type);
    }

    public static Type MakePointerType(RuntimeType self) => Wrap(TypeSignature.Pointer, self);
    public static Type MakeByRefType(RuntimeType self) => Wrap(TypeSignature.ByRef, self);
    public static Type MakeArrayType(RuntimeType self) => Wrap(TypeSignature.Vector, self);

    public static Type MakeArrayType(RuntimeType self, int rank) =>
        rank <= 0 ? throw new IndexOutOfRangeException()
        : rank > 32 ? throw new TypeLoadException(self + " has too many dimensions.")
        : Wrap(TypeSignature.Vector + (nuint)rank, self);

    static RuntimeType Wrap(nuint head, RuntimeType element)
    {
        if (element.IsByRef || head >= TypeSignature.Vector && (element.IsByRefLike || element == typeof(void)))
            throw new TypeLoadException("Could not create a pointer to, or an array of, '" + element + "'.");
        return TypeData.ToType(TypeLoader.Wrap(head, Data(element)));
    }
}
