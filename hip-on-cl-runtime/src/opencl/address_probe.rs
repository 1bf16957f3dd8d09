//! Finds a buffer's device address where the driver does not tell it: a kernel stores the pointer that it is given.

use std::ffi::c_void;
use std::ptr::{null, null_mut};

use cl3::ext::CL_TRUE;
use kernel_fit::{Code, NdRange};
use opencl_devices::MemoryRoute;
use parking_lot::Mutex;

use super::{Context, Kernel, Object};
use crate::error::{Error, Result};

const SOURCE: &str = "kernel void address(global ulong *buffer) { *buffer = (ulong)buffer; }";

impl Context {
    /// Builds the probe, if this device needs one, so that no allocation has to while it holds locks.
    pub fn prepare_address_probe(&'static self) {
        if self.info.memory.route == MemoryRoute::ProbedBuffer {
            self.address_probe();
        }
    }

    fn address_probe(&'static self) -> Option<&'static Mutex<Kernel>> {
        let build = || Kernel::build(self, &Code::Source(SOURCE.into()), "", "address").ok().map(Mutex::new);
        self.address_probe.get_or_init(build).as_ref()
    }

    /// `buffer` has at least 8 bytes. The launch also makes the driver commit the memory, so running out shows here.
    pub(super) fn probe_address(&'static self, buffer: &Object) -> Result<*mut c_void> {
        let (mut kernel, queue) = (self.address_probe().ok_or(Error::Unknown)?.lock(), &self.service);
        kernel.set_buffer(0, buffer)?;
        kernel.enqueue(queue, NdRange { global: [1; 3], local: [1; 3] }).map_err(|_| Error::OutOfMemory)?;
        let (mut address, zero) = (null_mut::<c_void>(), 0_u64);
        let (into, from) = ((&raw mut address).cast(), (&raw const zero).cast());
        // SAFETY: both variables have 8 bytes, and both calls block.
        unsafe {
            checked!(clEnqueueReadBuffer(queue.raw(), buffer.raw(), CL_TRUE, 0, 8, into, 0, null(), null_mut()))?;
            checked!(clEnqueueWriteBuffer(queue.raw(), buffer.raw(), CL_TRUE, 0, 8, from, 0, null(), null_mut()))?;
        }
        queue.finish().map(|()| address)
    }
}
