// Static constructors that can run at build time, beside ones that only look as if they could.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

Console.WriteLine($"{Tables.Squares[12]} {Tables.Names[1]} {Tables.Pair} {Tables.Boxed} {Tables.Half} {Tables.Small}");
Console.WriteLine($"{Tables.Twice(4)} {Tables.Bound()} {Tables.Made} {Tables.Ring.Next.Next == Tables.Ring} {Tables.Few.Count}");
Console.WriteLine($"{Borrower.Shared == Tables.Squares} {Borrower.Length} {Borrower.Shape.Area()} {Borrower.Shape is Square}");

// A frozen object is a root: what it is given later must survive.
Tables.Ring.Next = new Node { Value = 77 };
Tables.Names[0] = new string('x', 3);
Tables.Few.AddRange([4, 5, 6, 7]);
for (int i = 0; i < 3; i++) { GC.Collect(); for (int j = 0; j < 1000; j++) GC.KeepAlive(new Node { Value = -1 }); }
Console.WriteLine($"{Tables.Ring.Next.Value} {Tables.Names[0]} {string.Join(",", Tables.Few)}");

// These read what the program has changed by the time that they run.
Tables.Squares[3] = -9;
Tables.Counter = 40;
Tables.Ring.Value = 8;
Console.WriteLine($"{ReadsElement.Value} {ReadsStatic.Value} {ReadsField.Value}");
Console.WriteLine($"{Tables.Squares[4]} {WritesElement.Zero} {Tables.Squares[4]}");
try { Console.WriteLine(Throws.Value); } catch (TypeInitializationException e) { Console.WriteLine(e.InnerException.GetType().Name); }

try { ((object[])Tables.Names)[0] = Id<object>(5); } catch (ArrayTypeMismatchException) { Console.WriteLine("mismatch"); }

[MethodImpl(MethodImplOptions.NoInlining)] static T Id<T>(T value) => value;

class Node { public int Value; public Node Next; public int Get() => Value; }
interface IShape { int Area(); }
class Square(int side) : IShape { public int Area() => side * side; }

static class Tables
{
    public static readonly int[] Squares = new int[16];
    public static readonly string[] Names = ["zero", "one"];
    public static readonly (string, long, sbyte) Pair = ("pair", 1L << 40, -3);
    public static readonly object Boxed = 2.5;
    public static readonly float Half = 1f / 2;
    public static readonly short Small = -2;
    public static readonly Func<int, int> Twice = x => 2 * x;
    public static readonly Node Ring = new() { Value = 1 };
    public static readonly Func<int> Bound = Ring.Get;
    public static readonly string Made = new('m', 2);
    public static readonly List<int> Few = new(2);
    public static int Counter;

    static Tables()
    {
        for (int i = 0; i < Squares.Length; i++) Squares[i] = i * i;
        Ring.Next = new Node { Value = 2, Next = Ring };
    }
}

static class Borrower
{
    public static readonly int[] Shared = Tables.Squares;
    public static readonly int Length = Tables.Squares.Length + Tables.Small;
    public static readonly IShape Shape = new Square(3);
}

static class ReadsElement { public static readonly int Value; static ReadsElement() => Value = Tables.Squares[3]; }
static class ReadsStatic { public static readonly int Value; static ReadsStatic() => Value = Tables.Counter; }
static class ReadsField { public static readonly int Value; static ReadsField() => Value = Tables.Ring.Value; }
static class WritesElement { public static int Zero => 0; static WritesElement() => Tables.Squares[4] = 100; }
static class Throws { public static readonly int Value; static Throws() => Value = Tables.Squares.Length / (Tables.Small + 2); }
