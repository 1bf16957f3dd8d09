//! Every call into the OpenCL driver. Objects are released when dropped, and the allocation routes differ only here.

/// Calls a function of the OpenCL loader.
macro_rules! cl {
    ($function:ident($($argument:expr),* $(,)?)) => {
        cl3::load_library().as_ref().ok().and_then(|loader| loader.$function($($argument),*))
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

mod context;
mod kernel;
mod program;
mod queue;
mod storage;
mod transfer;

use std::ffi::c_void;

use cl3::ext::{
    CL_INVALID_BUFFER_SIZE, CL_INVALID_WORK_GROUP_SIZE, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_HOST_MEMORY,
    CL_OUT_OF_RESOURCES, CL_SUCCESS, cl_int,
};
pub use context::Context;
pub use kernel::{Kernel, Passing};
use opencl_devices::log;
pub use queue::{Marker, Moment, Queue};
pub use storage::{ALIGNMENT, Storage};
pub use transfer::{Blocking, Side};

use crate::error::{Error, Result};
use crate::exit;

fn check(function: &str, status: cl_int) -> Result<()> {
    if status == CL_SUCCESS {
        return Ok(());
    }
    log!("{function} failed with {} ({status})", cl3::error_codes::error_text(status));
    Err(match status {
        CL_OUT_OF_HOST_MEMORY | CL_MEM_OBJECT_ALLOCATION_FAILURE | CL_INVALID_BUFFER_SIZE => Error::OutOfMemory,
        CL_OUT_OF_RESOURCES | CL_INVALID_WORK_GROUP_SIZE => Error::LaunchOutOfResources,
        _ => Error::Unknown,
    })
}

/// A reference to an OpenCL object.
struct Object {
    raw: *mut c_void,
    release: fn(*mut c_void) -> Option<cl_int>,
}

// SAFETY: OpenCL's objects may be used from any thread. The exception, a kernel's arguments, needs `&mut Kernel`.
unsafe impl Send for Object {}
// SAFETY: as above.
unsafe impl Sync for Object {}

impl Drop for Object {
    fn drop(&mut self) {
        // At exit, the driver may be gone already.
        if !exit::has_begun() {
            (self.release)(self.raw);
        }
    }
}
