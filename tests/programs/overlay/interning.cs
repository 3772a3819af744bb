// The intern pool starts with the program's literals.
using System;

foreach (string literal in (string[])["", "a", "ab", "b", "\uffff", "\ud83d\ude00", "a longer literal"])
{
    string copy = new(literal.AsSpan());
    Console.WriteLine($"{ReferenceEquals(string.Intern(copy), literal)} {ReferenceEquals(string.IsInterned(copy), literal)}");
}
string first = new('q', 40), second = new('q', 40);
Console.WriteLine(string.IsInterned(first) == null);
Console.WriteLine($"{ReferenceEquals(string.Intern(first), first)} {ReferenceEquals(string.Intern(second), first)}");
