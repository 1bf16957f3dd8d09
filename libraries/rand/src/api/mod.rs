//! The exported functions. Each body stands once, and takes the [`Vendor`] whose name was called.

use crate::error::Error;

type Out<T> = hip_abi::boundary::Out<T, Error>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Vendor {
    Amd,
    Nvidia,
}

/// `hiprandName curandName (parameters) |vendor| body;` exports both names. A `_` stands for a name that is missing.
macro_rules! export {
    ($($amd:tt $nvidia:tt $parameters:tt |$vendor:pat_param| $body:expr;)*) => {$(
        export!(@one $amd Amd $parameters $vendor => $body);
        export!(@one $nvidia Nvidia $parameters $vendor => $body);
    )*};
    (@one _ $($rest:tt)*) => {};
    (@one $name:ident $which:ident ($($parameters:tt)*) $vendor:pat => $body:expr) => {
        #[unsafe(no_mangle)]
        extern "C" fn $name($($parameters)*) -> u32 {
            let $vendor = $crate::api::Vendor::$which;
            hip_abi::boundary::entry::<$crate::error::Error>(|| $body)
        }
    };
}

mod generate;
mod generators;
mod tables;
