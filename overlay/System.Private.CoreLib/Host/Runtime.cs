using System.Runtime.InteropServices;

namespace Cilica;

/// <summary>The functions of docs/runtime.md.</summary>
static unsafe class Runtime
{
    const string Library = "cilica";

    [DllImport(Library)] public static extern void cilica_start(bool generational);
    [DllImport(Library)] public static extern void cilica_stress(int period);
    [DllImport(Library), Collects] public static extern object cilica_allocate(TypeData* type, uint size);
    [DllImport(Library)] public static extern void cilica_mark_cards(ref byte address, nuint length);
    [DllImport(Library)] public static extern void* cilica_instantiate(void* template, TypeData** leaves);
    [DllImport(Library)] public static extern bool cilica_is_assignable(TypeData* from, TypeData* to);

    [DllImport(Library), Collects] public static extern void cilica_collect(int generation);
    [DllImport(Library)] public static extern void cilica_postpone(uint bytes);
    [DllImport(Library)] public static extern int cilica_collection_count(int generation);
    [DllImport(Library)] public static extern int cilica_generation(object instance);
    [DllImport(Library)] public static extern long cilica_heap_bytes();
    [DllImport(Library)] public static extern long cilica_allocated_bytes();

    [DllImport(Library)] public static extern void cilica_finalizer_register(object instance);
    [DllImport(Library)] public static extern void cilica_finalizer_suppress(object instance);
    [DllImport(Library)] public static extern object cilica_finalizer_next();

    [DllImport(Library)] public static extern nint cilica_handle_new(object target, int kind, object dependent);
    [DllImport(Library)] public static extern void cilica_handle_free(nint handle);

    [DllImport(Library)] public static extern void* malloc(nuint size);
    [DllImport(Library)] public static extern void* calloc(nuint count, nuint size);
    [DllImport(Library)] public static extern void* realloc(void* block, nuint size);
    [DllImport(Library)] public static extern void* aligned_alloc(nuint alignment, nuint size);
    [DllImport(Library)] public static extern void free(void* block);
}
