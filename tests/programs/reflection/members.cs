// Lists and inspects members, generic parameters, attributes and assemblies.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

[assembly: Tag("whole")]

const BindingFlags All = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
void Show(string title, System.Collections.IEnumerable items) => Console.WriteLine($"{title}: {string.Join("; ", items.Cast<object>())}");
void Try(Func<object> work) { try { Console.WriteLine(work() ?? "null"); } catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); } }

foreach (Type type in new[] { typeof(Animal), typeof(Dog), typeof(Cage<>), typeof(Cage<Dog>), typeof(Cage<int>.Door), typeof(Size), typeof(IFeed<>) })
{
    Console.WriteLine($"== {type} {type.Name} {type.FullName?.Split('[')[0]} base={type.BaseType} in={type.DeclaringType} open={type.ContainsGenericParameters}");
    Show("fields", type.GetFields(All));
    Show("properties", type.GetProperties(All).Select(p => $"{p} {p.DeclaringType.Name} {p.CanRead} {p.CanWrite}"));
    Show("events", type.GetEvents(All));
    Show("constructors", type.GetConstructors(All));
    Show("methods", type.GetMethods(All).Where(m => m.DeclaringType.Assembly == type.Assembly).Select(m => $"{m} {m.DeclaringType.Name} {m.GetBaseDefinition().DeclaringType.Name}"));
    Show("nested", type.GetNestedTypes(All));
    Show("interfaces", type.GetInterfaces().Select(i => i.ToString()).Order());
    Show("attributes", type.GetCustomAttributes<TagAttribute>(inherit: true));
}
Show("flattened", typeof(Dog).GetFields(All | BindingFlags.FlattenHierarchy));
Show("prefix", typeof(Dog).GetMember("sp*", All | BindingFlags.IgnoreCase));
Try(() => typeof(Dog).GetMethod("Speak"));
Try(() => typeof(Dog).GetMethod("Speak", [typeof(short)]));
Try(() => typeof(Dog).GetMethod("Speak", []) == typeof(Dog).GetMethods().First(m => m.Name == "Speak" && m.GetParameters().Length == 0));

Try(() => typeof(Cage<Dog>).GetMethod("Swap", 1, [Type.MakeGenericMethodParameter(0), typeof(List<Dog>)]));
Type t = typeof(Cage<>).GetGenericArguments()[0];
Console.WriteLine($"{t} {t.IsGenericParameter} {t.GenericParameterPosition} {t.GenericParameterAttributes} {t.DeclaringType} {t.FullName ?? "none"} {t.MakeArrayType()} {t.MakeByRefType()}");
MethodInfo swap = typeof(Cage<Dog>).GetMethod("Swap");
Show("constraints", swap.GetGenericArguments()[0].GetGenericParameterConstraints());
Console.WriteLine($"{swap.MakeGenericMethod(typeof(Dog))} {swap.GetGenericArguments()[0].DeclaringMethod.Name} {typeof(Cage<>).MakeGenericType(t) == typeof(Cage<>)}");
Type unseen = typeof(Dictionary<,>).MakeGenericType(typeof(Size?), typeof(Cage<>).MakeGenericType(typeof(Size[,])));
Console.WriteLine($"{unseen} {unseen == Type.GetType(unseen.AssemblyQualifiedName)} {typeof(System.Collections.IDictionary).IsAssignableFrom(unseen)} {unseen.GetInterface("IEnumerable`1")}");
Try(() => typeof(Nullable<>).MakeGenericType(typeof(string)).Name);

Show("inherited", typeof(Dog).GetMethod("Speak", []).GetCustomAttributes(true));
Show("on a property", Attribute.GetCustomAttributes(typeof(Dog).GetProperty("Legs"), true));
Show("data", typeof(Dog).GetCustomAttributesData().Where(a => a.AttributeType == typeof(TagAttribute)));
Console.WriteLine($"{typeof(Dog).GetCustomAttribute<TagAttribute>(false).Equals(typeof(Dog).GetCustomAttribute<TagAttribute>(false))} {typeof(Animal).IsDefined(typeof(SerializableAttribute))}");
Show("defaults", typeof(Dog).GetMethod("Fetch").GetParameters().Select(p => $"{p} {p.IsOptional} {p.IsOut} {p.DefaultValue ?? "null"}"));
Show("constants", typeof(Size).GetFields().Where(f => f.IsLiteral).Select(f => $"{f.GetValue(null)}={f.GetRawConstantValue()}"));
Show("nullability", typeof(Notes).GetProperties().Select(p => new NullabilityInfoContext().Create(p)).Select(n => $"{n.ReadState} {n.GenericTypeArguments.FirstOrDefault()?.ReadState}"));
InterfaceMapping map = typeof(Cage<Dog>).GetInterfaceMap(typeof(IFeed<Dog>));
Show("map", map.InterfaceMethods.Zip(map.TargetMethods, (from, to) => from.Name + ">" + to.Name));

Assembly own = Assembly.GetExecutingAssembly();
Console.WriteLine($"{own.GetName().Name} {own == Assembly.GetEntryAssembly()} {own == Assembly.Load("members")} {own.EntryPoint.Name} {own.GetCustomAttribute<TagAttribute>()} {typeof(Dog).Module}");
Show("types", own.GetTypes().Where(type => !type.Name.Contains('<') && !type.IsDefined(typeof(CompilerGeneratedAttribute))));
Try(() => own.GetType("cage`1+door", throwOnError: false, ignoreCase: true));
Try(() => Type.GetType("System.Int32, mscorlib"));
Try(() => Type.GetType("Nothing, Nowhere"));
Try(() => own.GetManifestResourceStream("absent"));

[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
class TagAttribute(string name, params object[] rest) : Attribute
{
    public Size Size;
    public Type Kind { get; set; }
    public override string ToString() => $"{name}({string.Join(",", rest.Select(r => r is int[] list ? list.Sum() : r))}) {Size} {Kind}";
}
[AttributeUsage(AttributeTargets.All, Inherited = false)] class OwnAttribute : Attribute;
enum Size : short { Small = -1, Large = 300 }
interface IFeed<in T> { void Feed(T animal); int Count { get; } }

[Tag("animal"), Serializable]
abstract class Animal
{
    public const int Most = 9;
    public static int Count;
    protected string name;
    int secret;
    [Tag("legs")] public virtual int Legs { get; protected set; }
    public string Owner { get; private set; }
    public event Action<Animal> Woke;
    [Tag("speaks"), Own] public abstract string Speak();
    void Hide() { }
}

[Tag("dog", 1L, Size.Large, typeof(List<int[]>), new[] { 1, 2 }, null, Size = Size.Small, Kind = typeof(Cage<>))]
class Dog : Animal
{
    static Dog() { }
    public Dog() { }
    internal Dog(ref int age, Size[] sizes) { }
    public override int Legs => 4;
    public int this[int x, string y] => x;
    public override string Speak() => "woof";
    public string Speak(int times) => "woof";
    public void Fetch(out int x, Size size = Size.Large, string what = "ball", decimal cost = 1.5m, int? times = null) => x = 0;
}

class Cage<T> : Shelf<T[]>, IFeed<T>
{
    public class Door { public T Key; }
    public T[] Spare;
    public U Swap<U>(U other, List<T> all) where U : T, new() => other;
    void IFeed<T>.Feed(T animal) { }
}

class Shelf<T> { public int Count => 0; protected T Top; }

#nullable enable
class Notes { public string? Maybe { get; set; } public List<string?> Lines { get; set; } = []; }
