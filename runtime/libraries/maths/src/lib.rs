//! The elementary functions that desktop .NET rounds correctly for nearly every argument.
//!
//! The `libm` crate's are within one unit in the last place, which changes what a program prints for up to a tenth of
//! its arguments. It still supplies the functions that the desktop does not round correctly either.

macro_rules! export {
    ($float:ty, $parameters:tt: $($name:ident = $function:ident)*) => {$( export!(@one $float, $name $function $parameters); )*};
    (@one $float:ty, $name:ident $function:ident ($($parameter:ident),*)) => {
        #[unsafe(export_name = concat!("cilica_maths_", stringify!($name)))]
        extern "C" fn $name($($parameter: $float),*) -> $float {
            pxfm::$function($($parameter),*)
        }
    };
}

export!(f64, (x): sin = f_sin cos = f_cos tan = f_tan asin = f_asin acos = f_acos atan = f_atan);
export!(f64, (x): exp = f_exp log = f_log log2 = f_log2);
export!(f64, (x, y): atan2 = f_atan2 pow = f_pow);
export!(f32, (x): sinf = f_sinf cosf = f_cosf expf = f_expf logf = f_logf log2f = f_log2f);
export!(f32, (x, y): powf = f_powf);
