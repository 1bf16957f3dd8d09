//! The variants that programs call under `-fgpu-default-stream=per-thread`.

use hip_abi::*;

use crate::thread;

macro_rules! variants {
    ($($variant:ident => $original:ident($($argument:ident: $type:ty),* $(,)?);)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $variant($($argument: $type),*) -> hipError_t {
            let outer = thread::PER_THREAD_DEFAULT.replace(true);
            // SAFETY: the original asks of its arguments what the variant does.
            let status = unsafe { hip_abi::$original($($argument),*) };
            thread::PER_THREAD_DEFAULT.set(outer);
            status
        }
    )*};
}

hip_abi::per_thread_variants!(variants);
