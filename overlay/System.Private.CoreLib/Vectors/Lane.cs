using System;
using System.Runtime.Intrinsics;

namespace Cilica.Simd;

/// <summary>Constants that choose an instruction. Each is false for a type that vectors do not support.</summary>
static class Lane<T>
{
    public static bool IsSByte => typeof(T) == typeof(sbyte);
    public static bool IsByte => typeof(T) == typeof(byte);
    public static bool IsShort => typeof(T) == typeof(short);
    public static bool IsUShort => typeof(T) == typeof(ushort);
    public static bool IsInt => typeof(T) == typeof(int) || typeof(T) == typeof(nint);
    public static bool IsUInt => typeof(T) == typeof(uint) || typeof(T) == typeof(nuint);
    public static bool IsLong => typeof(T) == typeof(long);
    public static bool IsULong => typeof(T) == typeof(ulong);
    public static bool IsSingle => typeof(T) == typeof(float);
    public static bool IsDouble => typeof(T) == typeof(double);

    // Integers of either sign.
    public static bool IsInt8 => IsSByte || IsByte;
    public static bool IsInt16 => IsShort || IsUShort;
    public static bool IsInt32 => IsInt || IsUInt;
    public static bool IsInt64 => IsLong || IsULong;

    public static bool IsUnsigned => IsByte || IsUShort || IsUInt || IsULong;
    public static bool IsInteger => IsInt8 || IsInt16 || IsInt32 || IsInt64;
    public static bool IsFloat => IsSingle || IsDouble;
}

static class Lane
{
    public static Exception Unsupported() => new NotSupportedException(SR.Arg_TypeNotSupported);
}
