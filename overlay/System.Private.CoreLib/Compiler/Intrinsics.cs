using System;
using System.Runtime.CompilerServices;

#pragma warning disable CS0626 // The importer supplies these bodies.

namespace Cilica;

/// <summary>Operations that the importer expands.</summary>
public static unsafe class Intrinsics
{
    /// <summary>The address of an object, which does not keep it alive.</summary>
    public static extern void* AddressOf(object value);

    public static extern object ObjectAt(void* address);

    /// <summary>Whether an object, which is not null, is an instance of a type. It folds as <c>is</c> does.</summary>
    public static extern bool IsInstance(object value, TypeData* type);

    /// <summary>A zeroed string of this length, allocated inline.</summary>
    public static extern string NewString(int length);

    /// <summary>
    /// The one frozen, zeroed <c>Definition&lt;Argument&gt;</c>. No constraint is checked and no constructor runs.
    /// Each must be a <c>typeof</c> or the result of <see cref="NullableArgument"/>.
    /// </summary>
    public static extern object Singleton(Type definition, Type argument);

    /// <summary>The argument of a known <c>Nullable</c> type, or null for any other known type.</summary>
    public static extern Type NullableArgument(Type type);

    /// <summary><c>memory.copy</c>, without a write barrier.</summary>
    public static extern void Copy(ref byte to, ref byte from, nuint length);

    public static extern void Fill(ref byte to, byte value, nuint length);

    /// <summary>The stack's lowest used address, which is also how many bytes are left.</summary>
    public static extern nuint StackPointer();

    /// <summary>Starts the second pass of an exception.</summary>
    public static extern void Unwind();

    public static extern void Trap();

    /// <summary>The function that calls each member of a list of delegates of this one's type.</summary>
    public static extern nint MulticastInvoker(Delegate instance);

    /// <summary>An enum's <c>members</c>. They are emitted only if this is reached.</summary>
    public static extern void* EnumMembers(TypeData* type);

    /// <summary>The root of reflection's tables.</summary>
    public static extern void* Metadata();

    /// <summary>The definition of a generic type. They are emitted only if this is reached.</summary>
    public static extern TypeData* GenericDefinition(TypeData* type);

    /// <summary>The number of string literals, and then each in ordinal order. Emitted only if this is reached.</summary>
    public static extern nint* Literals();

    /// <summary>Runs module initialisers and the entry point. Gives 0 and <c>false</c> if it returns nothing.</summary>
    public static extern int CallMain(string[] arguments, out bool returnsCode);

    public static extern void InitializeModules();

    /// <summary>A constant: whether the entry point takes the command line.</summary>
    public static extern bool MainTakesArguments();

    /// <summary>Constants from the build's options, for <c>cilica_start</c>.</summary>
    public static extern bool HasWriteBarriers();

    public static extern int CollectionStress();

    /// <summary>A constant: whether the module names its functions.</summary>
    public static extern bool HasNames();

    /// <summary>A constant: whether any method notes its name on exceptions.</summary>
    public static extern bool HasTraces();

    /// <summary>A constant: whether they also note files and lines.</summary>
    public static extern bool TracesHaveLines();

    /// <summary>A constant: whether they also link a record while they run.</summary>
    public static extern bool HasLiveFrames();

    /// <summary>A constant: whether the build is for size.</summary>
    public static extern bool OptimizesForSize();
}
