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
    ldftn void HasTooManyDimensions() call void Try(native int)
    ret
}
