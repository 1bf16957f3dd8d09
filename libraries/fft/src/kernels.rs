//! The kernels that VkFFT has written for one plan.
//!
//! Starting the compiler costs more than a kernel does, so they are compiled together. The runtime has the driver build
//! only those that are launched.

use std::ffi::{CStr, c_char, c_ulong, c_void};
use std::ptr::null_mut;
use std::sync::Arc;

use hip_abi::handles::Plain;
use hip_abi::{hipFunction_t, hipModuleLaunchKernel};
use library_support::{Stream, check};

use crate::bindings::{HIPFFT_INTERNAL_ERROR, HIPFFT_SETUP_FAILED, VkKernels, VkLaunch, VkTarget};
use crate::compile::Module;
use crate::error::{Error, Result, explained};
use crate::target::VARIABLE;

enum Kernel {
    Source(String),
    Loaded { function: Plain<hipFunction_t>, _module: Arc<Module> },
    Removed,
}

pub struct KernelSet {
    target: VkTarget,
    /// VkFFT knows each by its index plus one.
    kernels: Vec<Kernel>,
    stream: Stream,
    /// Of the launches in this call of VkFFT.
    outcome: Result,
}

impl KernelSet {
    pub fn new(target: VkTarget) -> Self {
        Self { target, kernels: Vec::new(), stream: Stream::default(), outcome: Ok(()) }
    }

    /// For a call of VkFFT, whose launches go to `stream`.
    pub fn lend(&mut self, stream: Stream, call: impl FnOnce(&VkKernels) -> Result) -> Result {
        (self.stream, self.outcome) = (stream, Ok(()));
        let this = std::ptr::from_mut(self).cast();
        let result = call(&VkKernels { self_: this, add: Some(add), remove: Some(remove), launch: Some(launch) });
        self.outcome.and(result)
    }

    pub fn load_all(&mut self) -> Result {
        self.load(0..self.kernels.len())
    }

    fn load(&mut self, indices: std::ops::Range<usize>) -> Result {
        let (mut sources, mut places) = (Vec::new(), Vec::new());
        for index in indices {
            let Kernel::Source(source) = &self.kernels[index] else { continue };
            let number = sources.iter().position(|known| *known == source).unwrap_or(sources.len());
            sources.extend((number == sources.len()).then_some(source));
            places.push((index, number));
        }
        if sources.is_empty() {
            return Ok(());
        }
        let text = String::from_iter(sources.iter().enumerate().map(|(number, source)| apart(number, source)));
        let module = Module::of(&text).map_err(|reason| {
            let target = self.target.name();
            let what = format!("the cache lacks this FFT's kernels for {VARIABLE}={target}, and compiling them needs");
            explained(HIPFFT_SETUP_FAILED, format_args!("{what} hipspv-cc and clang: {reason}"))
        })?;
        for (index, number) in places {
            let function = module.function(&name(number)).or(Err(Error(HIPFFT_INTERNAL_ERROR)))?;
            self.kernels[index] = Kernel::Loaded { function: Plain(function), _module: module.clone() };
        }
        Ok(())
    }

    /// # Safety
    /// The arguments are the kernel's.
    unsafe fn launch(&mut self, index: usize, launch: &VkLaunch) -> Result {
        // While it plans, VkFFT runs transforms of its own for the tables of Rader's and Bluestein's algorithms.
        self.load(index..index + 1)?;
        let Kernel::Loaded { function, .. } = self.kernels[index] else { return Err(Error(HIPFFT_INTERNAL_ERROR)) };
        let VkLaunch { grid: [x, y, z], block: [width, height, depth], shared_bytes, arguments } = *launch;
        let stream = self.stream.raw();
        // SAFETY: the caller vouches for the arguments.
        Ok(check(unsafe {
            hipModuleLaunchKernel(*function, x, y, z, width, height, depth, shared_bytes, stream, arguments, null_mut())
        })?)
    }
}

fn name(number: usize) -> String {
    format!("fft_pass_{number}")
}

/// All of VkFFT's sources use the same names.
fn apart(number: usize, source: &str) -> String {
    let source = source.replace("VkFFT_main_R2C", "VkFFT_main").replace("VkFFT_main", &name(number));
    format!("namespace pass_{number} {{\n{source}\n}}\n")
}

// The shim calls these three only within `lend`, with the set that is lent and the numbers that `add` gave.

unsafe extern "C" fn add(set: *mut c_void, source: *const c_char) -> c_ulong {
    // SAFETY: see above. The source is a C string.
    let (set, source) = unsafe { (&mut *set.cast::<KernelSet>(), CStr::from_ptr(source)) };
    set.kernels.push(Kernel::Source(source.to_string_lossy().into()));
    set.kernels.len() as c_ulong
}

unsafe extern "C" fn remove(set: *mut c_void, kernel: c_ulong) {
    // SAFETY: see above.
    let set = unsafe { &mut *set.cast::<KernelSet>() };
    set.kernels[kernel as usize - 1] = Kernel::Removed;
}

unsafe extern "C" fn launch(set: *mut c_void, kernel: c_ulong, launch: *const VkLaunch) {
    // SAFETY: see above. VkFFT passes the arguments of the kernel that it wrote.
    unsafe {
        let set = &mut *set.cast::<KernelSet>();
        set.outcome = set.outcome.and_then(|()| set.launch(kernel as usize - 1, &*launch));
    }
}
