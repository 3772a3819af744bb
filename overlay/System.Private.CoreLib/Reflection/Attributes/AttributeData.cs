using System;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Reflection;

namespace Cilica;

/// <summary>An attribute as it is written, which can be read without running its constructor.</summary>
sealed unsafe class CompiledAttributeData(AttributeData* data) : CustomAttributeData
{
    public static IList<CustomAttributeData> List(Rows<nint> attributes)
    {
        Uses.Attributes();
        Uses.AttributeData();
        var list = new CustomAttributeData[attributes.Count];
        for (int i = 0; i < list.Length; i++)
            list[i] = new CompiledAttributeData((AttributeData*)*attributes[i]);
        return Array.AsReadOnly(list);
    }

    public override Type AttributeType => TypeData.ToType(data->Class);
    public override ConstructorInfo Constructor => (ConstructorInfo)MemberHandles.MethodOf(data->Class, data->ConstructorToken);
    public override IList<CustomAttributeTypedArgument> ConstructorArguments => Typed(data->Arguments);

    public override IList<CustomAttributeNamedArgument> NamedArguments
    {
        get
        {
            var list = new CustomAttributeNamedArgument[data->Named.Count];
            for (int i = 0; i < list.Length; i++)
            {
                NamedArgumentData* named = data->Named[i];
                string name = Utf8Text.Decode(named->Name);
                const BindingFlags Flags = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance;
                list[i] = new(named->IsField != 0 ? AttributeType.GetField(name, Flags) : AttributeType.GetProperty(name, Flags), Typed(&named->Value));
            }
            return Array.AsReadOnly(list);
        }
    }

    static ReadOnlyCollection<CustomAttributeTypedArgument> Typed(Rows<ValueData> values)
    {
        var list = new CustomAttributeTypedArgument[values.Count];
        for (int i = 0; i < list.Length; i++)
            list[i] = Typed(values[i]);
        return Array.AsReadOnly(list);
    }

    static CustomAttributeTypedArgument Typed(ValueData* value) =>
        new(TypeData.ToType(value->Type), value->Type->IsArray && value->Payload != null ? Typed(value->Elements) : Constants.Read(value));
}
