// Code that meets types and members which it never names: a dumper, a deep copier, a query builder, a mapper and a script.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Linq.Expressions;
using System.Reflection;

enum Grade : byte { Low, High }

record Row(int Id, decimal Price, Grade Grade, long? Stock);

record Stored(ushort[] Sizes);
record Shown(float[] Sizes);

class Program
{
    const BindingFlags Everything = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    static string Dump(object value, int depth) =>
        value is null or string or Enum || value.GetType().IsPrimitive ? $"{value}"
        : depth == 0 ? value.GetType().Name
        : "{" + string.Join(" ", value.GetType().GetProperties().Where(own => own.GetIndexParameters().Length == 0 && !own.GetMethod.IsStatic)
            .Select(own => own.Name + "=" + Dump(own.GetValue(value), depth - 1))) + "}";

    static object Copy(object value)
    {
        if (value is null or string or Enum || value.GetType().IsPrimitive)
            return value;
        object copy = typeof(object).GetMethod("MemberwiseClone", Everything).Invoke(value, null);
        for (int i = 0; copy is Array array && i < array.Length; i++)
            array.SetValue(Copy(array.GetValue(i)), i);
        for (Type type = value.GetType(); type != null; type = type.BaseType)
            foreach (FieldInfo field in type.GetFields(Everything))
                field.SetValue(copy, Copy(field.GetValue(value)));
        return copy;
    }

    static void Walk()
    {
        foreach (object value in new object[] { new LinkedList<char>("ab"), new Version(1, 2), new SortedSet<int> { 4 } })
            Console.WriteLine(Dump(value, 2));
        var original = new Dictionary<Guid, HashSet<long>> { [Guid.Empty] = [1] };
        var copy = (Dictionary<Guid, HashSet<long>>)Copy(original);
        copy[Guid.Empty].Add(2);
        Console.WriteLine($"{original[Guid.Empty].Count} {copy[Guid.Empty].Count}");
        Type proxy = Type.GetType(typeof(Stack<>).GetCustomAttribute<DebuggerTypeProxyAttribute>().ProxyTypeName).MakeGenericType(typeof(short));
        Console.WriteLine(((short[])proxy.GetProperty("Items").GetValue(Activator.CreateInstance(proxy, new Stack<short>([5]))))[0]);
        Console.WriteLine(string.Join(" ", typeof(Version).GetCustomAttributes(false).Select(own => own.GetType().Name).Order()));
    }

    static void Query()
    {
        IQueryable rows = new Row[] { new(2, 1.5m, Grade.High, null), new(1, 1.5m, Grade.Low, 3) }.AsQueryable();
        foreach (PropertyInfo property in typeof(Row).GetProperties())
        {
            ParameterExpression row = Expression.Parameter(typeof(Row));
            Expression key = Expression.Quote(Expression.Lambda(Expression.Property(row, property), row));
            IEnumerable<object> Apply(string name) =>
                rows.Provider.CreateQuery(Expression.Call(typeof(Queryable), name, [typeof(Row), property.PropertyType], rows.Expression, key)).Cast<object>();
            Console.WriteLine(Apply("OrderBy").First() + " " + string.Join(",", Apply("GroupBy").Select(group => group.GetType().GetProperty("Key").GetValue(group))));
        }
    }

    static void Map()
    {
        Type from = typeof(Stored).GetProperty("Sizes").PropertyType.GetElementType(), to = typeof(Shown).GetProperty("Sizes").PropertyType.GetElementType();
        ParameterExpression size = Expression.Parameter(from);
        Expression convert = Expression.Lambda(Expression.Convert(size, to), size);
        Expression all = Expression.Call(typeof(Enumerable), "Select", [from, to], Expression.Constant(new Stored([3]).Sizes), convert);
        Console.WriteLine(Expression.Lambda<Func<IEnumerable>>(all).Compile()().Cast<object>().Single().GetType());
    }

    static void Interpret(string script)
    {
        var variables = new Dictionary<string, object> { ["queue"] = new Queue<short>([7]), ["text"] = new System.Text.StringBuilder("x") };
        foreach (string[] words in script.Split("; ").Select(line => line.Split(' ')))
        {
            object target = variables.GetValueOrDefault(words[0]);
            Type type = target?.GetType() ?? Type.GetType(words[0]);
            Console.WriteLine(type.InvokeMember(words[1], BindingFlags.InvokeMethod, null, target, [.. words[2..].Select(double.Parse)]));
        }
    }

    static void Main()
    {
        Walk();
        Query();
        Map();
        Interpret("queue Dequeue; text Clear; System.Math Sqrt 16");
    }
}
