using System;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Cilica;

/// <summary>The extra entries of a delegate type's <c>Invoke</c>.</summary>
enum DelegateStub { Forward, ForwardBound, Gather }

/// <summary>Makes delegates from methods, and finds the methods of delegates.</summary>
static unsafe class DelegateBinding
{
    /// <summary>The method behind each function pointer that a delegate was made from here.</summary>
    static AddressMap s_methods;

    public static Type Checked(Type type, string name)
    {
        ArgumentNullException.ThrowIfNull(type, name);
        return type is not RuntimeType own ? throw new ArgumentException(SR.Argument_MustBeRuntimeType, name)
            : own.IsDelegate() ? type : throw new ArgumentException(SR.Arg_MustBeDelegate, name);
    }

    public static CompiledMethod InvokeOf(TypeData* type)
    {
        Uses.Delegates();
        return Array.Find(TypeMembers.Of(type).Methods, method => method.Name == "Invoke");
    }

    public static Delegate New(TypeData* type, DelegateStub stub, nint pointer, object bound)
    {
        var result = Unsafe.As<Delegate>(Allocation.New(type));
        result._target = result;
        // No compiled code can call a delegate whose type it does not know.
        result._methodPtr = BuiltTypes.Contains(type) ? 0 : Call.Of(InvokeOf(type).Routine).Extras[(int)stub];
        result._methodPtrAux = pointer;
        result._methodBase = bound;
        CallUncompiled = &InvokeUncompiled;
        return result;
    }

    /// <summary>Set once a delegate has been made here, so that <c>Invoke</c> alone does not link what it needs.</summary>
    public static delegate*<Delegate, object[], BindingFlags, object> CallUncompiled;

    /// <summary>Its type was built at run time, so there is no code for its signature.</summary>
    static object InvokeUncompiled(Delegate self, object[] arguments, BindingFlags flags)
    {
        Routine invoke = InvokeOf(TypeData.Of(self)).Routine;
        arguments ??= [];
        if (arguments.Length != invoke.ParameterCount)
            throw new TargetParameterCountException(SR.Arg_ParmCnt);
        if (self._methodBase is not BoxingDelegates.Handler handler)
        {
            var method = (MethodInfo)s_methods.Find((nuint)self._methodPtrAux);
            object[] all = method.GetParametersAsSpan().Length + (method.IsStatic ? 0 : 1) > arguments.Length ? [self.Target, .. arguments] : arguments;
            return method.Invoke(method.IsStatic ? null : all[0], flags, null, method.IsStatic ? all : all[1..], null);
        }
        for (int i = 0; i < arguments.Length; i++)
        {
            RuntimeType type = invoke.TypeAt(i);
            object value = Coercion.To(TypeData.From(type), arguments[i], 0, null, null);
            arguments[i] = value is null && type.IsValueType && !type.IsNullableOfT ? Allocation.New(TypeData.From(type)) : value;
        }
        try
        {
            return handler.Run(arguments);
        }
        catch (Exception cause) when ((flags & BindingFlags.DoNotWrapExceptions) == 0)
        {
            throw new TargetInvocationException(cause);
        }
    }

    /// <summary>Null if the signatures do not agree.</summary>
    public static Delegate Bind(Type type, CompiledMethod method, object target, bool mayBind, bool mayLeaveOpen)
    {
        Uses.Invoke();
        Routine invoke = InvokeOf(TypeData.From(type)).Routine, routine = method.Routine;
        int first = routine.IsStatic ? 0 : -1, skipped = routine.ParameterCount - first - invoke.ParameterCount;
        bool isBound = skipped == 1;
        if (routine.IsOpen || !(isBound ? mayBind : skipped == 0 && mayLeaveOpen && target is null) || !Fits(routine.TypeAt(-1), invoke.TypeAt(-1)))
            return null;
        Type ArgumentAt(int index) => index >= 0 ? routine.TypeAt(index) : routine.Owner->IsValueType ? method.DeclaringType.MakeByRefType() : method.DeclaringType;
        for (int i = 0; i < invoke.ParameterCount; i++)
            if (!Fits(invoke.TypeAt(i), ArgumentAt(first + skipped + i)))
                return null;
        Type receiver = !isBound ? null : routine.IsStatic ? routine.TypeAt(0) : method.DeclaringType;
        if (isBound && (routine.IsStatic && !TypeData.From(receiver)->IsReference || target is not null && !receiver.IsInstanceOfType(target)))
            return null;

        Call call = Call.Of(routine);
        bool hasReceiver = isBound && !routine.IsStatic && target is not null;
        nint stub = routine.IsStatic && call.Extras.Length > 0 ? call.Extras[isBound ? 1 : 0] : 0;
        nint pointer = stub != 0 ? stub
            : hasReceiver && routine.Owner->IsValueType ? call.Extras[0]
            : hasReceiver && call.Extras is [nint offset] ? *(nint*)((byte*)TypeData.Of(target) + offset)
            : call.Target;
        s_methods.Set((nuint)pointer, method);
        Delegate result = New(TypeData.From(type), isBound ? DelegateStub.ForwardBound : DelegateStub.Forward, pointer, target);
        if (stub != 0 && result._methodPtr != 0)
            result._methodPtr = stub;
        else if (hasReceiver && (nuint)pointer < Metadata.Root->DataStart && result._methodPtr != 0)
            (result._target, result._methodPtr, result._methodPtrAux, result._methodBase) = (target, pointer, 0, null);
        return result;
    }

    /// <summary>Whether a value can be passed on unchanged.</summary>
    static bool Fits(Type from, Type to)
    {
        TypeData* own = TypeData.From(from), wanted = TypeData.From(to);
        return own->IsReference && wanted->IsReference ? to.IsAssignableFrom(from) : Casts.CanUnbox(own, wanted);
    }

    public static Delegate BindByName(Type type, Type owner, object target, string name, bool ignoreCase, bool mustBind)
    {
        ArgumentNullException.ThrowIfNull(name, "method");
        BindingFlags flags = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly
            | (target is null ? BindingFlags.Static : BindingFlags.Instance) | (ignoreCase ? BindingFlags.IgnoreCase : 0);
        for (; owner is not null; owner = owner.BaseType)
            foreach (MemberInfo method in owner.GetMember(name, MemberTypes.Method, flags))
                if (Bind(type, (CompiledMethod)method, target, mayBind: target is not null, mayLeaveOpen: target is null) is { } result)
                    return result;
        return Failed(mustBind);
    }

    public static Delegate Failed(bool mustBind) => mustBind ? throw new ArgumentException(SR.Arg_DlgtTargMeth) : null;

    public static MethodInfo MethodOf(Delegate self)
    {
        Uses.DelegateMethods();
        if (self._methodPtrAux != 0 && self._methodBase is BoxingDelegates.Handler)
            return InvokeOf(TypeData.Of(self));
        var pointer = (nuint)(self._methodPtrAux != 0 ? self._methodPtrAux : self._methodPtr);
        object target = self.Target;
        if (s_methods.Find(pointer) is CompiledMethod known && (target is null || known.IsStatic || known.DeclaringType.IsInstanceOfType(target)))
            return target is null || known.IsStatic ? known : known.ImplementationOn(target.GetType());

        bool hasDictionary = pointer >= Metadata.Root->DataStart;
        Rows<DelegateTargetData> rows = Metadata.Root->DelegateTargets;
        for (int i = 0; i < rows.Count; i++)
            if (rows[i]->Index == (hasDictionary ? *(nuint*)pointer : pointer))
                return Describe(rows[i], hasDictionary ? ((TypeData***)pointer)[1] + 1 : null, target);
        throw NotKept.Because("the method of a " + self.GetType(), target is null ? "ASSEMBLY" : NotKept.Pattern(TypeData.Of(target)));
    }

    /// <summary>Shared code has its type arguments from a dictionary's leaves, or else from its receiver.</summary>
    static MethodInfo Describe(DelegateTargetData* row, TypeData** leaves, object target)
    {
        int count = row->Owner->ArgumentCount;
        var arguments = new Type[row->Arguments.Count];
        TypeData* owner = target is null ? null : TypeData.Of(target);
        while (owner != null && owner->Info != row->Owner->Info)
            owner = owner->Parent;
        for (int i = 0; i < arguments.Length; i++)
            arguments[i] = TypeData.ToType(i < count && leaves == null && owner != null ? TypeData.Argument(owner, i) : Close(*row->Arguments[i], leaves));
        TypeData** own = stackalloc TypeData*[count];
        for (int i = 0; i < count; i++)
            own[i] = TypeData.From(arguments[i]);
        var method = (CompiledMethod)MemberHandles.MethodOf(count == 0 ? row->Owner : TypeLoader.Make((nuint)row->Owner, own), row->Token);
        return arguments.Length == count ? method : method.Instantiate(arguments[count..]);
    }

    static TypeData* Close(TypeSignature form, TypeData** leaves)
    {
        if (!form.IsNode)
            return form.IsVariable ? leaves[form.VariableIndex] : form.Exact;
        TypeData** children = stackalloc TypeData*[TypeLoader.Arity(form.Head)];
        for (int i = 0; i < TypeLoader.Arity(form.Head); i++)
            children[i] = Close(form.Child(i), leaves);
        return TypeLoader.Make(form.Head, children);
    }
}

/// <summary>Delegates of any type over a function that takes and gives objects, as an interpreter needs.</summary>
public static unsafe class BoxingDelegates
{
    /// <summary>Makes <c>Invoke</c> pass <c>Missing</c> as it is, and copy <c>ref</c> arguments back even if the method throws.</summary>
    public const BindingFlags AsCompiled = (BindingFlags)0x4000_0000;

    internal sealed class Handler(Func<object[], object> run, Routine invoke)
    {
        public readonly Func<object[], object> Run = run;
        public readonly Routine Invoke = invoke;
    }

    public static Delegate Create(Type type, Func<object[], object> run)
    {
        TypeData* data = TypeData.From(type);
        return DelegateBinding.New(data, DelegateStub.Gather, (nint)data, new Handler(run, DelegateBinding.InvokeOf(data).Routine));
    }

    /// <summary>What a gathering stub calls.</summary>
    public static void Call(Delegate self, nint* addresses, byte* result)
    {
        var handler = Unsafe.As<Handler>(self._methodBase);
        Call call = Cilica.Call.Of(handler.Invoke);
        var arguments = new object[call.Parameters.Length];
        for (int i = 0; i < arguments.Length; i++)
            arguments[i] = Allocation.Box(Cilica.Call.Referent(TypeData.From(call.Parameters[i])), ref *(byte*)addresses[i]);
        try
        {
            object value = handler.Run(arguments);
            if (call.Result->ElementType != CorElementType.ELEMENT_TYPE_VOID)
                Store(call.Result, value, result);
        }
        finally
        {
            for (int i = 0; i < arguments.Length; i++)
                if (call.Parameters[i].IsByRef)
                    Store(TypeData.From(call.Parameters[i])->Related, arguments[i], (byte*)addresses[i]);
        }
    }

    static void Store(TypeData* type, object value, byte* variable) => Allocation.Unbox(type, Coercion.To(type, value, 0, null, null), ref *variable);
}

[Patch(typeof(Delegate))]
static unsafe class DelegateReflectionPatch
{
    public static Delegate CreateDelegate(Type type, MethodInfo method, bool mustBind) =>
        DelegateBinding.Bind(DelegateBinding.Checked(type, nameof(type)), Compiled(method), null, mayBind: false, mayLeaveOpen: true) ?? DelegateBinding.Failed(mustBind);

    public static Delegate CreateDelegate(Type type, object target, MethodInfo method, bool mustBind) =>
        DelegateBinding.Bind(DelegateBinding.Checked(type, nameof(type)), Compiled(method), target, mayBind: true, mayLeaveOpen: true) ?? DelegateBinding.Failed(mustBind);

    public static Delegate CreateDelegate(Type type, object target, string name, bool ignoreCase, bool mustBind)
    {
        ArgumentNullException.ThrowIfNull(target);
        return DelegateBinding.BindByName(DelegateBinding.Checked(type, nameof(type)), target.GetType(), target, name, ignoreCase, mustBind);
    }

    public static Delegate CreateDelegate(Type type, Type target, string name, bool ignoreCase, bool mustBind)
    {
        ArgumentNullException.ThrowIfNull(target);
        return DelegateBinding.BindByName(DelegateBinding.Checked(type, nameof(type)), target, null, name, ignoreCase, mustBind);
    }

    static CompiledMethod Compiled(MethodInfo method)
    {
        ArgumentNullException.ThrowIfNull(method);
        return method as CompiledMethod ?? throw new ArgumentException(SR.Argument_MustBeRuntimeMethodInfo, nameof(method));
    }

    public static MethodInfo GetMethodImpl(Delegate self) => DelegateBinding.MethodOf(self);

    public static object DynamicInvokeImpl(Delegate self, object[] arguments)
    {
        CompiledMethod invoke = DelegateBinding.InvokeOf(TypeData.Of(self));
        return self._methodPtr == 0 ? DelegateBinding.CallUncompiled(self, arguments, 0) : Call.Of(invoke.Routine).Run(invoke, self, arguments, 0, null, null);
    }
}

[Patch(typeof(MulticastDelegate))]
static class MulticastReflectionPatch
{
    public static MethodInfo GetMethodImpl(MulticastDelegate self) =>
        DelegateBinding.MethodOf(self._invocationList is object[] members ? (Delegate)members[self._invocationCount - 1] : self);
}
