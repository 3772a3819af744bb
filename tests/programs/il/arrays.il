// Array constructors that C# never calls, and global members.
.assembly extern mscorlib {}
.assembly arrays {}

.field static int32 Count

// Statics in the file may overlap.
.data Bytes = int64(0x0102030405060708)
.field static uint8 Low at Bytes
.field static int64 Both at Bytes

.method static void Show(object)
{
    ldsfld int32 Count ldc.i4.1 add stsfld int32 Count
    ldarg.0 call void [mscorlib]System.Console::WriteLine(object)
    ret
}

.method static void Line(int32[0...] line, int32 index) noinlining
{
    ldarg.0 call void Show(object)
    .try
    {
        ldarg.0 ldarg.1 ldc.i4 42 call instance void int32[0...]::Set(int32, int32)
        ldarg.0 ldarg.1 call instance int32 int32[0...]::Get(int32) box int32 call void Show(object)
        ldarg.0 ldarg.1 callvirt instance object [mscorlib]System.Array::GetValue(int32) call void Show(object)
        leave End
    }
    catch [mscorlib]System.IndexOutOfRangeException { pop ldstr "outside" call void Show(object) leave End }
End: ret
}

.method static void Main()
{
    .entrypoint
    .locals init (string[][][] cube)
    ldc.i4.2 ldc.i4.3 ldc.i4.4 newobj instance void string[][][]::.ctor(int32, int32, int32) stloc.0
    ldloc.0 ldc.i4.1 ldelem.ref ldc.i4.2 ldelem.ref dup call void Show(object) ldlen conv.i4 box int32 call void Show(object)
    ldloc.0 ldc.i4.0 ldelem.ref ldloc.0 ldc.i4.1 ldelem.ref ceq box bool call void Show(object)
    ldc.i4.2 ldc.i4.3 newobj instance void string[][][]::.ctor(int32, int32)
    ldc.i4.1 ldelem.ref ldc.i4.2 ldelem.ref call void Show(object)

    ldc.i4.3 newobj instance void int32[0...]::.ctor(int32) ldc.i4.2 call void Line(int32[0...], int32)
    ldc.i4.0 ldc.i4.3 newobj instance void int32[0...]::.ctor(int32, int32) ldc.i4.3 call void Line(int32[0...], int32)
    ldc.i4.5 ldc.i4.3 newobj instance void int32[0...]::.ctor(int32, int32) ldc.i4.7 call void Line(int32[0...], int32)
    ldc.i4.5 ldc.i4.3 newobj instance void int32[0...]::.ctor(int32, int32) ldc.i4.2 call void Line(int32[0...], int32)
    ldc.i4.3 newarr int32 ldc.i4.0 call void Line(int32[0...], int32)
    ldsflda uint8 Low ldc.i4.4 add ldc.i4.7 stind.i4
    ldc.i4.8 stsfld uint8 Low
    ldsfld int64 Both box int64 call void Show(object)
    ldsfld int32 Count box int32 call void Show(object)
    ret
}
