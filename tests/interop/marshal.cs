using System.Runtime.InteropServices;
using System.Text;

record struct Tag(bool Flag, char Letter);
record struct Label(string Text);
record struct Machine(Step Step, int Start);

struct Person
{
    public string Name;
    public double Score;
    public bool Active;
    [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 6)] public string Code;
    [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public short[] Marks;
    public Tag Tag;

    public override readonly string ToString() => $"{Name} {Score} {Active} {Code} {string.Join(",", Marks)} {Tag}";
}

[StructLayout(LayoutKind.Sequential, CharSet = CharSet.Unicode)]
class Wide
{
    [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 4)] public string Title = "too long";
    public string Rest = "a€";
    public char Unit = 'Ω';
}

[StructLayout(LayoutKind.Sequential)]
class Point { public int X = 1; public long Y = 1L << 40; }

delegate int Step(int value);
delegate int Measure(string text);
delegate bool Visitor(string text, bool flag, Tag tag, ref double number, out string answer);
[UnmanagedFunctionPointer(CallingConvention.Cdecl, CharSet = CharSet.Unicode)] delegate Tag Question(string text);

sealed class Counter : SafeHandle
{
    Counter() : base(0, ownsHandle: true) { }

    public override bool IsInvalid => handle == 0;

    protected override bool ReleaseHandle()
    {
        Console.WriteLine($"closed at {Program.close_counter(handle)}");
        return true;
    }
}

static partial class Program
{
    const string C = "marshal";

    [DllImport(C)] static extern int describe(Person person);
    [DllImport(C)] static extern void rename_person(ref Person person);
    [DllImport(C)] static extern Tag make_tag(char letter);
    [DllImport(C)] static extern char next_letter(char letter);
    [DllImport(C)] static extern int label_length(Label label);
    [DllImport(C)] static extern Label make_label();
    [DllImport(C)] static extern int widen(Wide wide);
    [DllImport(C, EntryPoint = "widen")] static extern int widen_both([In, Out] Wide wide);
    [DllImport(C)] static extern int move(Point point);
    [DllImport(C)] static extern int total_length(string[] texts, int count);
    [DllImport(C)] static extern void flip_all([In, Out] bool[] flags, int count);
    [DllImport(C)] static extern void bump_tags(Tag[] tags, int count);
    [DllImport(C, EntryPoint = "bump_tags")] static extern void bump_both([In, Out] Tag[] tags, int count);
    [DllImport(C)] static extern void give_name(out string name, out bool found);
    [DllImport(C)] static extern int append(StringBuilder buffer);
    [DllImport(C, CharSet = CharSet.Unicode)] static extern void append_wide(StringBuilder buffer);
    [DllImport(C)] static extern Counter open_counter(int start);
    [DllImport(C)] static extern void open_into(int start, out Counter counter);
    [DllImport(C)] static extern int add_counters(Counter left, SafeHandle right);
    [DllImport(C, EntryPoint = "add_counters")] static extern int add_references(HandleRef left, HandleRef right);
    [DllImport(C)] static extern int during(Counter counter, Step step);
    [DllImport(C)] public static extern int close_counter(nint counter);
    [DllImport(C)] static extern bool keep(Step step);
    [DllImport(C)] static extern Step kept_step();
    [DllImport(C)] static extern int apply(Step step, int value);
    [DllImport(C)] static extern Step negation();
    [DllImport(C)] static extern int run_machine(Machine machine);
    [DllImport(C)] static extern int visit(Visitor visitor);
    [DllImport(C)] static extern int ask(Question question);
    [DllImport(C)] static extern nint measure();
    [LibraryImport(C, EntryPoint = "apply")] private static partial int Apply(Step step, int value);

    static void Fails(Action action)
    {
        try { action(); }
        catch (Exception error) { Console.WriteLine($"{error.GetType().Name} {(error as ArgumentException)?.ParamName}"); }
    }

    static void Structs()
    {
        var person = new Person { Name = "André", Score = 20.5, Active = true, Code = "abcdefgh", Marks = [1, 2, 300, 4], Tag = new(true, 'a') };
        Console.WriteLine($"{describe(person)} {describe(default)} {make_tag('x')} {next_letter('a')} {label_length(new("four"))} {make_label()}");
        rename_person(ref person);
        Console.WriteLine(person);
        Fails(() => describe(person with { Marks = [1] }));

        nint block = Marshal.AllocHGlobal(Marshal.SizeOf<Person>());
        Marshal.StructureToPtr(person, block, false);
        Marshal.StructureToPtr(person with { Name = null }, block, true);
        Console.WriteLine($"{Marshal.PtrToStructure<Person>(block)} / {Marshal.PtrToStructure(block, typeof(Person))} {Marshal.PtrToStructure<Wide>(0) == null}");
        Marshal.DestroyStructure<Person>(block);
        Marshal.FreeHGlobal(block);

        var (wide, point) = (new Wide(), new Point());
        Console.WriteLine($"{widen(wide)} {wide.Title} {widen_both(wide)} {wide.Title} {wide.Rest} {move(point)} {move(null)} {point.X} {point.Y}");

        bool[] flags = [true, false];
        Tag[] tags = [new(true, 'a'), new(false, 'm')];
        flip_all(flags, 2);
        bump_tags(tags, 2);
        bump_both(tags, 2);
        give_name(out string name, out bool found);
        Console.WriteLine($"{total_length(["é", null, "abc"], 3)} {total_length([], 0)} {flags[0]} {flags[1]} {tags[1]} {name} {found == true}");

        var builder = new StringBuilder("naïve", 16);
        Console.WriteLine($"{append(builder)} {append(null)} {builder}");
        append_wide(builder);
        Console.WriteLine($"{builder} {builder.Length}");
    }

    static void Handles()
    {
        Counter first = open_counter(5);
        open_into(7, out Counter second);
        var reference = new HandleRef(second, second.DangerousGetHandle());
        Console.WriteLine($"{add_counters(first, second)} {add_references(reference, reference)} {open_counter(-1).IsInvalid}");
        // The handle stays open until the call returns.
        Console.WriteLine(during(second, value => { second.Dispose(); Console.WriteLine("disposed"); return value; }));
        Fails(() => add_counters(first, second));
        Fails(() => add_counters(first, null));
        first.Dispose();
    }

    static void Delegates()
    {
        int sum = 0;
        for (int round = 0; round < 200; round++)
        {
            int step = round;
            sum += apply(value => value + step, 1);
        }
        Step triple = value => { GC.Collect(); return value * 3; };
        Console.WriteLine($"{sum} {apply(null, 0)} {Apply(triple, 2)} {keep(triple)} {keep(triple)} {ReferenceEquals(kept_step(), triple)} {keep(null)} {kept_step() == null}");
        Console.WriteLine($"{negation()(4)} {apply(negation(), 4)} {run_machine(new(value => { GC.Collect(); return value + sum; }, 1))}");
        Console.WriteLine(visit((string text, bool flag, Tag tag, ref double number, out string answer) =>
        {
            (number, answer) = (number * 10, $"{text} {flag} {tag}");
            Console.WriteLine(answer);
            return true;
        }));
        Console.WriteLine(ask(text => new(text == "€uro", text[1])));

        Measure measured = Marshal.GetDelegateForFunctionPointer<Measure>(measure());
        var again = (Measure)Marshal.GetDelegateForFunctionPointer(measure(), typeof(Measure));
        Console.WriteLine($"{measured("é")} {again("abc")} {Marshal.GetFunctionPointerForDelegate(measured) == measure()}");
        Fails(() => Marshal.GetFunctionPointerForDelegate<Step>(null));
    }

    static void Main()
    {
        Structs();
        Handles();
        Delegates();
    }
}
