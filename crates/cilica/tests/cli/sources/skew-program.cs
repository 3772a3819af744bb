using System;
using System.Collections.Generic;

Try("method", () => Library.Method());
Try("changed", () => Library.Changed(1));
Try("field", () => Library.Field);
Try("class", () => new GoneClass());
Try("base", () => new Derived());
Try("interface", () => new Implementor());
Try("struct field", () => new HoldsStruct());
Try("type of", () => typeof(HoldsStruct));
Try("cast", () => (object)args is HoldsStruct);
Try("array", () => new Wrapper[1]);
Try("empty list", () => new List<Wrapper>());
Try("local", () => { GoneStruct local = default; return local.ToString(); });
Try("enum", () => GoneEnum.Only);
Try("signature", () => Signatures.Takes(default));
Try("pointer", () => new Func<GoneStruct, int>(Signatures.Takes));
Try("static constructor", () => Initialized.Value);
Try("reference field", () => new HoldsClass());
Try("unused virtual", () => new UnusedVirtual().ToString());
Try("kept", () => Library.Kept());

static void Try(string name, Func<object> action)
{
    try { Console.WriteLine($"{name}: {action()}"); }
    catch (Exception e) { Console.WriteLine($"{name}: {e.GetType().Name}"); }
}

class Derived : GoneClass { }
class Implementor : IGone { }
class HoldsStruct { public GoneStruct Field; }
class HoldsClass { public GoneClass Field; }
struct Wrapper { public GoneStruct Field; }
class UnusedVirtual { public virtual GoneClass Get(GoneStruct value) => null; }
static class Signatures { public static int Takes(GoneStruct value) => 0; }
static class Initialized { public static int Value = Library.Method(); }
