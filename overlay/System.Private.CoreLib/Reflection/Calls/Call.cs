using System;
using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Cilica;

/// <summary>
/// A method that is ready to be called with boxed arguments. The invoker takes the address of each argument. Objects
/// never move and the stack is scanned conservatively, so those addresses keep their boxes alive.
/// </summary>
sealed unsafe class Call
{
    public readonly nint Target;

    /// <summary>As in <see cref="EntryData.Extras"/>.</summary>
    public readonly nint[] Extras;

    public readonly RuntimeType[] Parameters;
    public readonly TypeData* Result;
    readonly TypeData* _owner;
    readonly delegate*<nint, nint*, ref byte, void> _invoker;
    readonly bool _hasThis, _hasByRefs, _hasSpans;

    public static Call Of(Routine routine) => routine.Call ??= new Call(routine);

    Call(Routine routine)
    {
        if (routine.IsOpen)
            throw new InvalidOperationException(SR.Arg_UnboundGenParam);
        if (routine.IsVarArgs)
            throw new NotSupportedException(SR.NotSupported_CallToVarArg);
        _owner = routine.Owner;
        TypeData** leaves = stackalloc TypeData*[OpenForms.MostLeaves];
        EntryData* entry = OpenForms.Find(routine.Data->Entries, _owner, routine.Arguments, leaves);
        // A virtual call to the method that it overrides reaches the same code.
        for (CompiledMethod other = null; entry == null && (other = (other ?? new CompiledMethod(routine)).Overridden) is not null && !_owner->IsValueType;)
            entry = OpenForms.Find(other.Routine.Data->Entries, other.Routine.Owner, routine.Arguments, leaves);
        if (entry == null)
            throw Missing(routine);
        Target = entry->Target.Close(leaves);
        _invoker = entry->Invoker;
        Extras = new nint[entry->Extras.Count];
        for (int i = 0; i < Extras.Length; i++)
            Extras[i] = entry->Extras[i]->Close(leaves);

        // A string's constructors are static methods that give it.
        bool makesString = _owner == TypeData.From(typeof(string)) && TypeMembers.IsConstructor(routine.Data);
        _hasThis = !routine.IsStatic && !makesString;
        Result = makesString ? _owner : TypeData.From(routine.TypeAt(-1));
        Parameters = new RuntimeType[routine.ParameterCount];
        _hasSpans = _owner->IsByRefLike || Referent(Result)->IsByRefLike;
        for (int i = 0; i < Parameters.Length; i++)
        {
            TypeData* type = TypeData.From(Parameters[i] = routine.TypeAt(i));
            _hasByRefs |= type->IsByRef;
            _hasSpans |= Referent(type)->IsByRefLike;
        }
    }

    public static TypeData* Referent(TypeData* type) => type->IsByRef ? type->Related : type;

    static Exception Missing(Routine routine)
    {
        string arguments = "";
        for (int i = 0; i < routine.Arguments?.Length; i++)
            arguments += (i == 0 ? "[" : ",") + routine.Arguments[i] + (i == routine.Arguments.Length - 1 ? "]" : "");
        string member = NotKept.Pattern(routine.Owner) + "::" + routine.Name + arguments;
        return NotKept.Because("the code of " + member, member);
    }

    public object Construct(MethodBase method, Span<object> arguments, BindingFlags flags, Binder binder, CultureInfo culture)
    {
        if (_owner->IsByRefLike)
            throw new TargetException(SR.RFLCT_Targ_StatMethReqTarg);
        if (!_hasThis || _hasSpans)
            return Run(method, null, arguments, flags, binder, culture);
        // A nullable is built unboxed, and only then becomes its value.
        object instance = _owner->IsNullable ? Heap.New(_owner) : Allocation.New(_owner);
        Run(method, instance, arguments, flags, binder, culture);
        return _owner->IsNullable ? Allocation.Box(_owner, ref instance.GetRawData()) : instance;
    }

    /// <summary>A span cannot lie over an array of a class derived from <c>object</c>, so such an array is copied.</summary>
    public static object[] Widened(object[] arguments) => arguments is null || arguments.GetType() == typeof(object[]) ? arguments : [.. arguments];

    /// <summary>Hands back to the caller's array what a call changed in its widened copy.</summary>
    public static object Returning(object result, object[] widened, object[] arguments)
    {
        for (int i = 0; widened != arguments && i < arguments.Length; i++)
            arguments[i] = widened[i];
        return result;
    }

    public object Run(MethodBase method, object target, object[] arguments, BindingFlags flags, Binder binder, CultureInfo culture)
    {
        object[] widened = Widened(arguments);
        return Returning(Run(method, target, widened.AsSpan(), flags, binder, culture), widened, arguments);
    }

    [SkipLocalsInit]
    public object Run(MethodBase method, object target, Span<object> arguments, BindingFlags flags, Binder binder, CultureInfo culture)
    {
        RuntimeType[] parameters = Parameters;
        if (_hasSpans)
            throw new NotSupportedException(SR.NotSupported_ByRefLike);
        if (_hasThis && (target is null || TypeData.Of(target) != _owner))
            target = CheckTarget(target);
        if (arguments.Length != parameters.Length)
            throw new TargetParameterCountException(SR.Arg_ParmCnt);

        // After the addresses come cells, which hold the arguments that are references.
        int first = _hasThis ? 1 : 0, count = first + parameters.Length;
        nint* addresses = stackalloc nint[2 * count], cells = addresses + count;
        if (_hasThis)
            Place(_owner, target, addresses, cells);
        for (int i = 0; i < parameters.Length; i++)
        {
            TypeData* type = TypeData.From(parameters[i]);
            object value = arguments[i];
            if (value is null ? !type->IsReference : TypeData.Of(value) != type)
                value = Adapt(method, i, ref arguments[i], flags, binder, culture);
            Place(Referent(type), value, addresses + first + i, cells + first + i);
        }

        bool returned = false;
        try
        {
            object result = (flags & BindingFlags.DoNotWrapExceptions) != 0 ? Enter(addresses) : EnterAndWrap(addresses);
            GC.KeepAlive(target);
            returned = true;
            return result;
        }
        finally
        {
            if (_hasByRefs && (returned || (flags & BoxingDelegates.AsCompiled) != 0))
                CopyBack(arguments, addresses + first);
        }
    }

    void CopyBack(Span<object> arguments, nint* addresses)
    {
        for (int i = 0; i < Parameters.Length; i++)
            if (TypeData.From(Parameters[i])->IsByRef)
                arguments[i] = Allocation.Box(TypeData.From(Parameters[i])->Related, ref *(byte*)addresses[i]);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static void Place(TypeData* type, object value, nint* address, nint* cell)
    {
        *cell = (nint)Intrinsics.AddressOf(value);
        *address = type->IsReference ? (nint)cell : *cell + sizeof(nint);
    }

    object CheckTarget(object target)
    {
        if (target is null && !_owner->IsNullable)
            throw new TargetException(SR.RFLCT_Targ_StatMethReqTarg);
        if (target is not null && !Casts.IsAssignable(TypeData.Of(target), _owner))
            throw new TargetException(SR.Format(SR.RFLCT_Targ_ITargMismatch_WithType, TypeData.ToType(_owner), target.GetType()));
        return _owner->IsNullable ? Temporary(_owner, target) : target;
    }

    /// <summary>An object to pass for a reference, or a box that holds the variable to pass.</summary>
    object Adapt(MethodBase method, int index, ref object argument, BindingFlags flags, Binder binder, CultureInfo culture)
    {
        TypeData* declared = TypeData.From(Parameters[index]), type = Referent(declared);
        if (argument is Missing && (flags & BoxingDelegates.AsCompiled) == 0)
            argument = Default(method.GetParametersAsSpan()[index], type);
        object value = Coercion.To(declared, argument, flags, binder, culture);
        return type->IsReference || value is not null && !declared->IsByRef && !type->IsNullable ? value : Temporary(type, value);
    }

    static object Default(ParameterInfo parameter, TypeData* type)
    {
        object value = parameter.DefaultValue;
        if (value is DBNull)
            throw new ArgumentException(SR.Arg_VarMissNull, "parameters");
        return value is not null && type->IsNullable && type->Related->IsEnum ? Constants.AsEnum(TypeData.ToType(type->Related), value) : value;
    }

    /// <summary>A box that the program never sees, so its type needs a layout but no methods.</summary>
    static object Temporary(TypeData* type, object value)
    {
        if (!type->IsPointer && type->BaseSize == 0)
            throw NotKept.Part("the layout of", type);
        object box = Heap.New(type->IsPointer ? TypeData.From(typeof(nint)) : type);
        Allocation.Unbox(type, value, ref box.GetRawData());
        return box;
    }

    object EnterAndWrap(nint* addresses)
    {
        try
        {
            return Enter(addresses);
        }
        catch (Exception cause)
        {
            throw new TargetInvocationException(cause);
        }
    }

    object Enter(nint* addresses)
    {
        TypeData* type = Result;
        if (type->IsValueType && type->ElementType != CorElementType.ELEMENT_TYPE_VOID)
        {
            object box = Heap.New(type->IsNullable ? type : Allocation.Checked(type));
            _invoker(Target, addresses, ref box.GetRawData());
            return type->IsNullable ? Allocation.Box(type, ref box.GetRawData()) : box;
        }
        nint word = 0;
        _invoker(Target, addresses, ref *(byte*)&word);
        if (type->IsByRef)
            return word != 0 ? Allocation.Box(type->Related, ref *(byte*)word) : throw new NullReferenceException(SR.NullReference_InvokeNullRefReturned);
        return type->IsPointer ? Allocation.Box(type, ref *(byte*)&word) : Intrinsics.ObjectAt((void*)word);
    }
}

/// <summary>The conversions that reflection applies to a value before it passes or stores it.</summary>
static unsafe class Coercion
{
    /// <summary>Null, or an object with the layout of <paramref name="declared"/>. A pointer is a native integer.</summary>
    public static object To(TypeData* declared, object value, BindingFlags flags, Binder binder, CultureInfo culture)
    {
        if (TryConvert(declared, ref value))
            return value;
        if ((flags & BindingFlags.ExactBinding) == 0 && binder is not null and not DefaultBinder)
        {
            value = binder.ChangeType(value, TypeData.ToType(declared), culture);
            if (TryConvert(declared, ref value))
                return value;
        }
        throw new ArgumentException(SR.Format(SR.Arg_ObjObjEx, value.GetType(), TypeData.ToType(declared)));
    }

    static bool TryConvert(TypeData* declared, ref object value)
    {
        TypeData* type = Call.Referent(declared);
        if (value is null || Casts.IsAssignable(TypeData.Of(value), type))
            return true;
        if (type->IsPointer)
        {
            if (value is Pointer pointer && (type->Related == TypeData.From(typeof(void)) || TypeData.From(pointer.GetPointerType()) == type))
                value = (nint)Pointer.Unbox(pointer);
            return value is nint;
        }
        TypeData* own = TypeData.Of(value);
        if (declared->IsByRef || !own->IsPrimitiveOrEnum || !type->IsPrimitiveOrEnum)
            return false;
        if (own->ElementType == type->ElementType)
            return true;
        if (!RuntimeHelpers.CanPrimitiveWiden(own->ElementType, type->ElementType))
            return false;
        object wide = Heap.New(type);
        InvokeUtils.PrimitiveWiden(ref value.GetRawData(), ref wide.GetRawData(), own->ElementType, type->ElementType);
        value = wide;
        return true;
    }
}
