using System;
using System.Reflection;

namespace Cilica;

/// <summary>What a generic parameter demands of its argument.</summary>
static unsafe class Constraints
{
    /// <summary>A parameter's constraints, or a definition's interfaces, in terms of parameters.</summary>
    public static Type[] Of(TypeData* type)
    {
        TypeData* owner = type->IsParameter ? type->Related : type;
        if (Metadata.Root->Resolve == null)
            throw NotKept.Part("the interfaces and constraints of", owner);
        bool isOfMethod = type->ElementType == CorElementType.ELEMENT_TYPE_MVAR;
        return Of(type, owner, isOfMethod ? new Routine(TypeMembers.MethodWithToken(owner, (int)type->References), owner, owner, null).GenericArguments : null);
    }

    static Type[] Of(TypeData* parameter, TypeData* owner, Type[] methodArguments)
    {
        Rows<TypeSignature> signatures = Description.Of(parameter).Interfaces;
        var types = new Type[signatures.Count];
        for (int i = 0; i < types.Length; i++)
            types[i] = signatures[i]->Resolve(owner, methodArguments);
        return types;
    }

    public static TypeData* Argument(Type type)
    {
        if (type is not RuntimeType)
            throw type is null ? new ArgumentNullException() : new ArgumentException(SR.Argument_MustBeRuntimeType);
        if (type.IsPointer || type.IsByRef || type == typeof(void))
            throw new ArgumentException(SR.Format(SR.Argument_NeverValidGenericArgument, type));
        return TypeData.From(type);
    }

    public static void Check(MemberInfo definition, Type[] parameters, Type[] arguments, TypeData* owner, Type[] methodArguments)
    {
        Uses.Interfaces();
        Uses.Loader();
        for (int i = 0; i < arguments.Length; i++)
            if (!arguments[i].ContainsGenericParameters && !Accepts(parameters[i], arguments[i], owner, methodArguments))
                throw new ArgumentException(string.Format(SR.Argument_GenConstraintViolation, i.ToString(), arguments[i], definition, parameters[i]));
    }

    static bool Accepts(Type parameter, Type argument, TypeData* owner, Type[] methodArguments)
    {
        GenericParameterAttributes flags = parameter.GenericParameterAttributes;
        TypeData* type = TypeData.From(argument);
        if ((flags & GenericParameterAttributes.ReferenceTypeConstraint) != 0 && type->IsValueType
            || (flags & GenericParameterAttributes.NotNullableValueTypeConstraint) != 0 && (!type->IsValueType || type->IsNullable)
            || (flags & GenericParameterAttributes.AllowByRefLike) == 0 && type->IsByRefLike)
            return false;
        if ((flags & GenericParameterAttributes.DefaultConstructorConstraint) != 0 && !type->IsValueType)
        {
            if (argument.IsAbstract || argument.GetConstructor(Type.EmptyTypes) is null)
                return false;
            if (!type->IsArgument)
                throw NotKept.Part("the constructor of", type);
        }
        foreach (Type constraint in Of(TypeData.From(parameter), owner, methodArguments))
            if (!constraint.ContainsGenericParameters && !constraint.IsAssignableFrom(argument))
                return false;
        return true;
    }
}
