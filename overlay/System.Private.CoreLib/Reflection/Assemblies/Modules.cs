using System;
using System.Collections.Generic;
using System.Reflection;

namespace Cilica;

sealed unsafe class CompiledModule(RuntimeAssembly assembly) : Module
{
    public override Assembly Assembly => assembly;
    public override string Name => assembly.GetSimpleName() + ".dll";
    public override string ScopeName => Name;
    public override string FullyQualifiedName => Name;
    public override int MetadataToken => 1;
    public override bool IsResource() => false;
    public override Type[] GetTypes() => TypeDirectory.All(assembly);
    public override Type GetType(string name, bool throwOnError, bool ignoreCase) => assembly.GetType(name, throwOnError, ignoreCase);
    public override object[] GetCustomAttributes(bool inherit) => GetCustomAttributes(typeof(object), inherit);
    public override object[] GetCustomAttributes(Type type, bool inherit) => AttributeQuery.Of(Assemblies.Data(assembly)->ModuleAttributes, type).Create();
    public override bool IsDefined(Type type, bool inherit) => AttributeQuery.Of(Assemblies.Data(assembly)->ModuleAttributes, type).Any;
    public override IList<CustomAttributeData> GetCustomAttributesData() => CompiledAttributeData.List(Assemblies.Data(assembly)->ModuleAttributes);

    public override Guid ModuleVersionId
    {
        get
        {
            Uses.Modules();
            return *Assemblies.Data(assembly)->ModuleVersionId;
        }
    }

    public override int MDStreamVersion => 0x2_0000;
    public override void GetPEKind(out PortableExecutableKinds kind, out ImageFileMachine machine) => (kind, machine) = (PortableExecutableKinds.ILOnly, ImageFileMachine.I386);

    public override FieldInfo GetField(string name, BindingFlags flags) => throw NoGlobals;
    public override FieldInfo[] GetFields(BindingFlags flags) => throw NoGlobals;
    public override MethodInfo[] GetMethods(BindingFlags flags) => throw NoGlobals;
    public override MethodInfo GetMethodImpl(string name, BindingFlags flags, Binder binder, CallingConventions convention, Type[] types, ParameterModifier[] modifiers) => throw NoGlobals;

    public override Type ResolveType(int token, Type[] ofType, Type[] ofMethod) => Resolve<Type>(token);
    public override FieldInfo ResolveField(int token, Type[] ofType, Type[] ofMethod) => Resolve<FieldInfo>(token);
    public override MethodBase ResolveMethod(int token, Type[] ofType, Type[] ofMethod) => Resolve<MethodBase>(token);
    public override MemberInfo ResolveMember(int token, Type[] ofType, Type[] ofMethod) => Resolve<MemberInfo>(token);
    public override string ResolveString(int token) => throw NoTokens;
    public override byte[] ResolveSignature(int token) => throw NoTokens;

    T Resolve<T>(int metadataToken) where T : MemberInfo
    {
        var table = (MetadataTokenType)(metadataToken & ~0xff_ffff);
        if (table is MetadataTokenType.TypeRef or MetadataTokenType.TypeSpec or MetadataTokenType.MemberRef or MetadataTokenType.MethodSpec)
            throw NoTokens;
        if (table is not (MetadataTokenType.TypeDef or MetadataTokenType.FieldDef or MetadataTokenType.MethodDef))
            throw new ArgumentException(SR.Format(SR.Argument_ResolveMember, metadataToken, this), nameof(metadataToken));
        foreach (Type type in GetTypes())
            foreach (MemberInfo member in table == MetadataTokenType.TypeDef ? [type] : type.GetMembers(MemberHandles.Declared))
                if (member.MetadataToken == metadataToken)
                    return member as T ?? throw new ArgumentException(SR.Format(SR.Argument_ResolveMember, metadataToken, this), nameof(metadataToken));
        throw new ArgumentOutOfRangeException(nameof(metadataToken), SR.Format(SR.Argument_InvalidToken, metadataToken, this));
    }

    static Exception NoGlobals => Exceptions.Unsupported("reflection on a module's own methods and fields");
    static Exception NoTokens => Exceptions.Unsupported("resolving a token that names no definition");
}
