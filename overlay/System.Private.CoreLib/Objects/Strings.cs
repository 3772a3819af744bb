using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

[Patch(typeof(string))]
static class StringPatch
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
        return str.Length == 0 ? "" : s_interned != null && s_interned.TryGetValue(str, out string known) ? known : null;
    }
}
