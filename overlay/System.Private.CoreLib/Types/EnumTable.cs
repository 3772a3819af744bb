using System;
using System.Runtime.InteropServices;

namespace Cilica;

/// <summary>An enum's members, in order of unsigned value.</summary>
sealed unsafe class EnumTable
{
    [StructLayout(LayoutKind.Sequential, Pack = 4)]
    struct Member
    {
        public ulong Value;
        public byte* Name;
    }

    const int Buckets = 64;
    static EnumTable[] s_tables;

    TypeData* _type;
    EnumTable _next;
    public bool IsFlags;
    public ulong[] Values;
    public string[] Names;

    /// <summary>CoreLib's <c>EnumInfo</c> for this type, once it is needed.</summary>
    public object Info;

    public static EnumTable Of(TypeData* type)
    {
        ref EnumTable bucket = ref (s_tables ??= new EnumTable[Buckets])[((uint)type >> 3) % Buckets];
        for (EnumTable table = bucket; table != null; table = table._next)
            if (table._type == type)
                return table;
        return bucket = new EnumTable(type) { _next = bucket };
    }

    EnumTable(TypeData* type)
    {
        var words = (int*)Intrinsics.EnumMembers(type);
        var members = (Member*)(words + 2);
        int count = words == null ? 0 : words[1];
        _type = type;
        IsFlags = words != null && words[0] != 0;
        Values = new ulong[count];
        Names = new string[count];
        for (int i = 0; i < count; i++)
        {
            Values[i] = members[i].Value & ulong.MaxValue >> (64 - 8 * (int)type->ValueSize);
            Names[i] = Utf8Text.Decode(members[i].Name);
        }
    }

    /// <summary>The general format's name or list of flags, or null if the value must be a number.</summary>
    public string Describe(ulong value)
    {
        if (!IsFlags)
            return IndexOf(value) is >= 0 and int index ? Names[index] : null;
        if (value == 0)
            return Values.Length > 0 && Values[0] == 0 ? Names[0] : null;

        string list = null;
        for (int i = Values.Length - 1; i >= 0 && value != 0; i--)
            if (Values[i] != 0 && (value & Values[i]) == Values[i])
            {
                value -= Values[i];
                list = list == null ? Names[i] : Names[i] + ", " + list;
            }
        return value == 0 ? list : null;
    }

    /// <summary>Among members of equal value, this picks the one that CoreLib's own search does.</summary>
    int IndexOf(ulong value)
    {
        const int LongestLinearSearch = 32;
        if (Values.Length <= LongestLinearSearch)
        {
            for (int i = 0; i < Values.Length; i++)
                if (Values[i] == value)
                    return i;
            return -1;
        }
        for (int low = 0, high = Values.Length - 1; low <= high;)
        {
            int middle = (low + high) >> 1;
            if (Values[middle] == value)
                return middle;
            if (Values[middle] < value)
                low = middle + 1;
            else
                high = middle - 1;
        }
        return -1;
    }
}
