// After GC.Collect, no dead stack slot holds an object; and unmanaged memory brings collections on.
using System;
using System.Runtime.CompilerServices;

Holder.Fill();
WeakReference weak = Holder.Watch();
Holder.Use();
GC.Collect();
Console.WriteLine($"alive: {weak.IsAlive}");

Holder.Abandon();
GC.Collect();
GC.WaitForPendingFinalizers();
Console.WriteLine($"finalised: {Mortal.Deaths}");

int before = GC.CollectionCount(0);
for (int i = 0; i < 100; i++)
    GC.AddMemoryPressure(1 << 20);
Console.WriteLine($"pressure collected: {GC.CollectionCount(0) > before}");

static class Holder
{
    static object s_held;

    [MethodImpl(MethodImplOptions.NoInlining)] public static void Fill() => s_held = new int[51];
    [MethodImpl(MethodImplOptions.NoInlining)] public static WeakReference Watch() => new(s_held);
    [MethodImpl(MethodImplOptions.NoInlining)] public static void Use() => s_held = null;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Abandon()
    {
        var all = new Mortal[100];
        for (int i = 0; i < all.Length; i++)
            all[i] = new Mortal();
    }
}

class Mortal
{
    public static int Deaths;
    ~Mortal() => Deaths++;
}
