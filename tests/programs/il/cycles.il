// Types that contain themselves, and IL that makes no sense, fail only the methods that use them.
.assembly extern mscorlib {}
.assembly cycles {}

.class sequential sealed Selfish extends [mscorlib]System.ValueType { .field public valuetype Selfish Own }
.class sequential sealed Hen extends [mscorlib]System.ValueType { .field public valuetype Egg Own }
.class sequential sealed Egg extends [mscorlib]System.ValueType { .field public valuetype Hen Own }
.class sequential sealed Growing`1<T> extends [mscorlib]System.ValueType
{
    .field public valuetype Growing`1<valuetype Growing`1<!T>> Own
}
.class sequential sealed Packed extends [mscorlib]System.ValueType { .field public int32 Own }

.method static void Show(object) { ldarg.0 call void [mscorlib]System.Console::WriteLine(object) ret }
.method static void Name(valuetype [mscorlib]System.RuntimeTypeHandle) noinlining { ldstr "loads" call void Show(object) ret }

.method static void HoldsItself() noinlining { ldtoken Selfish call void Name(valuetype [mscorlib]System.RuntimeTypeHandle) ret }
.method static void HoldEachOther() noinlining { sizeof Hen box int32 call void Show(object) ret }
.method static void Grows() noinlining { sizeof valuetype Growing`1<int32> box int32 call void Show(object) ret }
.method static void Sound() noinlining { sizeof Packed box int32 call void Show(object) ret }

.method static void PopsNothing() noinlining { pop ret }
.method static void RunsOffTheEnd() noinlining { ldc.i4.0 pop }
.method static void HasNoSuchLocal() noinlining { ldloc.3 pop ret }
.method static void RethrowsOutsideACatch() noinlining { rethrow }
.method static void GrowsItsStack() noinlining { Again: ldc.i4.0 br Again }

.method static void Try(native int code)
{
    .try { ldarg.0 calli void() leave End }
    catch [mscorlib]System.Exception { callvirt instance class [mscorlib]System.Type object::GetType() call void Show(object) leave End }
End: ret
}

.method static void Main()
{
    .entrypoint
    ldftn void HoldsItself() call void Try(native int)
    ldftn void HoldEachOther() call void Try(native int)
    ldftn void Grows() call void Try(native int)
    ldftn void Sound() call void Try(native int)
    ldftn void PopsNothing() call void Try(native int)
    ldftn void RunsOffTheEnd() call void Try(native int)
    ldftn void HasNoSuchLocal() call void Try(native int)
    ldftn void RethrowsOutsideACatch() call void Try(native int)
    ldftn void GrowsItsStack() call void Try(native int)
    ret
}
