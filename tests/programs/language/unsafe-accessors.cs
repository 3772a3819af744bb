// [UnsafeAccessor] of each kind, on classes, structs and generics, and with targets that are missing.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.UnsafeAccessorKind;

void Try(Func<object> work)
{
    try { Console.WriteLine(work()); }
    catch (Exception e) { Console.WriteLine(e.GetType().Name); }
}

Safe safe = Keys.New(4);
Keys.Code(safe) += 1;
Keys.Opened(null) = 7;
Try(() => $"{Keys.Describe(safe, "x")} {Keys.Describe(safe, 2)} {Keys.Count(null)} {Keys.Echo(safe, 1.5)}");
var dial = new Dial();
Keys.Turn(ref dial);
Try(() => ++Keys.Position(ref dial));
Try(() => Lists<string>.Items(["a", "b"])[1] + Lists<long>.Items([3])[0]);
Try(() => Keys.Whisper(Keys.NewSecret()));
Try(() => Keys.Whisper("no secret"));
Try(() => Keys.Code(null));
Try(() => Keys.Absent(safe));
Try(() => Keys.Mistyped(safe));

static class Keys
{
    [UnsafeAccessor(Constructor)] public static extern Safe New(int code);
    [UnsafeAccessor(Field, Name = "_code")] public static extern ref int Code(Safe safe);
    [UnsafeAccessor(StaticField, Name = "s_opened")] public static extern ref int Opened(Safe none);
    [UnsafeAccessor(Method)] public static extern string Describe(Safe safe, string text);
    [UnsafeAccessor(Method)] public static extern string Describe(Safe safe, int number);
    [UnsafeAccessor(Method)] public static extern T Echo<T>(Safe safe, T value);
    [UnsafeAccessor(StaticMethod)] public static extern int Count(Safe none);
    [UnsafeAccessor(Method)] public static extern void Turn(ref Dial dial);
    [UnsafeAccessor(Field, Name = "_position")] public static extern ref long Position(ref Dial dial);
    [UnsafeAccessor(Constructor)] [return: UnsafeAccessorType("Safe+Secret")] public static extern object NewSecret();
    [UnsafeAccessor(Method)] public static extern string Whisper([UnsafeAccessorType("Safe+Secret")] object secret);
    [UnsafeAccessor(Method)] public static extern int Absent(Safe safe);
    [UnsafeAccessor(Field, Name = "_code")] public static extern ref long Mistyped(Safe safe);
}

static class Lists<T>
{
    [UnsafeAccessor(Field, Name = "_items")] public static extern ref T[] Items(List<T> list);
}

class Safe
{
    static int s_opened;
    readonly int _code;
    Safe(int code) => _code = code;
    string Describe(string text) => text + _code;
    string Describe(int number) => $"{number * _code}";
    T Echo<T>(T value) => value;
    static int Count() => s_opened;

    class Secret { string Whisper() => "hush"; }
}

struct Dial
{
    long _position;
    void Turn() => _position += 10;
}
