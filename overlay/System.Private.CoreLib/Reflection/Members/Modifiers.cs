using System;
using System.Collections.Generic;

namespace Cilica;

/// <summary>Custom modifiers, by which compilers mark <c>init</c>, <c>in</c> and <c>volatile</c>.</summary>
static unsafe class Modifiers
{
    /// <summary>Position -1 is a result's or a field's. As in .NET, the last that the signature names comes first.</summary>
    public static Type[] Of(TypeData* owner, int token, int position, bool areRequired)
    {
        Uses.Modifiers();
        var found = new List<Type>();
        Rows<ModifierData> rows = Metadata.Root->Modifiers;
        for (int i = rows.Count - 1; i >= 0; i--)
            if (rows[i]->Token == token && rows[i]->Owner->Info == owner->Info && rows[i]->Position == position + 1 && rows[i]->IsRequired != 0 == areRequired)
                found.Add(TypeData.ToType(rows[i]->Class));
        return found.ToArray();
    }

    public static Type[] Of(Routine routine, int position, bool areRequired) => Of(routine.Owner, routine.Data->Token, position, areRequired);
}
