// Formatting, parsing, comparing and hashing enums of each width.
using System;
using System.Collections.Generic;

Show(Signed.Low, Signed.High, (Signed)(-3));
Show(Wide.Least, Wide.Most, (Wide)5);
Show(Access.None, Access.Read | Access.Run, (Access)64);
Show(Access.All, Access.Write, Access.Top | Access.Read);
Show(Twins.First, Twins.Second, Twins.Third);
Console.WriteLine(Enum.Parse<Access>("read, Run", ignoreCase: true) + " " + Enum.TryParse("Middle", out Signed _));
Console.WriteLine(Enum.ToObject(typeof(Signed), -100) + " " + Enum.GetUnderlyingType(typeof(Wide)) + " " + Enum.IsDefined(typeof(Access), "Run"));
Console.WriteLine(Access.All.HasFlag(Access.Write) + " " + Convert.ToInt64(Wide.Least));

static void Show<T>(params T[] values) where T : struct, Enum
{
    Console.WriteLine(string.Join(" ", Enum.GetNames<T>()) + " = " + string.Join(" ", Enum.GetValues<T>()));
    foreach (T value in values)
        Console.WriteLine($"  {((object)value).ToString()} {value} {value:D} {value:X} {value:F} {Enum.IsDefined(value)} " +
            $"{EqualityComparer<T>.Default.GetHashCode(value)} {Comparer<T>.Default.Compare(value, values[0])} {EqualityComparer<T>.Default.Equals(value, values[0])}");
}

enum Signed : sbyte { Low = -100, Zero = 0, High = 100 }
enum Wide : long { Least = long.MinValue, Most = long.MaxValue }
enum Twins { First = 1, Second = 1, Third = 2 }
[Flags] enum Access : ushort { None, Read, Write, Run = 4, All = 7, Top = 0x8000 }
