//! The exported functions.

mod copies;
mod lt;
mod settings;
mod texts;

#[allow(clippy::all)]
mod generated {
    use crate::abi::*;
    use crate::call::{Arguments, Form, enter};
    use crate::routines;
    use crate::vendor::Vendor;

    include!(concat!(env!("OUT_DIR"), "/entry_points.rs"));
    include!(concat!(env!("OUT_DIR"), "/unsupported.rs"));
}

type In<T> = hip_abi::boundary::In<T, crate::error::Error>;
type Out<T> = hip_abi::boundary::Out<T, crate::error::Error>;

/// Exports a body under several vendors' names. In `[Hip a, Cuda b] |vendor| (parameters) { body }`, `vendor` is
/// the one whose name was called.
macro_rules! export {
    ($([$($vendor:ident $name:ident),+] |$which:pat_param| $parameters:tt $body:block)+) => {
        $($(
            #[unsafe(no_mangle)]
            #[allow(clippy::useless_conversion)]
            extern "C" fn $name $parameters -> u32 {
                let $which = $crate::vendor::Vendor::$vendor;
                $crate::vendor::Vendor::$vendor.enter(|| $body)
            }
        )+)+
    };
}
use export;
