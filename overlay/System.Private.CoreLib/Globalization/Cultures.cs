using System;
using System.Globalization;
using System.Runtime.CompilerServices;
using System.Threading;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica;

/// <summary>Lets numbers be formatted without <c>CultureInfo</c> until the program sets a culture.</summary>
static unsafe class Cultures
{
    /// <summary>The logical thread's own cultures, if it has set them.</summary>
    public static CultureInfo Current, CurrentUI;

    public static delegate*<NumberFormatInfo> ChosenNumberFormat;
    static NumberFormatInfo s_invariant;

    public static NumberFormatInfo InvariantNumberFormat => s_invariant ?? CreateInvariant();

    public static string NegativeSign => ChosenNumberFormat == null ? "-" : ChosenNumberFormat()._negativeSign;

    [MethodImpl(NoInlining)]
    static NumberFormatInfo CreateInvariant() => s_invariant = new NumberFormatInfo { _isReadOnly = true };

    public static void NoteChoice() => ChosenNumberFormat = &CurrentNumberFormat;

    static NumberFormatInfo CurrentNumberFormat()
    {
        CultureInfo culture = CultureInfo.CurrentCulture;
        return !culture._isInherited && culture._numInfo is { } known ? known : (NumberFormatInfo)culture.GetFormat(typeof(NumberFormatInfo));
    }
}

[Patch(typeof(CultureInfo))]
static class CulturePatch
{
    public static CultureInfo get_CurrentCulture() => Cultures.Current ?? CultureInfo.s_DefaultThreadCurrentCulture ?? CultureInfo.InvariantCulture;
    public static CultureInfo get_CurrentUICulture() => Cultures.CurrentUI ?? CultureInfo.s_DefaultThreadCurrentUICulture ?? CultureInfo.InvariantCulture;
    public static void AsyncLocalSetCurrentUICulture(AsyncLocalValueChangedArgs<CultureInfo> change) => Cultures.CurrentUI = change.CurrentValue;

    public static void AsyncLocalSetCurrentCulture(AsyncLocalValueChangedArgs<CultureInfo> change)
    {
        Cultures.NoteChoice();
        Cultures.Current = change.CurrentValue;
    }

    public static void set_DefaultThreadCurrentCulture(CultureInfo value)
    {
        Cultures.NoteChoice();
        CultureInfo.s_DefaultThreadCurrentCulture = value;
    }

    /// <summary>Every culture is the invariant one, so none need be looked up by name.</summary>
    public static CompareInfo get_CompareInfo(CultureInfo self) => CompareInfo.Invariant;

    public static NumberFormatInfo get_NumberFormat(CultureInfo self) => self._numInfo ??= (object)self == CultureInfo.InvariantCulture
        ? Cultures.InvariantNumberFormat
        : new NumberFormatInfo(self._cultureData) { _isReadOnly = self._isReadOnly };
}

[Patch(typeof(CompareInfo))]
static class CompareInfoPatch
{
    /// <summary>Without the search table that only ICU's paths read.</summary>
    [Named(".cctor")]
    public static void Initialize() => Unsafe.AsRef(in CompareInfo.Invariant) = new CompareInfo(CultureInfo.InvariantCulture);
}

[Patch(typeof(NumberFormatInfo))]
static unsafe class NumberFormatPatch
{
    public static NumberFormatInfo get_InvariantInfo() => Cultures.InvariantNumberFormat;
    public static NumberFormatInfo get_CurrentInfo() => Cultures.ChosenNumberFormat == null ? Cultures.InvariantNumberFormat : Cultures.ChosenNumberFormat();
}

[Patch(typeof(Number))]
static class IntegerTextPatch
{
    const int SmallNumbers = 300;
    static string[] s_small;

    public static string Int32ToDecStr(int value) => value >= 0 ? Number.UInt32ToDecStr((uint)value) : Number.NegativeInt32ToDecStr(value, -1, Cultures.NegativeSign);
    public static string Int64ToDecStr(long value) => value >= 0 ? Number.UInt64ToDecStr((ulong)value) : Number.NegativeInt64ToDecStr(value, -1, Cultures.NegativeSign);

    /// <summary>CoreLib's cache needs a static constructor, which also builds the currency patterns.</summary>
    public static string UInt32ToDecStrForKnownSmallNumber(uint value) =>
        (s_small ??= new string[SmallNumbers])[value] ??= Number.UInt32ToDecStr_NoSmallNumberCheck(value);
}

[Patch(typeof(TimeZoneInfo))]
static class TimeZonePatch
{
    public static TimeZoneInfo GetLocalTimeZoneCore() => TimeZoneInfo.Utc;
}
