using System.Runtime.InteropServices;

namespace Cilica.JavaScript;

/// <summary>The functions of js/loader. Most work on the top of its stack.</summary>
static unsafe class Loader
{
    const string Module = "cilica:js";

    /// <summary>The loader catches what these throw, so <see cref="Bridge.Check"/> follows each call.</summary>
    const string Fallible = "cilica:try";

    [DllImport(Module)] public static extern void drop(int count);
    [DllImport(Module)] public static extern void raise();
    [DllImport(Module)] public static extern void pushNull();
    [DllImport(Module)] public static extern void pushUndefined();
    [DllImport(Module)] public static extern bool poppedNull();
    [DllImport(Fallible)] public static extern Sort sortOfTop();

    [DllImport(Module)] public static extern void pushBoolean(bool value);
    [DllImport(Module)] public static extern void pushNumber(double value);
    [DllImport(Module)] public static extern void pushBigInt(long value);
    [DllImport(Module)] public static extern void pushDate(double milliseconds);
    [DllImport(Fallible)] public static extern bool popBoolean();
    [DllImport(Fallible)] public static extern int popChar();
    [DllImport(Fallible)] public static extern double popInteger(double least, double most);
    [DllImport(Fallible)] public static extern double popNumber();
    [DllImport(Fallible)] public static extern long popBigInt();
    [DllImport(Fallible)] public static extern double popDate();

    [DllImport(Module)] public static extern void pushString(ref char first, int length);
    [DllImport(Module)] public static extern int stringLength();
    [DllImport(Module)] public static extern void popString(ref char first);

    [DllImport(Module)] public static extern void pushArray();
    [DllImport(Module)] public static extern void append();
    [DllImport(Module)] public static extern void pushTypedArray(int elementSize, ref byte first, int length);
    [DllImport(Fallible)] public static extern int arrayLength();
    [DllImport(Fallible)] public static extern void pushElement(int index);
    [DllImport(Fallible)] public static extern void popTypedArray(int elementSize, ref byte first, int length);
    [DllImport(Module)] public static extern void pushView(int elementSize, ref byte first, int length);
    [DllImport(Fallible)] public static extern void popView(int elementSize, bool needsArray, View* view);

    [DllImport(Module)] public static extern nint findObject();
    [DllImport(Module)] public static extern void keepObject(nint handle, bool isShared);
    [DllImport(Module)] public static extern void pushObject(nint handle);
    [DllImport(Module)] public static extern void releaseObject(nint handle);

    [DllImport(Module)] public static extern void hold(nint handle, delegate*<nint, void> free);
    [DllImport(Module)] public static extern nint heldByTop();
    [DllImport(Module)] public static extern void remember(void* address, nint form);
    [DllImport(Module)] public static extern bool pushedKnown(void* address, nint form);
    [DllImport(Module)] public static extern void pushOpaque();
    [DllImport(Module)] public static extern void makeError();
    [DllImport(Module)] public static extern void addTrace();
    [DllImport(Module)] public static extern void pushDescription();

    [DllImport(Module)] public static extern void pushFunction(delegate*<nint, void> dispatch, int arity);
    [DllImport(Fallible)] public static extern void expectFunction();
    [DllImport(Fallible)] public static extern void invoke(int arity, bool hasResult);
    [DllImport(Module)] public static extern void pushPromise();
    [DllImport(Fallible)] public static extern void subscribe();
}

/// <summary>What a value becomes when its declared type is <c>object</c>.</summary>
enum Sort { Object, Boolean, Number, String, Date, Error, Promise, Array, Bytes, Integers, Doubles }

unsafe struct View
{
    public void* Start;
    public int Length;
    public nint Array;
}
