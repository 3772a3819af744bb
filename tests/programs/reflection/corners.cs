// Members that have no metadata, attributes that are flags, and delegates that reflection makes.
using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.IO;
using System.Linq;
using System.Linq.Expressions;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Serialization;
using System.Xml.Schema;

public class Animal
{
    public virtual string Sound() => "...";
    public bool IsAbsent() => this == null;
    public static string Kingdom() => "animals";
    public int Legs => 4;
}

public class Dog : Animal
{
    public override string Sound() => "woof";
    public static new int Legs => 3;
}

public struct Native
{
    [MarshalAs(UnmanagedType.ByValArray, SizeConst = 4, ArraySubType = UnmanagedType.U1)] public byte[] Bytes;

    [DllImport("absent", EntryPoint = "call", SetLastError = true, CharSet = CharSet.Unicode)]
    public static extern int Call([In, MarshalAs(UnmanagedType.LPStr)] string text);
}

public readonly record struct Money(int Cents)
{
    public static Money operator +(Money left, Money right) => new(left.Cents + right.Cents);
}

public class Pair<A, B>
{
    public override string ToString() => $"{default(A)} {default(B)}";
}

public class Closing<T> where T : Stream;

[DataContract]
public class Report
{
    [DataMember] public DateTimeOffset When;
    [DataMember] public ArgumentException Error;
}

[Description("a\ud800b")]
public class Program
{
    public dynamic Member;

    public static string Both<A, B>(A one, B other) => $"{typeof(A)} {one} {typeof(B)} {other}";

    static void Arrays()
    {
        int[,] grid = { { 1, 2 }, { 3, 4 } };
        Expression<Func<int[,], int>> corner = own => own[1, 0];
        typeof(int[,]).GetMethod("Set").Invoke(grid, [1, 0, 30]);
        Console.WriteLine($"{corner} {corner.Compile()(grid)}");
        foreach (Type type in new[] { typeof(int[,]), typeof(string[][]) })
            Console.WriteLine(string.Join("; ", type.GetMembers(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly).Select(own => own.ToString()).Order()));
        var bounded = (int[,])typeof(int[,]).GetConstructors()[1].Invoke([1, 2, 5, 3]);
        Console.WriteLine($"{bounded.GetLowerBound(1)} {bounded.Length} {((string[][])Activator.CreateInstance(typeof(string[][]), 2, 3))[1].Length}");
    }

    static void Delegates()
    {
        Animal dog = new Dog();
        Func<string> sound = dog.Sound, kingdom = Animal.Kingdom;
        var found = typeof(Animal).GetMethod("Sound").CreateDelegate<Func<string>>(dog);
        Console.WriteLine($"{found == sound} {found()} {found.Method.DeclaringType} {kingdom - typeof(Animal).GetMethod("Kingdom").CreateDelegate<Func<string>>() is null}");
        Console.WriteLine(((Func<bool>)Delegate.CreateDelegate(typeof(Func<bool>), null, typeof(Animal).GetMethod("IsAbsent")))());
    }

    static void Metadata()
    {
        var array = typeof(Native).GetField("Bytes").GetCustomAttribute<MarshalAsAttribute>();
        MethodInfo call = typeof(Native).GetMethod("Call");
        var import = call.GetCustomAttribute<DllImportAttribute>();
        Console.WriteLine($"{array.Value} {array.SizeConst} {array.ArraySubType} {import.Value} {import.EntryPoint} {import.SetLastError} {import.CharSet} {import.CallingConvention}");
        Console.WriteLine(string.Join(" ", call.GetParameters()[0].GetCustomAttributes(false).Concat(call.GetCustomAttributes(false))));
        Console.WriteLine(string.Join(" ", typeof(Program).GetCustomAttribute<DescriptionAttribute>().Description.Select(unit => (int)unit)));
        Console.WriteLine(new AmbientValueAttribute(1).GetHashCode() == new AmbientValueAttribute(1).GetHashCode());

        MethodInfo inherited = typeof(Dog).GetMethod("IsAbsent");
        Module module = inherited.Module;
        Console.WriteLine($"{MethodBase.GetMethodFromHandle(inherited.MethodHandle).ReflectedType} {module.ResolveMethod(inherited.MetadataToken)} {module.ModuleVersionId}");
        Console.WriteLine(typeof(Dog).GetProperties(BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static).Length);
    }

    static void Names()
    {
        Expression<Func<string, bool>> isEmpty = text => text == string.Empty;
        Console.WriteLine($"{isEmpty.Compile()("")} {typeof(IDisposable).IsAssignableFrom(typeof(Closing<>).GetGenericArguments()[0])}");
        Console.WriteLine($"{Type.GetType("Dog")} {Type.GetType("System.Data.DataSet") is null} {typeof(System.Data.DataSet).Name}");
        AppDomain.CurrentDomain.AssemblyResolve += (_, wanted) => wanted.Name.StartsWith("Alias") ? typeof(Dog).Assembly : null;
        Console.WriteLine(Assembly.Load("Alias").GetName().Name);
        nint pointer = typeof(Animal).GetMethod("Kingdom").MethodHandle.GetFunctionPointer();
        Console.WriteLine(((Func<string>)Activator.CreateInstance(typeof(Func<string>), null, pointer))());
    }

    static void Instantiations()
    {
        Type pair = typeof(Pair<,>).MakeGenericType(typeof(Guid), typeof(TimeSpan));
        Console.WriteLine(Activator.CreateInstance(pair));
        Console.WriteLine(typeof(Program).GetMethod("Both").MakeGenericMethod(typeof(TimeSpan), typeof(Guid)).Invoke(null, [null, null]));
    }

    static void Dynamic()
    {
        dynamic holder = new Program { Member = (Func<int, int>)(number => number + 4) }, weight = 1.5f;
        Console.WriteLine($"{holder.Member(3)} {Both(weight, 'x')}");
        Console.WriteLine(Expression.Lambda<Func<string>>(Expression.Call(typeof(Program).GetMethod("Both").MakeGenericMethod(typeof(object), typeof(object)),
            Expression.Constant(Type.Missing, typeof(object)), Expression.Constant(""))).Compile()());
        Expression<Func<Money?, Money?>> twice = money => money + money;
        Console.WriteLine($"{twice.Compile()(new Money(4))} {twice.Compile()(null) is null}");
    }

    static void Contracts()
    {
        var (serializer, stream) = (new DataContractSerializer(typeof(Report)), new MemoryStream());
        serializer.WriteObject(stream, new Report { When = DateTimeOffset.UnixEpoch.ToOffset(TimeSpan.FromHours(2)), Error = new("wrong", "size") });
        var report = (Report)serializer.ReadObject(new MemoryStream(stream.ToArray()));
        Console.WriteLine($"{report.When:o} {report.Error.Message}");
        var schema = new XmlSchema { Items = { new XmlSchemaElement { Name = "order", SchemaType = new XmlSchemaComplexType { Particle = new XmlSchemaSequence() } } } };
        var text = new StringWriter();
        schema.Write(text);
        Console.WriteLine(text);
    }

    static void Main()
    {
        foreach (Action part in new Action[] { Arrays, Delegates, Metadata, Names, Instantiations, Dynamic, Contracts })
            part();
    }
}
