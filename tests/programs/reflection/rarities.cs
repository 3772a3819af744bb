// Layouts, custom modifiers, default implementations, and what writes through references.
using System;
using System.Linq;
using System.Linq.Expressions;
using System.Reflection;
using System.Runtime.InteropServices;

void Try(Func<object> work)
{
    try { Console.WriteLine(work()); }
    catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
}
string Names(Type[] types) => string.Join("+", types.Select(type => type.Name));

foreach (Type type in new[] { typeof(Union), typeof(Record), typeof(Header), typeof(Wider), typeof(Item), typeof(bool), typeof(char), typeof(Guid), typeof(DayOfWeek) })
    Try(() => $"{type.StructLayoutAttribute.Value} {type.StructLayoutAttribute.Pack} {type.StructLayoutAttribute.Size} {type.StructLayoutAttribute.CharSet} {Marshal.SizeOf(type)}");
Try(() => string.Join(" ", typeof(Record).GetFields().Select(field => Marshal.OffsetOf<Record>(field.Name))));
Try(() => Marshal.OffsetOf<Wider>("Extra"));
Try(() => Marshal.OffsetOf<Union>("Absent"));
Try(() => $"{typeof(Union).GetField("High").GetCustomAttribute<FieldOffsetAttribute>().Value} {typeof(Union).GUID}");
nint block = Marshal.AllocHGlobal(12);
Marshal.StructureToPtr(new Union { Whole = 0x0003_0002 }, block, false);
Try(() => $"{Marshal.ReadInt16(block)} {Marshal.PtrToStructure<Union>(block).High}");

Try(() => string.Join(",", typeof(Item).GetProperties().Select(own => Names(own.SetMethod.ReturnParameter.GetRequiredCustomModifiers()))));
Try(() => Names(typeof(Item).GetField("Flag").GetRequiredCustomModifiers()) + "|" + Names(typeof(Item).GetField("Flag").GetOptionalCustomModifiers()));
Try(() => string.Join(",", typeof(Item).GetMethod("Weigh").GetParameters().Select(own => Names(own.GetRequiredCustomModifiers()))));
Try(() => string.Join(",", typeof(Item).GetInterfaceMap(typeof(IGreets)).TargetMethods.Select(own => $"{own.DeclaringType}.{own.Name}")));

Try(() => string.Join(",", AppDomain.CurrentDomain.GetAssemblies().SelectMany(own => own.DefinedTypes)
    .Where(type => type.IsAssignableTo(typeof(IGreets)) || type.Assembly == typeof(Item).Assembly && type.GetMethod("Spoil") is not null)));
Try(() => typeof(object).GetMethod("MemberwiseClone", BindingFlags.NonPublic | BindingFlags.Instance).Invoke(new Header(), null));
Try(() => typeof(System.Collections.Generic.Comparer<>).MakeGenericType(typeof(short)).GetProperty("Default").GetValue(null) is not null);
static async System.Threading.Tasks.Task<long> Later() { await System.Threading.Tasks.Task.Yield(); return 3; }
var task = Later();
Try(() => task.GetType().GetProperty("Result").GetValue(task));

var union = new Union();
typeof(Union).GetField("High").SetValueDirect(__makeref(union), (short)5);
Console.WriteLine($"{union.Whole} {typeof(Union).GetField("Whole").GetValueDirect(__makeref(union))}");
var seeds = new Seed<string>[2];
seeds.Initialize();
Console.WriteLine(seeds[1].Name);

ParameterExpression variable = Expression.Parameter(typeof(int).MakeByRefType());
MethodInfo spoil = typeof(Item).GetMethod("Spoil");
foreach (Expression body in new Expression[] { Expression.Call(spoil, variable), Expression.New(typeof(Item).GetConstructors()[0], variable) })
{
    int number = 1;
    try { Expression.Lambda<Change>(body, variable).Compile()(ref number); }
    catch (FormatException) { Console.WriteLine($"a tree keeps {number}"); }
}
object[] arguments = [1];
try { spoil.Invoke(null, arguments); }
catch (TargetInvocationException) { Console.WriteLine($"Invoke keeps {arguments[0]}"); }

delegate void Change(ref int number);

[StructLayout(LayoutKind.Explicit, Pack = 2, Size = 12), Guid("0a1b2c3d-0000-4000-8000-123456789abc")]
struct Union
{
    [FieldOffset(0)] public int Whole;
    [FieldOffset(2)] public short High;
}

[StructLayout(LayoutKind.Sequential, CharSet = CharSet.Unicode)]
struct Record
{
    public char Letter;
    public bool Wide;
    [MarshalAs(UnmanagedType.U1)] public bool Narrow;
    [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 5)] public string Text;
    [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public double[] Numbers;
    public Union Inner;
}

[StructLayout(LayoutKind.Sequential, Pack = 1)]
class Header { public byte Kind; public long Length; }

[StructLayout(LayoutKind.Sequential)]
class Wider : Header { public char Extra; }

struct Seed<T>()
{
    public string Name = typeof(T).Name;
}

interface IGreets { string Hello() => "hello"; string Goodbye() => "goodbye"; }
interface IGreetsWarmly : IGreets { string IGreets.Hello() => "welcome"; }

class Item : IGreetsWarmly
{
    public volatile bool Flag;
    public Item(ref int number) => Spoil(ref number);
    public int Fixed { get; init; }
    public int Free { get; set; }
    public virtual void Weigh(int plain, in decimal borrowed) { }

    public static void Spoil(ref int number)
    {
        number = 2;
        throw new FormatException();
    }
}
