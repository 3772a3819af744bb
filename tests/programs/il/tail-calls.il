// Tail calls with large struct arguments, too many for any stack, and one that must keep its frame.
.assembly extern mscorlib {}
.assembly 'tail-calls' {}

.class sequential sealed Large extends [mscorlib]System.ValueType
{
    .field public int64 Sum
    .field public object Label
    .field public int64 A
    .field public int64 B
    .field public int64 C
}

// Each call swaps the two structs.
.method static int64 Even(valuetype Large first, int32 count, valuetype Large second) noinlining
{
    ldarg.1 brtrue More
    ldarg.0 ldfld object Large::Label call void [mscorlib]System.Console::WriteLine(object)
    ldarg.0 ldfld int64 Large::Sum ldarg.2 ldfld int64 Large::Sum sub ret
More:
    ldarga 0 ldarg.0 ldfld int64 Large::Sum ldarg.1 conv.i8 add stfld int64 Large::Sum
    ldarga 2 ldarg.1 box int32 stfld object Large::Label
    ldarg.1 ldc.i4.1 sub ldarg.2 ldarg.0
    tail. call int64 Odd(int32, valuetype Large, valuetype Large)
    ret
}

.method static int64 Odd(int32 count, valuetype Large first, valuetype Large second) noinlining
{
    ldarg.1 ldarg.0 ldarg.2 ldftn int64 Even(valuetype Large, int32, valuetype Large)
    tail. calli int64(valuetype Large, int32, valuetype Large)
    ret
}

.method static int32 Read(native int block) noinlining
{
    ldc.i4 64 localloc ldc.i4.0 ldc.i4 64 initblk
    ldarg.0 ldind.i4 ret
}

// The frame stays, since the callee reads its memory.
.method static int32 Lend() noinlining
{
    .locals init (native int block)
    ldc.i4.4 localloc stloc.0
    ldloc.0 ldc.i4 42 stind.i4
    ldloc.0 tail. call int32 Read(native int) ret
}

.method static void Main()
{
    .entrypoint
    .locals init (valuetype Large zero)
    ldloc.0 ldc.i4 1000001 ldloc.0 call int64 Even(valuetype Large, int32, valuetype Large)
    call void [mscorlib]System.Console::WriteLine(int64)
    call int32 Lend() call void [mscorlib]System.Console::WriteLine(int32)
    ldloc.0 ldfld int64 Large::Sum call void [mscorlib]System.Console::WriteLine(int64)
    ret
}
