//! The entry points. Most exist under both vendors' names, and differ only in the type of a handle.

/// Exports each function with both prefixes. In it, `Handle` is that vendor's. The body gives a `Result`.
macro_rules! both_vendors {
    ($(fn $name:ident $parameters:tt $body:block)*) => {$(
        both_vendors!(@one "hipfft", crate::api::handles::HipHandle, $name $parameters $body);
        both_vendors!(@one "cufft", crate::api::handles::CudaHandle, $name $parameters $body);
    )*};
    (@one $prefix:literal, $handle:ty, $name:ident $parameters:tt $body:block) => {
        const _: () = {
            #[allow(dead_code)]
            type Handle = $handle;

            #[unsafe(export_name = concat!($prefix, stringify!($name)))]
            extern "C" fn exported $parameters -> crate::bindings::hipfftResult {
                hip_abi::boundary::entry(|| -> crate::error::Result { $body })
            }
        };
    };
}

mod execution;
mod handles;
mod planning;
mod version;
