using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

[Patch(typeof(string))]
static unsafe class StringPatch
{
    static HashSet<string> s_interned;

    [MethodImpl(AggressiveInlining)]
    public static string FastAllocateString(nint length) => Intrinsics.NewString((int)length);

    public static string Intern(string str)
    {
        if (string.IsInterned(str) is { } known)
            return known;
        (s_interned ??= new()).Add(str);
        return str;
    }

    public static string IsInterned(string str)
    {
        ArgumentNullException.ThrowIfNull(str);
        return str.Length == 0 ? "" : Literal(str) ?? (s_interned != null && s_interned.TryGetValue(str, out string known) ? known : null);
    }

    static string Literal(string text)
    {
        nint* table = Intrinsics.Literals();
        for (int low = 1, high = (int)table[0]; low <= high;)
        {
            int middle = (low + high) >>> 1;
            string literal = Unsafe.As<string>(Intrinsics.ObjectAt((void*)table[middle]));
            int order = string.CompareOrdinal(text, literal);
            if (order == 0)
                return literal;
            (low, high) = order < 0 ? (low, middle - 1) : (middle + 1, high);
        }
        return null;
    }
}
