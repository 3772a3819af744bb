// Types that .NET refuses to load, calls that it refuses to make, and overrides that no C# compiler writes.
.assembly extern mscorlib {}
.assembly loading {}

.class interface abstract IShape { .method public newslot abstract virtual instance string Name() {} }
.class interface abstract ISolid implements IShape {}

.class Unimplemented implements IShape {}
.class abstract Abstract
{
    .method public specialname rtspecialname instance void .ctor() { ret }
    .method public newslot abstract virtual instance void Run() {}
}
.class StillAbstract extends Abstract {}
.class sealed Closed {}
.class BelowSealed extends Closed {}
.class Loose {}
.class sequential Fixed extends Loose {}
.class HoldsSpan { .field valuetype [mscorlib]System.RuntimeArgumentHandle handle }
.class interface abstract ITakes`1<+T> { .method public newslot abstract virtual instance void Take(!0) {} }
.class interface abstract IAny`1<T> {}
.class Growing`1<T> implements class IAny`1<class Growing`1<class Growing`1<!0>>> {}
.class Free { .method public newslot virtual instance void Run<T>() { ret } }
.class Picky extends Free { .method public virtual instance void Run<(IShape) T>() { ret } }

.class Plain implements IShape
{
    .method public specialname rtspecialname instance void .ctor() { ret }
    .method public newslot virtual instance string Name() { ldstr "the base's" ret }
}
// It has IShape only through ISolid, so its own method is not bound.
.class Indirect extends Plain implements ISolid
{
    .method public specialname rtspecialname instance void .ctor() { ret }
    .method public newslot virtual instance string Name() { ldstr "the subclass's" ret }
}
.class Replaces
{
    .method public specialname rtspecialname instance void .ctor() { ret }
    .method public newslot virtual instance string Old() { ldstr "old" ret }
    .method public newslot virtual instance string New() { .override Replaces::Old ldstr "new" ret }
}

.method static object Describe(valuetype [mscorlib]System.RuntimeTypeHandle) noinlining { ldstr "loaded" ret }
.method static object A() noinlining { ldtoken Unimplemented call object Describe(valuetype [mscorlib]System.RuntimeTypeHandle) ret }
.method static object B() noinlining { ldtoken StillAbstract call object Describe(valuetype [mscorlib]System.RuntimeTypeHandle) ret }
.method static object C() noinlining { ldtoken BelowSealed call object Describe(valuetype [mscorlib]System.RuntimeTypeHandle) ret }
.method static object D() noinlining { ldtoken Fixed call object Describe(valuetype [mscorlib]System.RuntimeTypeHandle) ret }
.method static object E() noinlining { ldtoken HoldsSpan call object Describe(valuetype [mscorlib]System.RuntimeTypeHandle) ret }
.method static object F() noinlining { ldtoken class ITakes`1<string> call object Describe(valuetype [mscorlib]System.RuntimeTypeHandle) ret }
.method static object G() noinlining { ldtoken class Growing`1<int32> call object Describe(valuetype [mscorlib]System.RuntimeTypeHandle) ret }
.method static object H() noinlining { ldtoken Picky call object Describe(valuetype [mscorlib]System.RuntimeTypeHandle) ret }
.method static object I() noinlining { newobj instance void Abstract::.ctor() ret }
.method static object J() noinlining { ldnull call instance void Abstract::Run() ldnull ret }
.method static object K() noinlining { newobj instance void Indirect::.ctor() callvirt instance string IShape::Name() ret }
.method static object L() noinlining { newobj instance void Replaces::.ctor() call instance string Replaces::Old() ret }

.method static void Try(native int work)
{
    .try { ldarg.0 calli object() call void [mscorlib]System.Console::WriteLine(object) leave End }
    catch [mscorlib]System.Exception { callvirt instance class [mscorlib]System.Type object::GetType() call void [mscorlib]System.Console::WriteLine(object) leave End }
End: ret
}

.method static void Main()
{
    .entrypoint
    ldftn object A() call void Try(native int)
    ldftn object B() call void Try(native int)
    ldftn object C() call void Try(native int)
    ldftn object D() call void Try(native int)
    ldftn object E() call void Try(native int)
    ldftn object F() call void Try(native int)
    ldftn object G() call void Try(native int)
    ldftn object H() call void Try(native int)
    ldftn object I() call void Try(native int)
    ldftn object J() call void Try(native int)
    ldftn object K() call void Try(native int)
    ldftn object L() call void Try(native int)
    ret
}
