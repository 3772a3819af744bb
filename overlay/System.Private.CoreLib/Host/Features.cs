using System;

namespace Cilica;

/// <summary>The settings of <c>--feature</c> and <c>runtimeconfig.json</c>, beneath whatever the program sets.</summary>
public static class Features
{
    /// <summary>A constant that the importer supplies: each name and then its value, every one ending with a zero.</summary>
    public static string Settings() => "";

    internal static string Find(string name)
    {
        string all = Settings();
        for (int start = 0; start < all.Length;)
        {
            int value = After(all, start), next = After(all, value);
            if (all.AsSpan(start, value - 1 - start).SequenceEqual(name))
                return all.Substring(value, next - 1 - value);
            start = next;
        }
        return null;
    }

    static int After(string all, int index)
    {
        while (all[index] != 0)
            index++;
        return index + 1;
    }
}

[Patch(typeof(AppContext))]
static class AppContextDataPatch
{
    public static object GetData(string name) => AppContext.GetData(name) ?? Features.Find(name);
}
