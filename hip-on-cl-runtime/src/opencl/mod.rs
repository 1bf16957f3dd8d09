//! Every call into the OpenCL driver. Objects are released when dropped, and the allocation routes differ only here.

/// Calls a function of the OpenCL loader. Like the two below, it needs an `unsafe` block.
macro_rules! cl {
    ($function:ident($($argument:expr),* $(,)?)) => {
        $crate::opencl::loader().and_then(|loader| {
            opencl_devices::host::until_kernel_fault(|| loader.$function($($argument),*))?
        })
    };
}

/// Calls one that returns a status.
macro_rules! checked {
    ($function:ident($($argument:expr),* $(,)?)) => {
        $crate::opencl::check(
            stringify!($function),
            cl!($function($($argument),*)).unwrap_or(cl3::ext::CL_INVALID_OPERATION),
        )
    };
}

/// Calls one that returns an object, and takes a pointer to its status last.
macro_rules! created {
    ($function:ident($($argument:expr),* $(,)?)) => {{
        let mut status = cl3::ext::CL_INVALID_OPERATION;
        let object = cl!($function($($argument,)* &raw mut status));
        $crate::opencl::check(stringify!($function), status).map(|()| object.unwrap_or(std::ptr::null_mut()))
    }};
}

mod address_probe;
mod channel;
mod context;
mod faults;
mod flusher;
mod kernel;
mod marker;
mod object;
mod pacer;
mod program;
mod queue;
mod small_copies;
mod storage;
mod transfer;

use cl3::ext::{
    CL_INVALID_BUFFER_SIZE, CL_INVALID_WORK_GROUP_SIZE, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_HOST_MEMORY,
    CL_OUT_OF_RESOURCES, CL_SUCCESS, cl_int,
};
pub use context::Context;
pub use faults::check_kernels;
pub use kernel::{Kernel, Passing};
pub use marker::{Marker, Moment};
use object::{Class, Object};
use opencl_devices::log;
pub use queue::Queue;
pub use storage::{ALIGNMENT, Storage};
pub use transfer::{Blocking, Side};

use crate::error::{Error, Result};

/// cl3 declares the loader's functions safe, though they follow raw pointers.
///
/// # Safety
/// Each call through the result keeps to OpenCL's rules: its objects are live, and its pointers valid.
#[inline]
unsafe fn loader() -> Option<&'static cl3::OpenClRuntime> {
    cl3::load_library().as_ref().ok()
}

/// As `checked!`, for a function of an extension that may wait.
///
/// # Safety
/// See [`opencl_devices::host::until_kernel_fault`].
unsafe fn check_waiting(function: &str, call: impl FnOnce() -> cl_int) -> Result<()> {
    // SAFETY: the caller's promise is the same.
    check(function, unsafe { opencl_devices::host::until_kernel_fault(call) }.unwrap_or(cl3::ext::CL_INVALID_OPERATION))
}

fn check(function: &str, status: cl_int) -> Result<()> {
    if status == CL_SUCCESS {
        return Ok(());
    }
    check_kernels()?;
    log!("{function} failed with {} ({status})", cl3::error_codes::error_text(status));
    Err(match status {
        CL_OUT_OF_HOST_MEMORY | CL_MEM_OBJECT_ALLOCATION_FAILURE | CL_INVALID_BUFFER_SIZE => Error::OutOfMemory,
        CL_OUT_OF_RESOURCES | CL_INVALID_WORK_GROUP_SIZE => Error::LaunchOutOfResources,
        _ => Error::Unknown,
    })
}
