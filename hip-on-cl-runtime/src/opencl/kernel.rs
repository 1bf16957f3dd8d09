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
    /// The context's generation when its storages were last declared, and those that were on loan.
    declared: (u64, Vec<usize>),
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

    pub fn is_cached(context: &Context, code: &Code, options: &str) -> bool {
        program::is_cached(context, code, options)
    }

    fn adopt(context: &'static Context, object: Object, from_cache: bool) -> std::result::Result<Self, String> {
        let parameters = cl3::kernel::get_kernel_info(object.raw(), CL_KERNEL_NUM_ARGS).map_err(program::explain)?;
        let current = vec![None; u32::from(parameters) as usize];
        Ok(Self { context, object, from_cache, current, declared: Default::default() })
    }

    /// The most work-items in a group. It may be below the device's limit for a kernel that does not fix their number.
    pub fn largest_work_group(&self) -> usize {
        let device = self.context.info.handle.id();
        let size = cl3::kernel::get_kernel_work_group_info(self.object.raw(), device, CL_KERNEL_WORK_GROUP_SIZE);
        size.map_or(usize::MAX, usize::from)
    }

    /// For each work-item, with the registers that are spilled.
    pub fn private_bytes(&self) -> u64 {
        let device = self.context.info.handle.id();
        cl3::kernel::get_kernel_work_group_info(self.object.raw(), device, CL_KERNEL_PRIVATE_MEM_SIZE)
            .map_or(0, u64::from)
    }

    pub fn parameter_count(&self) -> usize {
        self.current.len()
    }

    pub fn set_value(&mut self, index: usize, bytes: &[u8]) -> Result<()> {
        let number = || Setting::Value(bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)));
        self.set(index, (bytes.len() <= 8).then(number), |kernel, index| set_bytes(kernel, index, bytes))
    }

    pub fn set_local(&mut self, index: usize, bytes: usize) -> Result<()> {
        // OpenCL refuses a size of zero.
        let size = bytes.max(1);
        // SAFETY: local memory has a size and no value.
        self.set(index, Some(Setting::Local(bytes)), |kernel, index| unsafe {
            checked!(clSetKernelArg(kernel.raw(), index, size, null()))
        })
    }

    pub(super) fn set_buffer(&mut self, index: usize, buffer: &Object) -> Result<()> {
        self.set(index, None, |kernel, index| set_bytes(kernel, index, &(buffer.raw() as usize).to_ne_bytes()))
    }

    pub fn set_pointer(&mut self, index: usize, address: usize, passing: Passing) -> Result<()> {
        let (extensions, pointer) = (self.context.extensions, address as *const c_void);
        let setting = Setting::Pointer(address, self.context.generation());
        self.set(index, Some(setting), |kernel, index| match passing {
            Passing::Null | Passing::Integer => set_bytes(kernel, index, &address.to_ne_bytes()),
            // SAFETY: the driver only looks the pointer up.
            Passing::Svm => unsafe { checked!(clSetKernelArgSVMPointer(kernel.raw(), index, pointer)) },
            Passing::Usm => {
                let set = extensions.set_usm_argument.ok_or(Error::NotSupported)?;
                // SAFETY: as above.
                check("clSetKernelArgMemPointerINTEL", unsafe { set(kernel.raw(), index, pointer) })
            }
            Passing::DeviceAddress => {
                let set = extensions.set_address_argument.ok_or(Error::NotSupported)?;
                // SAFETY: as above.
                check("clSetKernelArgDevicePointerEXT", unsafe { set(kernel.raw(), index, address as u64) })
            }
        })
    }

    fn set(
        &mut self,
        index: usize,
        setting: Option<Setting>,
        call: impl FnOnce(&Object, cl_uint) -> Result<()>,
    ) -> Result<()> {
        let current = self.current.get_mut(index).ok_or(Error::InvalidImage)?;
        if setting.is_none() || *current != setting {
            *current = None;
            call(&self.object, index as cl_uint)?;
            *current = setting;
        }
        Ok(())
    }

    /// Lets the kernel reach all of the device's memory, and the storages at the addresses `lent`. No other that is handed
    /// over may be named: rusticl would take it from the host. This costs a call only when they have changed.
    pub fn declare_storages(&mut self, lent: &[usize]) -> Result<()> {
        let (context, generation) = (self.context, self.context.generation());
        if !context.info.memory.needs_declarations || (self.declared.0, &self.declared.1[..]) == (generation, lent) {
            return Ok(());
        }
        if context.info.memory.route == MemoryRoute::Usm {
            self.declare(CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL, &[CL_TRUE])?;
            self.declare(CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL, &[CL_TRUE])?;
        }
        context.with_storages(Passing::Svm, lent, |all| self.declare(CL_KERNEL_EXEC_INFO_SVM_PTRS, all))?;
        context
            .with_storages(Passing::DeviceAddress, &[], |all| self.declare(CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT, all))?;
        self.declared = (generation, lent.to_vec());
        Ok(())
    }

    fn declare<T>(&self, what: cl_kernel_exec_info, values: &[T]) -> Result<()> {
        // SAFETY: the driver copies `values`, whose size it is told.
        unsafe { checked!(clSetKernelExecInfo(self.object.raw(), what, size_of_val(values), values.as_ptr().cast())) }
    }

    pub fn enqueue(&self, queue: &Queue, range: NdRange) -> Result<()> {
        self.nd_range(queue, range, None)
    }

    /// Gives a marker whose times are the kernel's.
    pub fn enqueue_marked(&self, queue: &Queue, range: NdRange) -> Result<Marker> {
        if queue.is_timed_by_host() {
            let before = queue.marker()?;
            self.enqueue(queue, range)?;
            return Ok(queue.marker()?.started_at(&before));
        }
        let mut event = null_mut();
        self.nd_range(queue, range, Some(&mut event))?;
        // SAFETY: the event is new.
        Ok(unsafe { Marker::adopt(event, queue.channel()) })
    }

    fn nd_range(&self, queue: &Queue, range: NdRange, event: Option<&mut cl_event>) -> Result<()> {
        queue.channel().note_launch();
        let (queue, kernel) = (queue.raw(), self.object.raw());
        let (global, local) = (range.global.as_ptr(), range.local.as_ptr());
        // Drivers take longer over each dimension, be it ever so small.
        let axes = range.global.iter().rposition(|&size| size > 1).unwrap_or(0) as cl_uint + 1;
        let event = event.map_or(null_mut(), std::ptr::from_mut);
        // SAFETY: both sizes have three axes, and `event` is null or borrowed.
        unsafe { checked!(clEnqueueNDRangeKernel(queue, kernel, axes, null(), global, local, 0, null(), event)) }
    }
}

fn set_bytes(kernel: &Object, index: cl_uint, bytes: &[u8]) -> Result<()> {
    // SAFETY: the driver copies `bytes`, whose length it is told.
    unsafe { checked!(clSetKernelArg(kernel.raw(), index, bytes.len(), bytes.as_ptr().cast())) }
}
