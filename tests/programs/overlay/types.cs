// Type names, hierarchy and assignability, and the messages that quote them.
using System;
using System.Collections.Generic;
using Outer.Space;

Type[] types =
[
    typeof(int), typeof(string), typeof(object), typeof(int?), typeof(DayOfWeek), typeof(int[]), typeof(string[,][]), typeof(int*), typeof(Action<int>),
    typeof(IDisposable), typeof(Dictionary<string, List<int[]>>), typeof(Dictionary<int, long>.Enumerator), typeof(Größe), typeof(Größe.Inner<Größe>), typeof(Span<byte>),
];
foreach (Type type in types)
{
    Console.WriteLine($"{type.Name} | {type.Namespace} | {type} | {type.BaseType} | {type.GetElementType()} | {Type.GetTypeCode(type)}");
    Console.WriteLine($"  {type.IsValueType} {type.IsPrimitive} {type.IsEnum} {type.IsInterface} {type.IsClass} {type.IsArray} {type.IsGenericType} {type.IsNested} {type.IsSealed} {type.IsByRefLike}");
    Console.WriteLine($"  <{string.Join<Type>("; ", type.GetGenericArguments())}> {Nullable.GetUnderlyingType(type)} {type.IsSubclassOf(typeof(ValueType))} {typeof(IComparable).IsAssignableFrom(type)}");
}
Console.WriteLine(typeof(List<int>[]).FullName);
Console.WriteLine(typeof(string).AssemblyQualifiedName);
Console.WriteLine(types[10].GetGenericTypeDefinition() == typeof(Dictionary<,>));
Console.WriteLine(types[3].IsInstanceOfType(3) + " " + types[0].IsInstanceOfType(3L) + " " + types[6].GetArrayRank());

object text = "text", number = 1;
Report(() => (List<int>)text);
Report(() => (long)number);
Report(() => Größe.Broken.Value);
Report(() => throw new ArgumentOutOfRangeException("count", 7, "Too many."));
Report(() => throw new Größe.Failure());
Console.WriteLine(new InvalidOperationException("outer", new FormatException("inner")));

static void Report(Func<object> action)
{
    try { Console.WriteLine(action()); }
    catch (Exception e) { Console.WriteLine(e.GetType().FullName + ": " + e.Message); }
}

namespace Outer.Space
{
    class Größe
    {
        public struct Inner<T>;
        public class Failure : Exception;

        public class Broken
        {
            public static int Value;
            static Broken() => throw new FormatException();
        }
    }
}
