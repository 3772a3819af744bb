using System;
using static Cilica.JavaScript.Bridge;

namespace Cilica.JavaScript;

// The importer finds each marshaller by its name. As in dotnet.js, null and undefined become a struct's default.

struct BooleanMarshaller : IMarshaller<bool>
{
    public static void Push(bool value) => Loader.pushBoolean(value);
    public static bool Pop() => Checked(Loader.popBoolean());
}

struct ByteMarshaller : IMarshaller<byte>
{
    public static void Push(byte value) => Loader.pushNumber(value);
    public static byte Pop() => (byte)Checked(Loader.popInteger(byte.MinValue, byte.MaxValue));
}

struct CharMarshaller : IMarshaller<char>
{
    public static void Push(char value) => Loader.pushNumber(value);
    public static char Pop() => (char)Checked(Loader.popChar());
}

struct Int16Marshaller : IMarshaller<short>
{
    public static void Push(short value) => Loader.pushNumber(value);
    public static short Pop() => (short)Checked(Loader.popInteger(short.MinValue, short.MaxValue));
}

struct Int32Marshaller : IMarshaller<int>
{
    public static void Push(int value) => Loader.pushNumber(value);
    public static int Pop() => (int)Checked(Loader.popInteger(int.MinValue, int.MaxValue));
}

struct IntPtrMarshaller : IMarshaller<nint>
{
    public static void Push(nint value) => Loader.pushNumber((uint)value);
    public static nint Pop() => (int)(long)Checked(Loader.popInteger(int.MinValue, uint.MaxValue));
}

/// <summary>A <c>long</c> as a number.</summary>
struct Int52Marshaller : IMarshaller<long>
{
    const long Largest = (1L << 53) - 1;

    public static void Push(long value) => Loader.pushNumber(value is >= -Largest and <= Largest ? value
        : throw new OverflowException("A JavaScript number cannot hold this value exactly. Marshal it as JSType.BigInt."));

    public static long Pop() => (long)Checked(Loader.popInteger(-Largest, Largest));
}

struct BigIntMarshaller : IMarshaller<long>
{
    public static void Push(long value) => Loader.pushBigInt(value);
    public static long Pop() => Checked(Loader.popBigInt());
}

struct SingleMarshaller : IMarshaller<float>
{
    public static void Push(float value) => Loader.pushNumber(value);
    public static float Pop() => (float)DoubleMarshaller.Pop();
}

struct DoubleMarshaller : IMarshaller<double>
{
    public static void Push(double value) => Loader.pushNumber(value);
    public static double Pop() => Checked(Loader.popNumber());
}

struct DateTimeOffsetMarshaller : IMarshaller<DateTimeOffset>
{
    public static void Push(DateTimeOffset value) => Loader.pushDate(value.ToUnixTimeMilliseconds());

    public static DateTimeOffset Pop() =>
        Loader.poppedNull() ? default : DateTimeOffset.FromUnixTimeMilliseconds((long)Checked(Loader.popDate()));
}

struct DateTimeMarshaller : IMarshaller<DateTime>
{
    public static void Push(DateTime value) => DateTimeOffsetMarshaller.Push(new DateTimeOffset(value.ToUniversalTime().Ticks, TimeSpan.Zero));
    public static DateTime Pop() => DateTimeOffsetMarshaller.Pop().UtcDateTime;
}

struct NullableMarshaller<T, M> : IMarshaller<T?> where T : struct where M : IMarshaller<T>
{
    public static void Push(T? value)
    {
        if (value is { } present)
            M.Push(present);
        else
            Loader.pushNull();
    }

    public static T? Pop() => Loader.poppedNull() ? null : M.Pop();
}
