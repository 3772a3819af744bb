using System;
using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Cilica;

/// <summary>What <c>Activator</c> and <c>InvokeMember</c> ask of a type.</summary>
[Patch(typeof(RuntimeType))]
static unsafe class ActivationPatch
{
    const BindingFlags Visibility = BindingFlags.Public | BindingFlags.NonPublic;

    public static object CreateInstanceDefaultCtor(RuntimeType self, bool publicOnly, bool wrapExceptions)
    {
        TypeData* type = TypeData.From(self);
        if (type->IsNullable && !type->IsOpen)
            return null;
        if (type->IsPrimitiveOrEnum)
            return self.GetUninitializedObject();
        TypeMembers members = TypeMembers.Of(type);
        if (members.StartsAsZero)
            return Heap.New(type);
        if (members.Default is null)
        {
            Uses.Construct();
            if (type->IsOpen)
                throw new ArgumentException(SR.Format(SR.Acc_CreateGenericEx, self));
            if (!self.IsAbstract)
                members.Default = Array.Find(members.Constructors, own => !own.Routine.IsStatic && own.Routine.ParameterCount == 0);
            if (members.Default is null && type->IsValueType)
            {
                object zero = self.GetUninitializedObject();
                members.StartsAsZero = true;
                return zero;
            }
        }
        if (members.Default is null || publicOnly && !members.Default.IsPublic)
        {
            if (members.Default is not null)
                throw new MissingMethodException(SR.Format(SR.Arg_NoDefCTor, self));
            Exceptions.ThrowNoDefaultConstructor(type);
        }
        return members.Default.Create([], wrapExceptions ? 0 : BindingFlags.DoNotWrapExceptions, null, null);
    }

    public static object CreateInstanceImpl(RuntimeType self, BindingFlags flags, Binder binder, object[] arguments, CultureInfo culture)
    {
        arguments ??= [];
        if (arguments.Length == 0 && self.IsValueType || self.ContainsGenericParameters)
            return self.CreateInstanceDefaultCtor((flags & BindingFlags.NonPublic) == 0, (flags & BindingFlags.DoNotWrapExceptions) == 0);
        // It may make an array.
        Uses.Arrays();
        MethodBase[] candidates = self.GetConstructorCandidates(null, flags, CallingConventions.Any, TypesOf(arguments), false).ToArray();
        binder ??= Type.DefaultBinder;
        MethodBase constructor = null;
        object order = null;
        try
        {
            if (candidates.Length > 0)
                constructor = binder.BindToMethod(flags, [.. candidates], ref arguments, null, culture, null, out order);
        }
        catch (MissingMethodException)
        {
            // The message below names the type.
        }
        if (constructor is { IsStatic: true })
            return self.CreateInstanceDefaultCtor(publicOnly: false, (flags & BindingFlags.DoNotWrapExceptions) == 0);
        object instance = ((ConstructorInfo)constructor ?? throw new MissingMethodException(SR.Format(SR.MissingConstructor_Name, self.FullName)))
            .Invoke(flags, binder, arguments, culture);
        if (order != null)
            binder.ReorderArgumentArray(ref arguments, order);
        return instance;
    }

    static Type[] TypesOf(object[] arguments) => Array.ConvertAll(arguments, argument => argument?.GetType());

    public static object GetUninitializedObject(RuntimeType self)
    {
        Uses.Construct();
        TypeData* type = TypeData.From(self);
        if (type->Info == null || type->IsParameter || self == typeof(string) || self == typeof(void))
            throw new ArgumentException(SR.NotSupported_Type);
        if (self.IsAbstract || type->IsOpen)
            throw new MemberAccessException(SR.Format(type->IsOpen ? SR.Acc_CreateGenericEx : SR.Acc_CreateAbstEx, self));
        if (type->IsByRefLike)
            throw new NotSupportedException(SR.NotSupported_ByRefLike);
        return Allocation.New(type->IsNullable ? type->Related : type);
    }

    public static object InvokeMember(
        RuntimeType self, string name, BindingFlags flags, Binder binder, object target, object[] arguments,
        ParameterModifier[] modifiers, CultureInfo culture, string[] names)
    {
        bool Has(BindingFlags flag) => (flags & flag) != 0;
        if (!Has(Visibility | BindingFlags.Instance | BindingFlags.Static))
            flags |= BindingFlags.Instance | BindingFlags.Public | (Has(BindingFlags.CreateInstance) ? 0 : BindingFlags.Static);
        if (Has(BindingFlags.CreateInstance))
            return Activator.CreateInstance(self, flags, binder, arguments, culture);
        ArgumentNullException.ThrowIfNull(name);
        name = name.Length == 0 ? self.GetDefaultMemberName() ?? "ToString" : name;
        arguments ??= [];
        binder ??= Type.DefaultBinder;

        if (Has(BindingFlags.GetField | BindingFlags.SetField) && self.GetField(name, flags) is { } field)
        {
            bool isRead = Has(BindingFlags.GetField);
            int[] indices = Array.ConvertAll(arguments[..(isRead ? ^0 : ^1)], index => (int)index);
            if (isRead)
                return indices.Length == 0 ? field.GetValue(target) : ((Array)field.GetValue(target)).GetValue(indices);
            if (indices.Length == 0)
                field.SetValue(target, arguments[^1], flags, binder, culture);
            else
                ((Array)field.GetValue(target)).SetValue(arguments[^1], indices);
            return null;
        }
        if (!Has(BindingFlags.InvokeMethod | BindingFlags.GetProperty | BindingFlags.SetProperty))
            throw Has(BindingFlags.GetField | BindingFlags.SetField) ? new MissingFieldException(self.FullName, name) : new ArgumentException(SR.Arg_NoAccessSpec, "bindingFlags");

        Type[] types = TypesOf(arguments);
        MethodBase[] candidates = Has(BindingFlags.InvokeMethod) ? [.. self.GetMethodCandidates(name, -1, flags, CallingConventions.Any, types, false).ToArray()] : [];
        if (candidates.Length == 0 && Has(BindingFlags.GetProperty | BindingFlags.SetProperty))
            candidates = Array.FindAll(
                Array.ConvertAll(self.GetPropertyCandidates(name, flags, null, false).ToArray(), own => (MethodBase)(Has(BindingFlags.SetProperty) ? own.SetMethod : own.GetMethod)),
                accessor => accessor is not null && new MemberFilter(self, null, flags, allowsPrefix: false).Accepts(accessor, types));
        if (candidates.Length == 0)
            throw new MissingMethodException(self.FullName, name);
        MethodBase method = binder.BindToMethod(flags, candidates, ref arguments, modifiers, culture, names, out object order);
        object result = method.Invoke(target, flags, binder, arguments, culture);
        if (order != null)
            binder.ReorderArgumentArray(ref arguments, order);
        return result;
    }
}

[Patch(typeof(RuntimeHelpers))]
static unsafe class ClassConstructorPatch
{
    // All code is compiled, and every module's initialiser has run before the entry point.
    public static void PrepareMethod(RuntimeMethodHandle method, RuntimeTypeHandle[] arguments) { }
    public static void RunModuleConstructor(ModuleHandle module) { }

    public static void RunClassConstructor(RuntimeTypeHandle handle)
    {
        Uses.Initializers();
        RuntimeType type = handle.m_type ?? throw new ArgumentException(SR.InvalidOperation_HandleIsNotInitialized, "type");
        if (!type.ContainsGenericParameters && Array.Find(TypeMembers.Of(type).Constructors, own => own.Routine.IsStatic) is { } initializer)
            ((delegate*<void>)Call.Of(initializer.Routine).Target)();
    }
}

[Patch(typeof(MethodInvoker), Whole = true)]
static unsafe class MethodInvokerPatch
{
    public static MethodInvoker Create(MethodBase method)
    {
        ArgumentNullException.ThrowIfNull(method);
        return method is CompiledMethod or CompiledConstructor ? new MethodInvoker(method, null)
            : throw new ArgumentException(SR.Argument_MustBeRuntimeMethod, nameof(method));
    }

    [Named(".ctor")]
    public static void Construct(MethodInvoker self, MethodBase method, RuntimeType[] types) => Unsafe.AsRef(in self._method) = method;

    public static object Invoke(MethodInvoker self, object target) => Invoke(self, target, []);
    public static object Invoke(MethodInvoker self, object target, object a) => Invoke(self, target, [a]);
    public static object Invoke(MethodInvoker self, object target, object a, object b) => Invoke(self, target, [a, b]);
    public static object Invoke(MethodInvoker self, object target, object a, object b, object c) => Invoke(self, target, [a, b, c]);
    public static object Invoke(MethodInvoker self, object target, object a, object b, object c, object d) => Invoke(self, target, [a, b, c, d]);

    public static object Invoke(MethodInvoker self, object target, Span<object> arguments)
    {
        Uses.Invoke();
        Routine routine = self._method is CompiledMethod method ? method.Routine : ((CompiledConstructor)self._method).Routine;
        return Call.Of(routine).Run(self._method, target, arguments, BindingFlags.DoNotWrapExceptions, null, null);
    }
}

/// <summary>The constructor is held by a delegate, since the field that CoreLib has for it is of a class of its own.</summary>
[Patch(typeof(ConstructorInvoker), Whole = true)]
static class ConstructorInvokerPatch
{
    public static ConstructorInvoker Create(ConstructorInfo constructor)
    {
        ArgumentNullException.ThrowIfNull(constructor);
        var own = constructor as CompiledConstructor ?? throw new ArgumentException(SR.Argument_MustBeRuntimeConstructorInfo, nameof(constructor));
        return new ConstructorInvoker(null) { _invokeFunc_ObjSpanArgs = (_, arguments) => own.Create(arguments, BindingFlags.DoNotWrapExceptions, null, null) };
    }

    [Named(".ctor")]
    public static void Construct(ConstructorInvoker self, RuntimeConstructorInfo constructor) { }

    public static object Invoke(ConstructorInvoker self) => Invoke(self, []);
    public static object Invoke(ConstructorInvoker self, object a) => Invoke(self, [a]);
    public static object Invoke(ConstructorInvoker self, object a, object b) => Invoke(self, [a, b]);
    public static object Invoke(ConstructorInvoker self, object a, object b, object c) => Invoke(self, [a, b, c]);
    public static object Invoke(ConstructorInvoker self, object a, object b, object c, object d) => Invoke(self, [a, b, c, d]);
    public static object Invoke(ConstructorInvoker self, Span<object> arguments) => self._invokeFunc_ObjSpanArgs(null, arguments);
}
