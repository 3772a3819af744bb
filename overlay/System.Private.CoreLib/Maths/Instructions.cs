// WebAssembly's scalar instructions that IL has no opcode for.

#pragma warning disable CS0626 // The importer supplies these bodies.

namespace Cilica.Maths;

static class I32
{
    [Wasm("i32.clz")] public static extern uint Clz(uint x);
    [Wasm("i32.ctz")] public static extern uint Ctz(uint x);
    [Wasm("i32.popcnt")] public static extern uint Popcnt(uint x);
    [Wasm("i32.rotl")] public static extern uint Rotl(uint x, uint count);
    [Wasm("i32.rotr")] public static extern uint Rotr(uint x, uint count);
    [Wasm("i32.reinterpret_f32")] public static extern uint Reinterpret(float x);
}

static class I64
{
    [Wasm("i64.clz")] public static extern ulong Clz(ulong x);
    [Wasm("i64.ctz")] public static extern ulong Ctz(ulong x);
    [Wasm("i64.popcnt")] public static extern ulong Popcnt(ulong x);
    [Wasm("i64.rotl")] public static extern ulong Rotl(ulong x, ulong count);
    [Wasm("i64.rotr")] public static extern ulong Rotr(ulong x, ulong count);
    [Wasm("i64.reinterpret_f64")] public static extern ulong Reinterpret(double x);
}

static class F32
{
    [Wasm("f32.abs")] public static extern float Abs(float x);
    [Wasm("f32.sqrt")] public static extern float Sqrt(float x);
    [Wasm("f32.ceil")] public static extern float Ceil(float x);
    [Wasm("f32.floor")] public static extern float Floor(float x);
    [Wasm("f32.trunc")] public static extern float Trunc(float x);
    [Wasm("f32.nearest")] public static extern float Nearest(float x);
    [Wasm("f32.min")] public static extern float Min(float x, float y);
    [Wasm("f32.max")] public static extern float Max(float x, float y);
    [Wasm("f32.copysign")] public static extern float Copysign(float x, float y);
    [Wasm("f32.reinterpret_i32")] public static extern float Reinterpret(uint x);
}

static class F64
{
    [Wasm("f64.abs")] public static extern double Abs(double x);
    [Wasm("f64.sqrt")] public static extern double Sqrt(double x);
    [Wasm("f64.ceil")] public static extern double Ceil(double x);
    [Wasm("f64.floor")] public static extern double Floor(double x);
    [Wasm("f64.trunc")] public static extern double Trunc(double x);
    [Wasm("f64.nearest")] public static extern double Nearest(double x);
    [Wasm("f64.min")] public static extern double Min(double x, double y);
    [Wasm("f64.max")] public static extern double Max(double x, double y);
    [Wasm("f64.copysign")] public static extern double Copysign(double x, double y);
    [Wasm("f64.reinterpret_i64")] public static extern double Reinterpret(ulong x);
}
