//! A built kernel, and its arguments.

use std::ffi::{CString, c_void};
use std::ptr::{null, null_mut};

use cl3::ext::*;
use kernel_fit::{Code, NdRange};
use opencl_devices::MemoryRoute;

use super::{Context, Object, Queue, check};
use crate::error::{Error, Result};

pub struct Kernel {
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
        let explain = |status| cl3::error_codes::error_text(status).to_owned();
        let text = |text: &str| CString::new(text).map_err(|error| error.to_string());
        let raw = match code {
            Code::Source(source) => cl3::program::create_program_with_source(context.object.raw, &[source]),
            Code::Spirv(words) => {
                let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_ne_bytes()).collect();
                cl3::program::create_program_with_il(context.object.raw, &bytes)
            }
        };
        let program = Object { raw: raw.map_err(explain)?, release: |raw| cl!(clReleaseProgram(raw)) };
        let device = context.info.handle.id();
        cl3::program::build_program(program.raw, &[device], &text(options)?, None, null_mut()).map_err(|status| {
            let log = cl3::program::get_program_build_info(program.raw, device, CL_PROGRAM_BUILD_LOG);
            format!("{}\n{}", explain(status), log.map(String::from).unwrap_or_default())
        })?;
        let raw = cl3::kernel::create_kernel(program.raw, &text(name)?).map_err(explain)?;
        let object = Object { raw, release: |raw| cl!(clReleaseKernel(raw)) };
        let parameters = u32::from(cl3::kernel::get_kernel_info(raw, CL_KERNEL_NUM_ARGS).map_err(explain)?);
        Ok(Self { context, object, current: vec![None; parameters as usize], declared: 0 })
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
        let (global, local) = (range.global.as_ptr(), range.local.as_ptr());
        checked!(clEnqueueNDRangeKernel(queue.raw(), self.object.raw, 3, null(), global, local, 0, null(), null_mut()))
    }
}
