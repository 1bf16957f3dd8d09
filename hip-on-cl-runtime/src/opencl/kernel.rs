//! A built kernel, and its arguments.

use std::ffi::c_void;
use std::ptr::{null, null_mut};

use cl3::ext::*;
use kernel_fit::{Code, NdRange};
use opencl_devices::MemoryRoute;

use super::{Context, Marker, Object, Queue, check, program};
use crate::error::{Error, Result};

pub struct Kernel {
    pub from_cache: bool,
    context: &'static Context,
    object: Object,
    /// What each parameter was last set to, since most launches repeat most arguments.
    current: Vec<Option<Setting>>,
    /// The context's generation when its storages were last declared.
    declared: u64,
}

/// The call by which the driver takes a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Null,
    Usm,
    Svm,
    DeviceAddress,
    /// None: the kernel must be built to take a number.
    Integer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    Value(u64),
    Local(usize),
    /// A driver may remember an allocation by more than its address, so it counts only within a generation.
    Pointer(usize, u64),
}

impl Kernel {
    /// The error is the driver's log.
    pub fn build(
        context: &'static Context,
        code: &Code,
        options: &str,
        name: &str,
    ) -> std::result::Result<Self, String> {
        let build = || Self::adopt(context, program::build(context, code, options, name)?, false);
        Self::load(context, code, options, name).map_or_else(build, Ok)
    }

    /// From the disk cache alone.
    pub fn load(context: &'static Context, code: &Code, options: &str, name: &str) -> Option<Self> {
        Self::adopt(context, program::load(context, code, options, name)?, true).ok()
    }

    fn adopt(context: &'static Context, object: Object, from_cache: bool) -> std::result::Result<Self, String> {
        let parameters = cl3::kernel::get_kernel_info(object.raw, CL_KERNEL_NUM_ARGS).map_err(program::explain)?;
        Ok(Self { context, object, from_cache, current: vec![None; u32::from(parameters) as usize], declared: 0 })
    }

    pub fn parameter_count(&self) -> usize {
        self.current.len()
    }

    pub fn set_value(&mut self, index: usize, bytes: &[u8]) -> Result<()> {
        let number = || Setting::Value(bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)));
        self.set(index, (bytes.len() <= 8).then(number), |kernel, index| {
            checked!(clSetKernelArg(kernel, index, bytes.len(), bytes.as_ptr().cast()))
        })
    }

    pub fn set_local(&mut self, index: usize, bytes: usize) -> Result<()> {
        // OpenCL refuses a size of zero.
        self.set(index, Some(Setting::Local(bytes)), |kernel, index| {
            checked!(clSetKernelArg(kernel, index, bytes.max(1), null()))
        })
    }

    pub(super) fn set_buffer(&mut self, index: usize, buffer: cl_mem) -> Result<()> {
        self.set(index, None, |kernel, index| checked!(clSetKernelArg(kernel, index, 8, (&raw const buffer).cast())))
    }

    pub fn set_pointer(&mut self, index: usize, address: usize, passing: Passing) -> Result<()> {
        let (extensions, pointer) = (self.context.extensions, address as *const c_void);
        let setting = Setting::Pointer(address, self.context.generation());
        self.set(index, Some(setting), |kernel, index| match passing {
            Passing::Null | Passing::Integer => checked!(clSetKernelArg(kernel, index, 8, (&raw const address).cast())),
            Passing::Svm => checked!(clSetKernelArgSVMPointer(kernel, index, pointer)),
            Passing::Usm => {
                let set = extensions.set_usm_argument.ok_or(Error::NotSupported)?;
                // SAFETY: the kernel is live, and the driver only looks the pointer up.
                check("clSetKernelArgMemPointerINTEL", unsafe { set(kernel, index, pointer) })
            }
            Passing::DeviceAddress => {
                let set = extensions.set_address_argument.ok_or(Error::NotSupported)?;
                // SAFETY: as above.
                check("clSetKernelArgDevicePointerEXT", unsafe { set(kernel, index, address as u64) })
            }
        })
    }

    fn set(
        &mut self,
        index: usize,
        setting: Option<Setting>,
        call: impl FnOnce(cl_kernel, cl_uint) -> Result<()>,
    ) -> Result<()> {
        let current = self.current.get_mut(index).ok_or(Error::InvalidImage)?;
        if setting.is_none() || *current != setting {
            *current = None;
            call(self.object.raw, index as cl_uint)?;
            *current = setting;
        }
        Ok(())
    }

    /// Lets the kernel reach all of the device's memory. This costs a call only when the storages have changed.
    pub fn declare_storages(&mut self) -> Result<()> {
        let (context, generation) = (self.context, self.context.generation());
        if !context.info.memory.needs_declarations || self.declared == generation {
            return Ok(());
        }
        if context.info.memory.route == MemoryRoute::Usm {
            self.declare(CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL, &[CL_TRUE])?;
            self.declare(CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL, &[CL_TRUE])?;
            self.declare(CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL, &[CL_TRUE])?;
        }
        context.with_storages(Passing::Svm, |all| self.declare(CL_KERNEL_EXEC_INFO_SVM_PTRS, all))?;
        context.with_storages(Passing::DeviceAddress, |all| self.declare(CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT, all))?;
        self.declared = generation;
        Ok(())
    }

    fn declare<T>(&self, what: cl_kernel_exec_info, values: &[T]) -> Result<()> {
        checked!(clSetKernelExecInfo(self.object.raw, what, size_of_val(values), values.as_ptr().cast()))
    }

    pub fn enqueue(&self, queue: &Queue, range: NdRange) -> Result<()> {
        self.enqueue_with_event(queue, range, null_mut())
    }

    /// Gives a marker whose times are the kernel's.
    pub fn enqueue_marked(&self, queue: &Queue, range: NdRange) -> Result<Marker> {
        let mut event = null_mut();
        self.enqueue_with_event(queue, range, &raw mut event).map(|()| Marker::adopt(event))
    }

    fn enqueue_with_event(&self, queue: &Queue, range: NdRange, event: *mut cl_event) -> Result<()> {
        let (global, local) = (range.global.as_ptr(), range.local.as_ptr());
        // Drivers take longer over each dimension, be it ever so small.
        let axes = range.global.iter().rposition(|&size| size > 1).unwrap_or(0) as cl_uint + 1;
        checked!(clEnqueueNDRangeKernel(queue.raw(), self.object.raw, axes, null(), global, local, 0, null(), event))
    }
}
