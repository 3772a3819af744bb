// IL that .NET refuses, when it compiles a method or when it runs it.
.assembly extern mscorlib {}
.assembly refused {}

.method static void AllocatesInHandler() noinlining
{
    .try { leave End }
    catch [mscorlib]System.Object { pop ldc.i4.8 localloc pop leave End }
End: ret
}

.method static void AllocatesOverOperand() noinlining { ldc.i4.1 ldc.i4.8 localloc pop pop ret }

.method static void LeavesAValue() noinlining { ldc.i4.1 ret }

.method static void StoresAStranger() noinlining { ldc.i4.1 newarr string ldc.i4.0 ldc.i4.1 box int32 stelem.ref ret }

.class Holder extends [mscorlib]System.Object
{
    .field public int32 Value
    .field public static int32 Flag
    .method public instance void Ignore() noinlining { ret }
    .method public instance int32 Read() noinlining { ldarg.0 ldfld int32 Holder::Value ret }
    .method public instance int32 Pass() noinlining { ldarg.0 call instance int32 Holder::Read() ret }
}

.method static void IgnoresNull() noinlining { ldnull call instance void Holder::Ignore() ret }

.method static void ReadsNull() noinlining { ldnull call instance int32 Holder::Pass() pop ret }

.method static void TakesAFieldForStatic() noinlining { ldsfld int32 Holder::Value pop ret }

.method static void BranchesIntoHandler() noinlining
{
Try:     call void IgnoresNull() leave End
Finally: ldsfld int32 Holder::Flag brtrue Inside
Inner:   call void IgnoresNull() leave Done
Catch:   pop
Inside:  call void IgnoresNull() leave Done
Done:    endfinally
End:     ret
    .try Try to Finally finally handler Finally to End
    .try Inner to Catch catch [mscorlib]System.Object handler Catch to Done
}

.method static void LeavesAFilter() noinlining
{
    .try { ldnull throw }
    filter { pop br End ldc.i4.1 endfilter }
    { pop leave End }
End: ret
}

.method static void MakesVoids() noinlining { ldc.i4.1 newarr [mscorlib]System.Void pop ret }

.class explicit sealed Overlaid<T> extends [mscorlib]System.ValueType { .field [0] public !T Value }

.method static void LaysOutAGeneric() noinlining
{
    sizeof valuetype Overlaid<int32> call void [mscorlib]System.Console::WriteLine(int32) ret
}

.method static void HasTooManyDimensions() noinlining
{
    ldtoken int32[,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,] call class [mscorlib]System.Type [mscorlib]System.Type::GetTypeFromHandle(valuetype [mscorlib]System.RuntimeTypeHandle)
    call void [mscorlib]System.Console::WriteLine(object)
    ret
}

.method static void Try(native int code)
{
    .try { ldarg.0 calli void() ldstr "runs" call void [mscorlib]System.Console::WriteLine(string) leave End }
    catch [mscorlib]System.Exception
    {
        callvirt instance class [mscorlib]System.Type object::GetType()
        call void [mscorlib]System.Console::WriteLine(object)
        leave End
    }
End: ret
}

.method static void Main()
{
    .entrypoint
    ldftn void AllocatesInHandler() call void Try(native int)
    ldftn void AllocatesOverOperand() call void Try(native int)
    ldftn void LeavesAValue() call void Try(native int)
    ldftn void StoresAStranger() call void Try(native int)
    ldftn void IgnoresNull() call void Try(native int)
    ldftn void ReadsNull() call void Try(native int)
    ldftn void TakesAFieldForStatic() call void Try(native int)
    ldftn void BranchesIntoHandler() call void Try(native int)
    ldftn void LeavesAFilter() call void Try(native int)
    ldftn void MakesVoids() call void Try(native int)
    ldftn void LaysOutAGeneric() call void Try(native int)
    ldftn void HasTooManyDimensions() call void Try(native int)
    ret
}
