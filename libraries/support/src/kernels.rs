//! A code object that a library carries. It is loaded at its first launch, and the runtime builds only what is launched.

use std::ffi::CString;
use std::ptr::null_mut;
use std::sync::OnceLock;

use hip_abi::handles::Plain;
use hip_abi::*;
use parking_lot::RwLock;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{HipError, Result, Stream, check};

/// The [`Kernels`] of `kernels/NAME.hip`, for a `static`.
#[macro_export]
macro_rules! kernels {
    ($name:literal) => {
        $crate::Kernels::new(include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".co")))
    };
}

pub struct Kernels {
    code: &'static [u8],
    /// One serves every device, and outlives a reset.
    module: OnceLock<Plain<hipModule_t>>,
    functions: RwLock<FxHashMap<String, Plain<hipFunction_t>>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared_bytes: u32,
}

impl Shape {
    /// A thread for each of `items`, in at most `most_blocks`: the kernel strides over the rest.
    pub fn linear(items: u64, threads: u32, most_blocks: u32) -> Self {
        let blocks = items.div_ceil(threads.into()).clamp(1, most_blocks.into()) as u32;
        Self { grid: [blocks, 1, 1], block: [threads, 1, 1], shared_bytes: 0 }
    }
}

impl Kernels {
    pub const fn new(code: &'static [u8]) -> Self {
        Self { code, module: OnceLock::new(), functions: RwLock::new(FxHashMap::with_hasher(FxBuildHasher)) }
    }

    /// # Safety
    /// The kernel is `extern "C"`, and takes one argument of the type `A`. All that it accesses through that stays valid
    /// until it has run.
    pub unsafe fn launch<A>(&self, name: &str, shape: Shape, stream: Stream, arguments: &A) -> Result {
        let (function, mut list) = (self.function(name)?, [std::ptr::from_ref(arguments).cast_mut().cast()]);
        let Shape { grid: [x, y, z], block: [width, height, depth], shared_bytes } = shape;
        let (stream, list) = (stream.raw(), list.as_mut_ptr());
        // SAFETY: the caller vouches for the argument, which is only read.
        check(unsafe {
            hipModuleLaunchKernel(function, x, y, z, width, height, depth, shared_bytes, stream, list, null_mut())
        })
    }

    fn function(&self, name: &str) -> Result<hipFunction_t> {
        if let Some(function) = self.functions.read().get(name) {
            return Ok(function.0);
        }
        let mut functions = self.functions.write();
        let (mut module, mut function) = (self.module.get().map_or(null_mut(), |it| it.0), null_mut());
        let text = CString::new(name).or(Err(HipError(hipErrorNotFound)))?;
        // SAFETY: the code is a whole code object, and the name a C string.
        unsafe {
            if module.is_null() {
                check(hipModuleLoadData(&raw mut module, self.code.as_ptr().cast()))?;
                self.module.get_or_init(|| Plain(module));
            }
            check(hipModuleGetFunction(&raw mut function, module, text.as_ptr()))?;
        }
        functions.insert(name.into(), Plain(function));
        Ok(function)
    }
}
