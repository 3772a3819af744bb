// Which implementation a call reaches when a type has several instances of one interface, or two methods collapse.
using System;
using System.Runtime.CompilerServices;

Show<object>(new Derived());
Show<Animal>(new Derived());
Show<Cat>(new Derived());
Show<object>(new Both<Cat, Animal>());
Show<Animal>(new Both<Cat, Animal>());
Show<Cat>(new Both<Cat, Cat>());
Show<int>(new Both<int, int>());
Console.WriteLine(((ISource<Animal>)new Derived()).Name());
Console.WriteLine(((ISink)new Collapsed()).Take(1));

var pair = new Pair();
Console.WriteLine($"{Through<Pair, Cat>(ref pair)} {Through<Pair, Animal>(ref pair)} {Through<Pair, object>(ref pair)} {pair.Calls}");
var shared = new Pair<string>();
Console.WriteLine($"{Through<Pair<string>, Cat>(ref shared)} {Through<Pair<string>, Animal>(ref shared)} {shared.Calls}");

[MethodImpl(MethodImplOptions.NoInlining)]
static void Show<T>(ISource<T> source) => Console.WriteLine($"{source.GetType()} as {typeof(T)}: {source.Name()}");

[MethodImpl(MethodImplOptions.NoInlining)]
static string Through<TSource, T>(ref TSource source) where TSource : ISource<T> => source.Name();

class Animal;
class Cat : Animal;
interface ISource<out T> { string Name(); }

class Base : ISource<Animal> { string ISource<Animal>.Name() => "the base's, exact"; }
class Derived : Base, ISource<Cat> { string ISource<Cat>.Name() => "the subclass's, by variance"; }

class First<T> : ISource<T> { string ISource<T>.Name() => "first"; }
class Both<T, U> : First<T>, ISource<U> { string ISource<U>.Name() => "second"; }

interface ISink { string Take(int value); }
class Overloads<T, U>
{
    public virtual string Take(T value) => "T";
    public virtual string Take(U value) => "U";
}
class Collapsed : Overloads<int, int>, ISink;

struct Pair : ISource<Cat>, ISource<Animal>
{
    public int Calls;
    string ISource<Cat>.Name() => "cat " + Calls++;
    string ISource<Animal>.Name() => "animal " + Calls++;
}

struct Pair<T> : ISource<Animal>, ISource<Cat>
{
    public int Calls;
    string ISource<Cat>.Name() => $"cat {typeof(T)} {Calls++}";
    string ISource<Animal>.Name() => $"animal {typeof(T)} {Calls++}";
}
