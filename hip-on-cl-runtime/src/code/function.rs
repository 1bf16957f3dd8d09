//! A kernel of a module.

use std::ffi::CString;
use std::sync::{Arc, OnceLock};

use formats::bundle;
use formats::bundle::Parameter;
use parking_lot::Mutex;

use super::variants::Variants;
use super::{Module, polling};
use crate::device::Device;
use crate::stack;

/// A program's thread may have little stack, and an inline launch would put all its threads' arrays there.
const INLINE_PRIVATE_BYTES: u32 = 64;

pub struct Function {
    pub module: Arc<Module>,
    pub name: CString,
    /// The same, for layers that know no functions.
    pub(super) symbol: Arc<str>,
    /// What the program knows it by, once it has asked.
    pub handle: OnceLock<usize>,
    /// The host's address for it, unless it came from a loaded module.
    pub stub: OnceLock<usize>,
    pub hints: Mutex<Hints>,
    index: usize,
    /// Those of its parameters that stand for memory, in their order.
    pub(super) memory_parameters: Box<[Parameter]>,
    inline_length: OnceLock<Option<u64>>,
    may_poll: OnceLock<bool>,
    /// By ordinal. A build holds the lock, so nobody who holds one on memory may take it.
    variants: Box<[Mutex<Variants>]>,
}

/// What a program can set and read back. As on AMD's GPUs, a launch needs no permission to use all shared memory.
#[derive(Default)]
pub struct Hints {
    pub max_dynamic_shared: Option<usize>,
    pub shared_carveout: i32,
}

impl Function {
    pub(super) fn new(module: Arc<Module>, index: usize) -> Arc<Self> {
        let (devices, private_bytes) =
            (Device::all().unwrap_or_default(), module.bundle().kernels[index].private_bytes);
        for device in devices.iter().filter(|it| it.info.runs_in_caller && private_bytes > INLINE_PRIVATE_BYTES) {
            stack::expect(private_bytes as usize * device.info.limits.threads_per_block as usize);
        }
        let is_memory = |it: &Parameter| !matches!(it, Parameter::Value { .. } | Parameter::DynamicShared);
        Arc::new(Self {
            name: CString::new(module.bundle().kernels[index].name).unwrap_or_default(),
            symbol: module.bundle().kernels[index].name.into(),
            memory_parameters: module.bundle().kernels[index].parameters.iter().copied().filter(is_memory).collect(),
            module,
            handle: OnceLock::new(),
            stub: OnceLock::new(),
            hints: Mutex::default(),
            index,
            inline_length: OnceLock::new(),
            may_poll: OnceLock::new(),
            variants: devices.iter().map(|_| Mutex::default()).collect(),
        })
    }

    pub fn kernel(&self) -> &bundle::Kernel<'_> {
        &self.module.bundle().kernels[self.index]
    }

    pub(super) fn variants(&self, device: &Device) -> &Mutex<Variants> {
        &self.variants[device.ordinal]
    }

    /// A thread's instructions, if they are few and a launch leaves nothing for a later wait to collect.
    pub(super) fn inline_length(&self) -> Option<u64> {
        *self.inline_length.get_or_init(|| {
            let is_plain =
                |it: &Parameter| !matches!(it, Parameter::Report | Parameter::ArgumentBlock | Parameter::LaunchQueue);
            let kernel = self.kernel();
            let is_small = kernel.private_bytes <= INLINE_PRIVATE_BYTES;
            (is_small && kernel.parameters.iter().all(is_plain)).then(|| kernel_fit::straight_length(kernel))?
        })
    }

    pub fn may_launch(&self) -> bool {
        self.memory_parameters.contains(&Parameter::LaunchQueue)
    }

    pub fn may_poll(&self) -> bool {
        *self.may_poll.get_or_init(|| polling::may_poll(self.kernel()))
    }

    pub fn max_threads(&self, device: &Device) -> u32 {
        self.kernel().max_threads.unwrap_or(u32::MAX).min(device.info.limits.threads_per_block)
    }

    /// `None` if its static shared memory alone is too much.
    pub fn max_dynamic_shared(&self, device: &Device) -> Option<usize> {
        device.info.target.shared.promised.checked_sub(self.kernel().static_shared).map(|room| room as usize)
    }
}
