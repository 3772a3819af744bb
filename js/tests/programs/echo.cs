// Each export passes its argument to an import of the same type and returns the result: four crossings.
#nullable enable
using System;
using System.Runtime.InteropServices.JavaScript;
using System.Threading.Tasks;

namespace Tests;

public static unsafe partial class Echo
{
    [JSImport("echo", "host")] private static partial bool HostBoolean(bool value);
    [JSExport] public static bool Boolean(bool value) => HostBoolean(value);

    [JSImport("echo", "host")] private static partial byte HostByte(byte value);
    [JSExport] public static byte Byte(byte value) => HostByte(value);

    [JSImport("echo", "host")] private static partial char HostChar(char value);
    [JSExport] public static char Char(char value) => HostChar(value);

    [JSImport("echo", "host")] private static partial short HostInt16(short value);
    [JSExport] public static short Int16(short value) => HostInt16(value);

    [JSImport("echo", "host")] private static partial int HostInt32(int value);
    [JSExport] public static int Int32(int value) => HostInt32(value);

    [JSImport("echo", "host")] [return: JSMarshalAs<JSType.Number>]
    private static partial long HostInt52([JSMarshalAs<JSType.Number>] long value);
    [JSExport] [return: JSMarshalAs<JSType.Number>]
    public static long Int52([JSMarshalAs<JSType.Number>] long value) => HostInt52(value);

    [JSImport("echo", "host")] [return: JSMarshalAs<JSType.BigInt>]
    private static partial long HostBigInt([JSMarshalAs<JSType.BigInt>] long value);
    [JSExport] [return: JSMarshalAs<JSType.BigInt>]
    public static long BigInt([JSMarshalAs<JSType.BigInt>] long value) => HostBigInt(value);

    [JSImport("echo", "host")] private static partial float HostSingle(float value);
    [JSExport] public static float Single(float value) => HostSingle(value);

    [JSImport("echo", "host")] private static partial double HostDouble(double value);
    [JSExport] public static double Double(double value) => HostDouble(value);

    [JSImport("echo", "host")] private static partial nint HostIntPtr(nint value);
    [JSExport] public static nint IntPtr(nint value) => HostIntPtr(value);

    [JSImport("echo", "host")] private static partial void* HostPointer(void* value);
    [JSExport] public static void* Pointer(void* value) => HostPointer(value);

    [JSImport("echo", "host")] [return: JSMarshalAs<JSType.Date>]
    private static partial DateTime HostDateTime([JSMarshalAs<JSType.Date>] DateTime value);
    [JSExport] [return: JSMarshalAs<JSType.Date>]
    public static DateTime DateTime([JSMarshalAs<JSType.Date>] DateTime value) => HostDateTime(value);

    [JSImport("echo", "host")] [return: JSMarshalAs<JSType.Date>]
    private static partial DateTimeOffset HostDateTimeOffset([JSMarshalAs<JSType.Date>] DateTimeOffset value);
    [JSExport] [return: JSMarshalAs<JSType.Date>]
    public static DateTimeOffset DateTimeOffset([JSMarshalAs<JSType.Date>] DateTimeOffset value) => HostDateTimeOffset(value);

    [JSImport("echo", "host")] private static partial string? HostString(string? value);
    [JSExport] public static string? String(string? value) => HostString(value);

    [JSImport("echo", "host")] private static partial Exception? HostException(Exception? value);
    [JSExport] public static Exception? Exception(Exception? value) => HostException(value);

    [JSImport("echo", "host")] private static partial JSObject? HostObject(JSObject? value);
    [JSExport] public static JSObject? Object(JSObject? value) => HostObject(value);

    [JSImport("echo", "host")] [return: JSMarshalAs<JSType.Any>]
    private static partial object? HostAny([JSMarshalAs<JSType.Any>] object? value);
    [JSExport] [return: JSMarshalAs<JSType.Any>]
    public static object? Any([JSMarshalAs<JSType.Any>] object? value) => HostAny(value);

    [JSImport("echo", "host")] private static partial bool? HostMaybeBoolean(bool? value);
    [JSExport] public static bool? MaybeBoolean(bool? value) => HostMaybeBoolean(value);

    [JSImport("echo", "host")] private static partial byte? HostMaybeByte(byte? value);
    [JSExport] public static byte? MaybeByte(byte? value) => HostMaybeByte(value);

    [JSImport("echo", "host")] private static partial char? HostMaybeChar(char? value);
    [JSExport] public static char? MaybeChar(char? value) => HostMaybeChar(value);

    [JSImport("echo", "host")] private static partial short? HostMaybeInt16(short? value);
    [JSExport] public static short? MaybeInt16(short? value) => HostMaybeInt16(value);

    [JSImport("echo", "host")] private static partial int? HostMaybeInt32(int? value);
    [JSExport] public static int? MaybeInt32(int? value) => HostMaybeInt32(value);

    [JSImport("echo", "host")] [return: JSMarshalAs<JSType.Number>]
    private static partial long? HostMaybeInt52([JSMarshalAs<JSType.Number>] long? value);
    [JSExport] [return: JSMarshalAs<JSType.Number>]
    public static long? MaybeInt52([JSMarshalAs<JSType.Number>] long? value) => HostMaybeInt52(value);

    [JSImport("echo", "host")] [return: JSMarshalAs<JSType.BigInt>]
    private static partial long? HostMaybeBigInt([JSMarshalAs<JSType.BigInt>] long? value);
    [JSExport] [return: JSMarshalAs<JSType.BigInt>]
    public static long? MaybeBigInt([JSMarshalAs<JSType.BigInt>] long? value) => HostMaybeBigInt(value);

    [JSImport("echo", "host")] private static partial float? HostMaybeSingle(float? value);
    [JSExport] public static float? MaybeSingle(float? value) => HostMaybeSingle(value);

    [JSImport("echo", "host")] private static partial double? HostMaybeDouble(double? value);
    [JSExport] public static double? MaybeDouble(double? value) => HostMaybeDouble(value);

    [JSImport("echo", "host")] private static partial nint? HostMaybeIntPtr(nint? value);
    [JSExport] public static nint? MaybeIntPtr(nint? value) => HostMaybeIntPtr(value);

    [JSImport("echo", "host")] [return: JSMarshalAs<JSType.Date>]
    private static partial DateTime? HostMaybeDateTime([JSMarshalAs<JSType.Date>] DateTime? value);
    [JSExport] [return: JSMarshalAs<JSType.Date>]
    public static DateTime? MaybeDateTime([JSMarshalAs<JSType.Date>] DateTime? value) => HostMaybeDateTime(value);

    [JSImport("echo", "host")] [return: JSMarshalAs<JSType.Date>]
    private static partial DateTimeOffset? HostMaybeDateTimeOffset([JSMarshalAs<JSType.Date>] DateTimeOffset? value);
    [JSExport] [return: JSMarshalAs<JSType.Date>]
    public static DateTimeOffset? MaybeDateTimeOffset([JSMarshalAs<JSType.Date>] DateTimeOffset? value) => HostMaybeDateTimeOffset(value);

    [JSImport("echo", "host")] private static partial byte[]? HostBytes(byte[]? value);
    [JSExport] public static byte[]? Bytes(byte[]? value) => HostBytes(value);

    [JSImport("echo", "host")] private static partial int[]? HostIntegers(int[]? value);
    [JSExport] public static int[]? Integers(int[]? value) => HostIntegers(value);

    [JSImport("echo", "host")] private static partial double[]? HostDoubles(double[]? value);
    [JSExport] public static double[]? Doubles(double[]? value) => HostDoubles(value);

    [JSImport("echo", "host")] private static partial string?[]? HostStrings(string?[]? value);
    [JSExport] public static string?[]? Strings(string?[]? value) => HostStrings(value);

    [JSImport("echo", "host")] private static partial JSObject?[]? HostObjects(JSObject?[]? value);
    [JSExport] public static JSObject?[]? Objects(JSObject?[]? value) => HostObjects(value);

    [JSImport("echo", "host")] [return: JSMarshalAs<JSType.Array<JSType.Any>>]
    private static partial object?[]? HostAnys([JSMarshalAs<JSType.Array<JSType.Any>>] object?[]? value);
    [JSExport] [return: JSMarshalAs<JSType.Array<JSType.Any>>]
    public static object?[]? Anys([JSMarshalAs<JSType.Array<JSType.Any>>] object?[]? value) => HostAnys(value);

    [JSImport("echo", "host")] private static partial Task HostTask(Task value);
    [JSExport] public static Task Task(Task value) => HostTask(value);

    [JSImport("echo", "host")] private static partial Task<int> HostTaskOfInt32(Task<int> value);
    [JSExport] public static Task<int> TaskOfInt32(Task<int> value) => HostTaskOfInt32(value);

    [JSImport("echo", "host")] [return: JSMarshalAs<JSType.Promise<JSType.BigInt>>]
    private static partial Task<long> HostTaskOfBigInt([JSMarshalAs<JSType.Promise<JSType.BigInt>>] Task<long> value);
    [JSExport] [return: JSMarshalAs<JSType.Promise<JSType.BigInt>>]
    public static Task<long> TaskOfBigInt([JSMarshalAs<JSType.Promise<JSType.BigInt>>] Task<long> value) => HostTaskOfBigInt(value);

    [JSImport("echo", "host")] private static partial Task<string> HostTaskOfString(Task<string> value);
    [JSExport] public static Task<string> TaskOfString(Task<string> value) => HostTaskOfString(value);

    [JSImport("echo", "host")] [return: JSMarshalAs<JSType.Promise<JSType.Any>>]
    private static partial Task<object> HostTaskOfAny([JSMarshalAs<JSType.Promise<JSType.Any>>] Task<object> value);
    [JSExport] [return: JSMarshalAs<JSType.Promise<JSType.Any>>]
    public static Task<object> TaskOfAny([JSMarshalAs<JSType.Promise<JSType.Any>>] Task<object> value) => HostTaskOfAny(value);

    [JSImport("echo", "host")] [return: JSMarshalAs<JSType.Function>]
    private static partial Action HostAction0([JSMarshalAs<JSType.Function>] Action value);
    [JSExport] [return: JSMarshalAs<JSType.Function>]
    public static Action Action0([JSMarshalAs<JSType.Function>] Action value) => HostAction0(value);

    [JSImport("echo", "host")] [return: JSMarshalAs<JSType.Function<JSType.Number>>]
    private static partial Action<int> HostAction1([JSMarshalAs<JSType.Function<JSType.Number>>] Action<int> value);
    [JSExport] [return: JSMarshalAs<JSType.Function<JSType.Number>>]
    public static Action<int> Action1([JSMarshalAs<JSType.Function<JSType.Number>>] Action<int> value) => HostAction1(value);

    [JSImport("echo", "host")] [return: JSMarshalAs<JSType.Function<JSType.String, JSType.Boolean>>]
    private static partial Action<string, bool> HostAction2([JSMarshalAs<JSType.Function<JSType.String, JSType.Boolean>>] Action<string, bool> value);
    [JSExport] [return: JSMarshalAs<JSType.Function<JSType.String, JSType.Boolean>>]
    public static Action<string, bool> Action2([JSMarshalAs<JSType.Function<JSType.String, JSType.Boolean>>] Action<string, bool> value) => HostAction2(value);

    [JSImport("echo", "host")] [return: JSMarshalAs<JSType.Function<JSType.String, JSType.Number, JSType.Object>>]
    private static partial Action<string, double, JSObject> HostAction3([JSMarshalAs<JSType.Function<JSType.String, JSType.Number, JSType.Object>>] Action<string, double, JSObject> value);
    [JSExport] [return: JSMarshalAs<JSType.Function<JSType.String, JSType.Number, JSType.Object>>]
    public static Action<string, double, JSObject> Action3([JSMarshalAs<JSType.Function<JSType.String, JSType.Number, JSType.Object>>] Action<string, double, JSObject> value) => HostAction3(value);

    [JSImport("echo", "host")] [return: JSMarshalAs<JSType.Function<JSType.String>>]
    private static partial Func<string> HostFunc0([JSMarshalAs<JSType.Function<JSType.String>>] Func<string> value);
    [JSExport] [return: JSMarshalAs<JSType.Function<JSType.String>>]
    public static Func<string> Func0([JSMarshalAs<JSType.Function<JSType.String>>] Func<string> value) => HostFunc0(value);

    [JSImport("echo", "host")] [return: JSMarshalAs<JSType.Function<JSType.BigInt, JSType.Number>>]
    private static partial Func<long, long> HostFunc1([JSMarshalAs<JSType.Function<JSType.BigInt, JSType.Number>>] Func<long, long> value);
    [JSExport] [return: JSMarshalAs<JSType.Function<JSType.BigInt, JSType.Number>>]
    public static Func<long, long> Func1([JSMarshalAs<JSType.Function<JSType.BigInt, JSType.Number>>] Func<long, long> value) => HostFunc1(value);

    [JSImport("echo", "host")] [return: JSMarshalAs<JSType.Function<JSType.Number, JSType.String, JSType.String>>]
    private static partial Func<int, string, string> HostFunc2([JSMarshalAs<JSType.Function<JSType.Number, JSType.String, JSType.String>>] Func<int, string, string> value);
    [JSExport] [return: JSMarshalAs<JSType.Function<JSType.Number, JSType.String, JSType.String>>]
    public static Func<int, string, string> Func2([JSMarshalAs<JSType.Function<JSType.Number, JSType.String, JSType.String>>] Func<int, string, string> value) => HostFunc2(value);

    [JSImport("echo", "host")] [return: JSMarshalAs<JSType.Function<JSType.Number, JSType.Number, JSType.Date, JSType.Any>>]
    private static partial Func<short, byte, DateTime, object> HostFunc3([JSMarshalAs<JSType.Function<JSType.Number, JSType.Number, JSType.Date, JSType.Any>>] Func<short, byte, DateTime, object> value);
    [JSExport] [return: JSMarshalAs<JSType.Function<JSType.Number, JSType.Number, JSType.Date, JSType.Any>>]
    public static Func<short, byte, DateTime, object> Func3([JSMarshalAs<JSType.Function<JSType.Number, JSType.Number, JSType.Date, JSType.Any>>] Func<short, byte, DateTime, object> value) => HostFunc3(value);
}
