using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.Wasm;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cilica.Simd;

[Patch(typeof(PackedSimd))]
static unsafe class PackedLanes
{
    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> Splat(sbyte value) => Vector128.Create(value);
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> Splat(byte value) => Vector128.Create(value);
    [MethodImpl(AggressiveInlining)] public static Vector128<short> Splat(short value) => Vector128.Create(value);
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> Splat(ushort value) => Vector128.Create(value);
    [MethodImpl(AggressiveInlining)] public static Vector128<int> Splat(int value) => Vector128.Create(value);
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> Splat(uint value) => Vector128.Create(value);
    [MethodImpl(AggressiveInlining)] public static Vector128<long> Splat(long value) => Vector128.Create(value);
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> Splat(ulong value) => Vector128.Create(value);
    [MethodImpl(AggressiveInlining)] public static Vector128<float> Splat(float value) => Vector128.Create(value);
    [MethodImpl(AggressiveInlining)] public static Vector128<double> Splat(double value) => Vector128.Create(value);
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> Splat(nint value) => Vector128.Create(value);
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> Splat(nuint value) => Vector128.Create(value);

    [MethodImpl(AggressiveInlining)] public static int ExtractScalar(Vector128<sbyte> vector, byte lane) => vector[lane];
    [MethodImpl(AggressiveInlining)] public static uint ExtractScalar(Vector128<byte> vector, byte lane) => vector[lane];
    [MethodImpl(AggressiveInlining)] public static int ExtractScalar(Vector128<short> vector, byte lane) => vector[lane];
    [MethodImpl(AggressiveInlining)] public static uint ExtractScalar(Vector128<ushort> vector, byte lane) => vector[lane];
    [MethodImpl(AggressiveInlining)] public static int ExtractScalar(Vector128<int> vector, byte lane) => vector[lane];
    [MethodImpl(AggressiveInlining)] public static uint ExtractScalar(Vector128<uint> vector, byte lane) => vector[lane];
    [MethodImpl(AggressiveInlining)] public static long ExtractScalar(Vector128<long> vector, byte lane) => vector[lane];
    [MethodImpl(AggressiveInlining)] public static ulong ExtractScalar(Vector128<ulong> vector, byte lane) => vector[lane];
    [MethodImpl(AggressiveInlining)] public static float ExtractScalar(Vector128<float> vector, byte lane) => vector[lane];
    [MethodImpl(AggressiveInlining)] public static double ExtractScalar(Vector128<double> vector, byte lane) => vector[lane];
    [MethodImpl(AggressiveInlining)] public static nint ExtractScalar(Vector128<nint> vector, byte lane) => vector[lane];
    [MethodImpl(AggressiveInlining)] public static nuint ExtractScalar(Vector128<nuint> vector, byte lane) => vector[lane];

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> ReplaceScalar(Vector128<sbyte> vector, byte lane, int value) => vector.WithElement(lane, (sbyte)value);
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> ReplaceScalar(Vector128<byte> vector, byte lane, uint value) => vector.WithElement(lane, (byte)value);
    [MethodImpl(AggressiveInlining)] public static Vector128<short> ReplaceScalar(Vector128<short> vector, byte lane, int value) => vector.WithElement(lane, (short)value);
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> ReplaceScalar(Vector128<ushort> vector, byte lane, uint value) => vector.WithElement(lane, (ushort)value);
    [MethodImpl(AggressiveInlining)] public static Vector128<int> ReplaceScalar(Vector128<int> vector, byte lane, int value) => vector.WithElement(lane, value);
    [MethodImpl(AggressiveInlining)] public static Vector128<int> ReplaceScalar(Vector128<uint> vector, byte lane, uint value) => vector.WithElement(lane, value).AsInt32();
    [MethodImpl(AggressiveInlining)] public static Vector128<long> ReplaceScalar(Vector128<long> vector, byte lane, long value) => vector.WithElement(lane, value);
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> ReplaceScalar(Vector128<ulong> vector, byte lane, ulong value) => vector.WithElement(lane, value);
    [MethodImpl(AggressiveInlining)] public static Vector128<float> ReplaceScalar(Vector128<float> vector, byte lane, float value) => vector.WithElement(lane, value);
    [MethodImpl(AggressiveInlining)] public static Vector128<double> ReplaceScalar(Vector128<double> vector, byte lane, double value) => vector.WithElement(lane, value);
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> ReplaceScalar(Vector128<nint> vector, byte lane, nint value) => vector.WithElement(lane, value);
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> ReplaceScalar(Vector128<nuint> vector, byte lane, nuint value) => vector.WithElement(lane, value);

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> Swizzle(Vector128<sbyte> vector, Vector128<sbyte> indices) => I8x16.Swizzle(vector, indices);
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> Swizzle(Vector128<byte> vector, Vector128<byte> indices) => I8x16.Swizzle(vector, indices);

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> LoadVector128(sbyte* address) => Vector128.Load(address);
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> LoadVector128(byte* address) => Vector128.Load(address);
    [MethodImpl(AggressiveInlining)] public static Vector128<short> LoadVector128(short* address) => Vector128.Load(address);
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> LoadVector128(ushort* address) => Vector128.Load(address);
    [MethodImpl(AggressiveInlining)] public static Vector128<int> LoadVector128(int* address) => Vector128.Load(address);
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> LoadVector128(uint* address) => Vector128.Load(address);
    [MethodImpl(AggressiveInlining)] public static Vector128<long> LoadVector128(long* address) => Vector128.Load(address);
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> LoadVector128(ulong* address) => Vector128.Load(address);
    [MethodImpl(AggressiveInlining)] public static Vector128<float> LoadVector128(float* address) => Vector128.Load(address);
    [MethodImpl(AggressiveInlining)] public static Vector128<double> LoadVector128(double* address) => Vector128.Load(address);
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> LoadVector128(nint* address) => Vector128.Load(address);
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> LoadVector128(nuint* address) => Vector128.Load(address);

    [MethodImpl(AggressiveInlining)] public static Vector128<int> LoadScalarVector128(int* address) => Vector128.CreateScalar(*address);
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> LoadScalarVector128(uint* address) => Vector128.CreateScalar(*address);
    [MethodImpl(AggressiveInlining)] public static Vector128<long> LoadScalarVector128(long* address) => Vector128.CreateScalar(*address);
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> LoadScalarVector128(ulong* address) => Vector128.CreateScalar(*address);
    [MethodImpl(AggressiveInlining)] public static Vector128<float> LoadScalarVector128(float* address) => Vector128.CreateScalar(*address);
    [MethodImpl(AggressiveInlining)] public static Vector128<double> LoadScalarVector128(double* address) => Vector128.CreateScalar(*address);
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> LoadScalarVector128(nint* address) => Vector128.CreateScalar(*address);
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> LoadScalarVector128(nuint* address) => Vector128.CreateScalar(*address);

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> LoadScalarAndSplatVector128(sbyte* address) => Vector128.Create(*address);
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> LoadScalarAndSplatVector128(byte* address) => Vector128.Create(*address);
    [MethodImpl(AggressiveInlining)] public static Vector128<short> LoadScalarAndSplatVector128(short* address) => Vector128.Create(*address);
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> LoadScalarAndSplatVector128(ushort* address) => Vector128.Create(*address);
    [MethodImpl(AggressiveInlining)] public static Vector128<int> LoadScalarAndSplatVector128(int* address) => Vector128.Create(*address);
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> LoadScalarAndSplatVector128(uint* address) => Vector128.Create(*address);
    [MethodImpl(AggressiveInlining)] public static Vector128<long> LoadScalarAndSplatVector128(long* address) => Vector128.Create(*address);
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> LoadScalarAndSplatVector128(ulong* address) => Vector128.Create(*address);
    [MethodImpl(AggressiveInlining)] public static Vector128<float> LoadScalarAndSplatVector128(float* address) => Vector128.Create(*address);
    [MethodImpl(AggressiveInlining)] public static Vector128<double> LoadScalarAndSplatVector128(double* address) => Vector128.Create(*address);
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> LoadScalarAndSplatVector128(nint* address) => Vector128.Create(*address);
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> LoadScalarAndSplatVector128(nuint* address) => Vector128.Create(*address);

    [MethodImpl(AggressiveInlining)] public static Vector128<sbyte> LoadScalarAndInsert(sbyte* address, Vector128<sbyte> vector, byte lane) => vector.WithElement(lane, *address);
    [MethodImpl(AggressiveInlining)] public static Vector128<byte> LoadScalarAndInsert(byte* address, Vector128<byte> vector, byte lane) => vector.WithElement(lane, *address);
    [MethodImpl(AggressiveInlining)] public static Vector128<short> LoadScalarAndInsert(short* address, Vector128<short> vector, byte lane) => vector.WithElement(lane, *address);
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> LoadScalarAndInsert(ushort* address, Vector128<ushort> vector, byte lane) => vector.WithElement(lane, *address);
    [MethodImpl(AggressiveInlining)] public static Vector128<int> LoadScalarAndInsert(int* address, Vector128<int> vector, byte lane) => vector.WithElement(lane, *address);
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> LoadScalarAndInsert(uint* address, Vector128<uint> vector, byte lane) => vector.WithElement(lane, *address);
    [MethodImpl(AggressiveInlining)] public static Vector128<long> LoadScalarAndInsert(long* address, Vector128<long> vector, byte lane) => vector.WithElement(lane, *address);
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> LoadScalarAndInsert(ulong* address, Vector128<ulong> vector, byte lane) => vector.WithElement(lane, *address);
    [MethodImpl(AggressiveInlining)] public static Vector128<float> LoadScalarAndInsert(float* address, Vector128<float> vector, byte lane) => vector.WithElement(lane, *address);
    [MethodImpl(AggressiveInlining)] public static Vector128<double> LoadScalarAndInsert(double* address, Vector128<double> vector, byte lane) => vector.WithElement(lane, *address);
    [MethodImpl(AggressiveInlining)] public static Vector128<nint> LoadScalarAndInsert(nint* address, Vector128<nint> vector, byte lane) => vector.WithElement(lane, *address);
    [MethodImpl(AggressiveInlining)] public static Vector128<nuint> LoadScalarAndInsert(nuint* address, Vector128<nuint> vector, byte lane) => vector.WithElement(lane, *address);

    [MethodImpl(AggressiveInlining)] public static Vector128<short> LoadWideningVector128(sbyte* address) => Vector128.WidenLower(Vector128.CreateScalar(*(ulong*)address).AsSByte());
    [MethodImpl(AggressiveInlining)] public static Vector128<ushort> LoadWideningVector128(byte* address) => Vector128.WidenLower(Vector128.CreateScalar(*(ulong*)address).AsByte());
    [MethodImpl(AggressiveInlining)] public static Vector128<int> LoadWideningVector128(short* address) => Vector128.WidenLower(Vector128.CreateScalar(*(ulong*)address).AsInt16());
    [MethodImpl(AggressiveInlining)] public static Vector128<uint> LoadWideningVector128(ushort* address) => Vector128.WidenLower(Vector128.CreateScalar(*(ulong*)address).AsUInt16());
    [MethodImpl(AggressiveInlining)] public static Vector128<long> LoadWideningVector128(int* address) => Vector128.WidenLower(Vector128.CreateScalar(*(ulong*)address).AsInt32());
    [MethodImpl(AggressiveInlining)] public static Vector128<ulong> LoadWideningVector128(uint* address) => Vector128.WidenLower(Vector128.CreateScalar(*(ulong*)address).AsUInt32());

    [MethodImpl(AggressiveInlining)] public static void Store(sbyte* address, Vector128<sbyte> vector) => vector.Store(address);
    [MethodImpl(AggressiveInlining)] public static void Store(byte* address, Vector128<byte> vector) => vector.Store(address);
    [MethodImpl(AggressiveInlining)] public static void Store(short* address, Vector128<short> vector) => vector.Store(address);
    [MethodImpl(AggressiveInlining)] public static void Store(ushort* address, Vector128<ushort> vector) => vector.Store(address);
    [MethodImpl(AggressiveInlining)] public static void Store(int* address, Vector128<int> vector) => vector.Store(address);
    [MethodImpl(AggressiveInlining)] public static void Store(uint* address, Vector128<uint> vector) => vector.Store(address);
    [MethodImpl(AggressiveInlining)] public static void Store(long* address, Vector128<long> vector) => vector.Store(address);
    [MethodImpl(AggressiveInlining)] public static void Store(ulong* address, Vector128<ulong> vector) => vector.Store(address);
    [MethodImpl(AggressiveInlining)] public static void Store(float* address, Vector128<float> vector) => vector.Store(address);
    [MethodImpl(AggressiveInlining)] public static void Store(double* address, Vector128<double> vector) => vector.Store(address);
    [MethodImpl(AggressiveInlining)] public static void Store(nint* address, Vector128<nint> vector) => vector.Store(address);
    [MethodImpl(AggressiveInlining)] public static void Store(nuint* address, Vector128<nuint> vector) => vector.Store(address);

    [MethodImpl(AggressiveInlining)] public static void StoreSelectedScalar(sbyte* address, Vector128<sbyte> vector, byte lane) => *address = vector[lane];
    [MethodImpl(AggressiveInlining)] public static void StoreSelectedScalar(byte* address, Vector128<byte> vector, byte lane) => *address = vector[lane];
    [MethodImpl(AggressiveInlining)] public static void StoreSelectedScalar(short* address, Vector128<short> vector, byte lane) => *address = vector[lane];
    [MethodImpl(AggressiveInlining)] public static void StoreSelectedScalar(ushort* address, Vector128<ushort> vector, byte lane) => *address = vector[lane];
    [MethodImpl(AggressiveInlining)] public static void StoreSelectedScalar(int* address, Vector128<int> vector, byte lane) => *address = vector[lane];
    [MethodImpl(AggressiveInlining)] public static void StoreSelectedScalar(uint* address, Vector128<uint> vector, byte lane) => *address = vector[lane];
    [MethodImpl(AggressiveInlining)] public static void StoreSelectedScalar(long* address, Vector128<long> vector, byte lane) => *address = vector[lane];
    [MethodImpl(AggressiveInlining)] public static void StoreSelectedScalar(ulong* address, Vector128<ulong> vector, byte lane) => *address = vector[lane];
    [MethodImpl(AggressiveInlining)] public static void StoreSelectedScalar(float* address, Vector128<float> vector, byte lane) => *address = vector[lane];
    [MethodImpl(AggressiveInlining)] public static void StoreSelectedScalar(double* address, Vector128<double> vector, byte lane) => *address = vector[lane];
    [MethodImpl(AggressiveInlining)] public static void StoreSelectedScalar(nint* address, Vector128<nint> vector, byte lane) => *address = vector[lane];
    [MethodImpl(AggressiveInlining)] public static void StoreSelectedScalar(nuint* address, Vector128<nuint> vector, byte lane) => *address = vector[lane];
}
