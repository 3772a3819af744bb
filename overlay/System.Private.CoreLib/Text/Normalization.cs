using System;
using System.Globalization;
using System.Runtime.InteropServices;
using System.Text;

namespace Cilica;

/// <summary>Invariant .NET leaves all text as it is. These take the paths that it takes with ICU.</summary>
[Patch(typeof(Normalization))]
static class NormalizationPatch
{
    public static bool IsNormalized(ReadOnlySpan<char> source, NormalizationForm form) =>
        Normalization.IsNormalized(source, form) && (Ascii.IsValid(source) || Normalization.IcuIsNormalized(source, form));

    public static string Normalize(string source, NormalizationForm form)
    {
        Normalization.CheckNormalizationForm(form);
        return Ascii.IsValid(source) ? source : Normalization.IcuNormalize(source, form);
    }

    public static int GetNormalizedLength(ReadOnlySpan<char> source, NormalizationForm form)
    {
        Normalization.CheckNormalizationForm(form);
        return Ascii.IsValid(source) ? source.Length : Normalization.IcuGetNormalizedLength(source, form);
    }

    public static bool TryNormalize(ReadOnlySpan<char> source, Span<char> destination, out int written, NormalizationForm form)
    {
        if (Ascii.IsValid(source) || source.Overlaps(destination))
            return Normalization.TryNormalize(source, destination, out written, form);
        Normalization.CheckNormalizationForm(form);
        return Normalization.IcuTryNormalize(source, destination, out written, form);
    }
}

[Supplies("GlobalizationNative_")]
static unsafe class NormalizationCalls
{
    [DllImport("cilica", EntryPoint = "cilica_text_normalize")]
    public static extern int NormalizeString(NormalizationForm form, char* source, int length, char* output, int room);

    public static bool IsNormalized(NormalizationForm form, char* source, int length)
    {
        var normalized = new char[length];
        fixed (char* output = normalized)
            return NormalizeString(form, source, length, output, length) == length && new ReadOnlySpan<char>(source, length).SequenceEqual(normalized);
    }
}
