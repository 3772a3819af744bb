// Objects that are no Exception are thrown and caught as they are, in an assembly that does not ask for wrappers.
.assembly extern mscorlib {}
.assembly throws {}

.method static void Show(object) { ldarg.0 call void [mscorlib]System.Console::WriteLine(object) ret }
.method static void Throw(object) noinlining { ldarg.0 throw }

.method static void ByClass(object thrown)
{
    .try { ldarg.0 call void Throw(object) leave End }
    catch [mscorlib]System.Exception { callvirt instance class [mscorlib]System.Type object::GetType() call void Show(object) leave End }
    catch [mscorlib]System.String { callvirt instance string string::ToUpperInvariant() call void Show(object) leave End }
    catch [mscorlib]System.Object { call void Show(object) leave End }
End: ret
}

.method static void ByFilter(object thrown)
{
    .try
    {
        .try { ldarg.0 throw }
        catch [mscorlib]System.Object { pop rethrow }
    }
    filter { call void Show(object) ldc.i4.1 endfilter }
    { call void Show(object) leave End }
End: ret
}

.method static int32 Wrapped() { ldstr "through a library" throw }

// The class library asks for wrappers, and the wrapper that it throws again is opened here.
.method static void ThroughLibrary()
{
    .try
    {
        ldnull ldftn int32 Wrapped()
        newobj instance void class [mscorlib]System.Func`1<int32>::.ctor(object, native int)
        newobj instance void class [mscorlib]System.Lazy`1<int32>::.ctor(class [mscorlib]System.Func`1<!0>)
        callvirt instance !0 class [mscorlib]System.Lazy`1<int32>::get_Value()
        pop leave End
    }
    catch [mscorlib]System.Object { call void Show(object) leave End }
End: ret
}

// Resumes after each throw, as Visual Basic's On Error does.
.method static void Resume()
{
    .locals init (int32 count)
    .try
    {
        ldstr "first" call void Throw(object)
Second: ldstr "second" call void Throw(object)
Third:  ldstr "third" call void Show(object) leave End
    }
    catch [mscorlib]System.Object
    {
        call void Show(object)
        ldloc.0 dup ldc.i4.1 add stloc.0 brtrue Later
        leave Second
Later:  leave Third
    }
End: ret
}

.method static void Main()
{
    .entrypoint
    ldstr "text" call void ByClass(object)
    ldc.i4.7 box int32 call void ByClass(object)
    ldnull call void ByClass(object)
    newobj instance void [mscorlib]System.FormatException::.ctor() call void ByClass(object)
    ldstr "filtered" call void ByFilter(object)
    call void ThroughLibrary()
    call void Resume()
    ret
}
