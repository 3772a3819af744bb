using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.Simd;

// After the namespace, so that it hides Cilica.Vector<T>.
using System.Numerics;

[Patch(typeof(Vector))]
static class VectorConversions
{
    [MethodImpl(AggressiveInlining)]
    public static Vector<float> ConvertToSingle(Vector<int> vector) =>
        Vector128.ConvertToSingle(vector.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<float> ConvertToSingle(Vector<uint> vector) =>
        Vector128.ConvertToSingle(vector.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<double> ConvertToDouble(Vector<long> vector) =>
        Vector128.ConvertToDouble(vector.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<double> ConvertToDouble(Vector<ulong> vector) =>
        Vector128.ConvertToDouble(vector.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<int> ConvertToInt32(Vector<float> vector) =>
        Vector128.ConvertToInt32(vector.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<int> ConvertToInt32Native(Vector<float> vector) =>
        Vector128.ConvertToInt32Native(vector.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<uint> ConvertToUInt32(Vector<float> vector) =>
        Vector128.ConvertToUInt32(vector.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<uint> ConvertToUInt32Native(Vector<float> vector) =>
        Vector128.ConvertToUInt32Native(vector.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<long> ConvertToInt64(Vector<double> vector) =>
        Vector128.ConvertToInt64(vector.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<long> ConvertToInt64Native(Vector<double> vector) =>
        Vector128.ConvertToInt64Native(vector.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<ulong> ConvertToUInt64(Vector<double> vector) =>
        Vector128.ConvertToUInt64(vector.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<ulong> ConvertToUInt64Native(Vector<double> vector) =>
        Vector128.ConvertToUInt64Native(vector.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<short> WidenLower(Vector<sbyte> source) =>
        Vector128.WidenLower(source.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<short> WidenUpper(Vector<sbyte> source) =>
        Vector128.WidenUpper(source.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<ushort> WidenLower(Vector<byte> source) =>
        Vector128.WidenLower(source.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<ushort> WidenUpper(Vector<byte> source) =>
        Vector128.WidenUpper(source.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<int> WidenLower(Vector<short> source) => Vector128.WidenLower(source.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<int> WidenUpper(Vector<short> source) => Vector128.WidenUpper(source.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<uint> WidenLower(Vector<ushort> source) =>
        Vector128.WidenLower(source.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<uint> WidenUpper(Vector<ushort> source) =>
        Vector128.WidenUpper(source.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<long> WidenLower(Vector<int> source) => Vector128.WidenLower(source.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<long> WidenUpper(Vector<int> source) => Vector128.WidenUpper(source.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<ulong> WidenLower(Vector<uint> source) =>
        Vector128.WidenLower(source.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<ulong> WidenUpper(Vector<uint> source) =>
        Vector128.WidenUpper(source.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<double> WidenLower(Vector<float> source) =>
        Vector128.WidenLower(source.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<double> WidenUpper(Vector<float> source) =>
        Vector128.WidenUpper(source.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<sbyte> Narrow(Vector<short> low, Vector<short> high) =>
        Vector128.Narrow(low.AsVector128(), high.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<byte> Narrow(Vector<ushort> low, Vector<ushort> high) =>
        Vector128.Narrow(low.AsVector128(), high.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<short> Narrow(Vector<int> low, Vector<int> high) =>
        Vector128.Narrow(low.AsVector128(), high.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<ushort> Narrow(Vector<uint> low, Vector<uint> high) =>
        Vector128.Narrow(low.AsVector128(), high.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<int> Narrow(Vector<long> low, Vector<long> high) =>
        Vector128.Narrow(low.AsVector128(), high.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<uint> Narrow(Vector<ulong> low, Vector<ulong> high) =>
        Vector128.Narrow(low.AsVector128(), high.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<float> Narrow(Vector<double> low, Vector<double> high) =>
        Vector128.Narrow(low.AsVector128(), high.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<sbyte> NarrowWithSaturation(Vector<short> low, Vector<short> high) =>
        Vector128.NarrowWithSaturation(low.AsVector128(), high.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<byte> NarrowWithSaturation(Vector<ushort> low, Vector<ushort> high) =>
        Vector128.NarrowWithSaturation(low.AsVector128(), high.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<short> NarrowWithSaturation(Vector<int> low, Vector<int> high) =>
        Vector128.NarrowWithSaturation(low.AsVector128(), high.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<ushort> NarrowWithSaturation(Vector<uint> low, Vector<uint> high) =>
        Vector128.NarrowWithSaturation(low.AsVector128(), high.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<int> NarrowWithSaturation(Vector<long> low, Vector<long> high) =>
        Vector128.NarrowWithSaturation(low.AsVector128(), high.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<uint> NarrowWithSaturation(Vector<ulong> low, Vector<ulong> high) =>
        Vector128.NarrowWithSaturation(low.AsVector128(), high.AsVector128()).AsVector();

    [MethodImpl(AggressiveInlining)]
    public static Vector<float> NarrowWithSaturation(Vector<double> low, Vector<double> high) =>
        Vector128.NarrowWithSaturation(low.AsVector128(), high.AsVector128()).AsVector();
}
