//! The C maths functions behind `System.Math`, `System.MathF` and `rem`.

macro_rules! export {
    ($float:ty, $parameters:tt: $($name:ident)*) => {$( export!(@one $float, $name $parameters); )*};
    (@one $float:ty, $name:ident ($($parameter:ident),*)) => {
        #[unsafe(no_mangle)]
        extern "C" fn $name($($parameter: $float),*) -> $float {
            libm::$name($($parameter),*)
        }
    };
}

export!(f64, (x): sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh cbrt exp log log2 log10);
export!(f32, (x): sinf cosf tanf asinf acosf atanf sinhf coshf tanhf asinhf acoshf atanhf cbrtf expf logf log2f log10f);
export!(f64, (x, y): atan2 pow fmod);
export!(f32, (x, y): atan2f powf fmodf);
export!(f64, (x, y, z): fma);
export!(f32, (x, y, z): fmaf);

#[unsafe(no_mangle)]
extern "C" fn modf(x: f64, whole: &mut f64) -> f64 {
    let fraction;
    (fraction, *whole) = libm::modf(x);
    fraction
}

#[unsafe(no_mangle)]
extern "C" fn modff(x: f32, whole: &mut f32) -> f32 {
    let fraction;
    (fraction, *whole) = libm::modff(x);
    fraction
}
