// Which of several names of one value an enum prints, and what a struct inherits from ValueType.
using System;
using System.Net;
using System.Reflection;

enum Long { Z = 9, A = 1, B = 1, C = 5, D = 5, E = 2, F = 2, G = 9, H = 0, I = 0, J = 7, K = 7, L = 3, M = 3, N = 8, O = 8, P = 4, Q = 4, R = 6, S = 6, T = 1 }
enum Three { A = 1, B = 1, C = 0 }

struct Inheriting<T>(T value, int count)
{
    readonly T _value = value;
    readonly int _count = count;

    public override bool Equals(object other) => base.Equals(other);
    public override int GetHashCode() => base.GetHashCode();
    public override string ToString() => base.ToString() + _value + _count;
}

class Program
{
    static void List<T>() where T : struct, Enum =>
        Console.WriteLine(string.Join(" ", Enum.GetNames<T>()) + "\n" + string.Join(" ", Enum.GetValues<T>()));

    static void Compare<T>(T one, T other)
    {
        Inheriting<T> first = new(one, 1), same = new(one, 1);
        Console.WriteLine($"{first} {first.Equals(same)} {first.Equals(new Inheriting<T>(other, 1))} {first.GetHashCode() == same.GetHashCode()}");
    }

    static void Main()
    {
        List<Long>();
        List<Three>();
        List<MethodAttributes>();
        List<TypeAttributes>();
        List<HttpStatusCode>();
        List<Environment.SpecialFolder>();
        Compare("a", "b");
        Compare(1.5, 2.5);
    }
}
