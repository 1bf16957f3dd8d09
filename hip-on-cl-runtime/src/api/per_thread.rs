//! The variants that programs call under `-fgpu-default-stream=per-thread`.

use hip_abi::*;

use crate::thread;

/// While this lives, the null stream stands for the thread's own.
pub struct PerThreadDefault {
    outer: bool,
}

impl PerThreadDefault {
    pub fn enter() -> Self {
        Self { outer: thread::PER_THREAD_DEFAULT.replace(true) }
    }
}

impl Drop for PerThreadDefault {
    fn drop(&mut self) {
        thread::PER_THREAD_DEFAULT.set(self.outer);
    }
}

macro_rules! variants {
    ($($variant:ident => $original:ident($($argument:ident: $type:ty),* $(,)?);)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $variant($($argument: $type),*) -> hipError_t {
            let _scope = PerThreadDefault::enter();
            // SAFETY: the original asks of its arguments what the variant does.
            unsafe { hip_abi::$original($($argument),*) }
        }
    )*};
}

hip_abi::per_thread_variants!(variants);
