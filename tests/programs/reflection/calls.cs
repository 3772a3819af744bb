// Calls, constructs, reads and writes through reflection, over shared and specialised generics.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;
using System.Reflection;
using System.Runtime.CompilerServices;

void Try(Func<object> work)
{
    try { Console.WriteLine(work() is var value && value is IEnumerable items and not string ? $"{value.GetType()} {string.Join(",", items.Cast<object>())}" : value ?? "null"); }
    catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {(e.InnerException ?? e).Message}"); }
}
MethodInfo Method(string name) => typeof(Tools).GetMethod(name);

Try(() => Method("Mix").Invoke(null, [(byte)1, 'a', 2f, DayOfWeek.Friday, null, new Wide(1, "x", 2, 3, 4)]));
Try(() => Method("Mix").Invoke(null, [null, null, null, 2, 7, null]));
Try(() => Method("Mix").Invoke(null, [1L, 0, 0, 0, 0, null]));
object[] arguments = [new Wide(1, "y", 2, 3, 4), null, 5];
Try(() => $"{Method("Change").Invoke(null, arguments)} {string.Join(" ", arguments)}");
Try(() => Method("Fail").Invoke(null, null));
Try(() => Method("Fail").Invoke(null, BindingFlags.DoNotWrapExceptions, null, null, null));
Try(() => Method("Slot").Invoke(null, null));
Try(() => Method("Pair").Invoke(null, [1, 2]));
Try(() => Method("Pair").MakeGenericMethod(typeof(string), typeof(Wide)).Invoke(null, ["a", default(Wide)]));
Try(() => Method("Make").MakeGenericMethod(typeof(Circle)).Invoke(null, null));
Try(() => typeof(Shape).GetMethod("Area").Invoke(new Circle(), null));
Try(() => typeof(Shape).GetMethod("Area").Invoke("text", null));
Try(() => typeof(Shape).GetMethod("Area").Invoke(null, null));
Try(() => typeof(Shape).GetMethod("Name").MakeGenericMethod(typeof(Uri)).Invoke(new Circle(), null));
Try(() => typeof(int?).GetProperty("HasValue").GetValue(3));
object counter = new Counter();
typeof(Counter).GetMethod("Step").Invoke(counter, null);
typeof(Counter).GetField("Count").SetValue(counter, (short)41);
Try(() => typeof(Counter).GetMethod("Step").CreateDelegate<Func<int>>(counter)());

foreach (Type argument in new[] { typeof(string), typeof(Circle[]), typeof(int), typeof(Wide), typeof(KeyValuePair<string, int>) })
{
    Type type = typeof(Box<>).MakeGenericType(argument);
    object box = Activator.CreateInstance(type);
    type.GetField("Made").SetValue(null, (int)type.GetField("Made").GetValue(null) + 10);
    Console.WriteLine($"{box} {type.GetField("Made").GetValue(null)} {type.GetProperty("Value").GetValue(box) ?? "null"} {box is Box<string>}");
    Try(() => Array.CreateInstance(argument, 2));
    Try(() => Array.CreateInstance(argument, [1, 2], [3, 4]));
}
Console.WriteLine(Box<string>.Made + Box<int>.Made);
Try(() => Activator.CreateInstance(typeof(Wide), 1, "z", 2, 3, 4));
Try(() => Activator.CreateInstance(typeof(string), 'x', 3));
Try(() => Activator.CreateInstance(typeof(Shape)));
Try(() => Activator.CreateInstance(typeof(int?)));
Try(() => RuntimeHelpers.GetUninitializedObject(typeof(Circle)));
Try(() => ConstructorInvoker.Create(typeof(Circle).GetConstructor([])).Invoke());
Try(() => MethodInvoker.Create(typeof(Shape).GetMethod("Area")).Invoke(new Circle()));
Try(() => typeof(Circle).InvokeMember("Radius", BindingFlags.GetField, null, new Circle(), null));
Try(() => typeof(Tools).InvokeMember("Sum", BindingFlags.InvokeMethod, null, null, [1, 2, 3]));
Try(() => Enum.GetValues(typeof(DayOfWeek)));
RuntimeHelpers.RunClassConstructor(typeof(Late).TypeHandle);

var circle = new Circle();
Action<int> handler = size => Console.WriteLine("grew " + size);
typeof(Circle).GetEvent("Grew").AddEventHandler(circle, handler);
circle.Grow();
Func<double> area = circle.Area;
Func<string, Wide, (string, Wide)> pair = Tools.Pair;
Console.WriteLine($"{area.Method.DeclaringType} {area.Method} | {pair.Method} | {new Func<string>(new Box<Uri>().ToString).Method.DeclaringType} | {pair.DynamicInvoke("p", null)}");
Try(() => Delegate.CreateDelegate(typeof(Func<Shape, double>), typeof(Shape).GetMethod("Area")).DynamicInvoke(circle));
Try(() => Delegate.CreateDelegate(typeof(Func<double>), circle, "Area").DynamicInvoke());
Try(() => Delegate.CreateDelegate(typeof(Func<int>), circle, "Area"));
Type getter = typeof(Func<,>).MakeGenericType(typeof(Box<int>), typeof(int));
Try(() => typeof(Box<int>).GetProperty("Value").GetMethod.CreateDelegate(getter).DynamicInvoke(new Box<int> { Value = 8 }));

ParameterExpression left = Expression.Parameter(typeof(ushort)), right = Expression.Parameter(typeof(float));
Try(() => Expression.Lambda(Expression.Add(Expression.Convert(left, typeof(float)), right), left, right).Compile().DynamicInvoke((ushort)1, 2.5f));
ParameterExpression cell = Expression.Parameter(typeof(int).MakeByRefType());
int number = 1;
Expression.Lambda<Bump>(Expression.PreIncrementAssign(cell), cell).Compile()(ref number);
Expression<Func<Wide, decimal>> cost = wide => wide.A * 1.5m + new Circle { Radius = number }.Radius;
Console.WriteLine($"{number} {cost.Compile()(new Wide(2, "", 0, 0, 0))} {Tools.Current<int>()}");

delegate void Bump(ref int value);
record struct Wide(long A, string B, long C, long D, double E);
struct Counter { public int Count; public int Step() => ++Count; }
abstract class Shape { public abstract double Area(); public virtual string Name<T>() => "shape"; }
class Late { static Late() => Console.WriteLine("late"); }

class Circle : Shape
{
    public int Radius = 2;
    public event Action<int> Grew;
    public void Grow() => Grew(++Radius);
    public override double Area() => 3 * Radius * Radius;
    public override string Name<T>() => "circle of " + typeof(T);
    public override string ToString() => "circle " + Radius;
}

class Box<T>
{
    public static int Made = 1;
    public T Value { get; set; }
    public override string ToString() => "box of " + typeof(List<T>);
}

static class Tools
{
    static long s_slot = 6;
    public static string Mix(int a, long b, double c, DayOfWeek d, int? e, Wide f) => $"{a} {b} {c} {d} {e} {f}";
    public static int? Change(ref Wide wide, out string text, ref int? maybe) { wide.A++; text = wide.B; maybe++; return null; }
    public static void Fail() => throw new FormatException("bad");
    public static ref long Slot() => ref s_slot;
    public static (T, U) Pair<T, U>(T first, U second) => (first, second);
    public static T Make<T>() where T : new() => new();
    public static int Sum(params int[] all) => all.Sum();
    public static MethodBase Current<T>() => MethodBase.GetCurrentMethod();
}
