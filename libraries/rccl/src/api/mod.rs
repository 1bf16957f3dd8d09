//! The C boundary. A function here checks its arguments, and adds to the thread's group.
#![allow(non_snake_case, non_upper_case_globals)]

mod communicators;
mod memory;
mod operations;
mod operators;

use std::ffi::c_char;
use std::sync::Arc;

use hip_abi::boundary::{self, entry};
use hip_abi::handles::Handles;

use crate::abi::*;
use crate::communicator::Communicator;
use crate::error::{self, Error, Result};
use crate::group::{self, Slot};

type In<T> = boundary::In<T, Error>;
type Out<T> = boundary::Out<T, Error>;

static COMMUNICATORS: Handles<Slot> = Handles::new();

fn no_such_communicator() -> Error {
    Error::argument("there is no such communicator")
}

fn find(handle: ncclComm_t) -> Result<Arc<Communicator>> {
    let slot = COMMUNICATORS.get(handle).ok_or_else(no_such_communicator)?;
    slot.get().cloned().ok_or(Error::argument("the group that makes the communicator has failed, or not ended"))
}

#[unsafe(no_mangle)]
extern "C" fn ncclGetVersion(version: Out<u32>) -> ncclResult_t {
    entry(|| version.write(NCCL_VERSION_CODE))
}

#[unsafe(no_mangle)]
extern "C" fn ncclGetErrorString(status: ncclResult_t) -> *const c_char {
    let text = match status {
        ncclSuccess => c"no error",
        ncclUnhandledCudaError => c"unhandled cuda error (NCCL_DEBUG=WARN shows the reason)",
        ncclSystemError => c"unhandled system error (NCCL_DEBUG=WARN shows the reason)",
        ncclInternalError => c"internal error",
        ncclInvalidArgument => c"invalid argument (NCCL_DEBUG=WARN shows the reason)",
        ncclInvalidUsage => c"invalid usage (NCCL_DEBUG=WARN shows the reason)",
        ncclRemoteError => c"remote rank has ended or failed",
        ncclInProgress => c"operation in progress",
        _ => c"unknown result code",
    };
    text.as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn ncclGetLastError(_: ncclComm_t) -> *const c_char {
    error::last_reason()
}

/// `NCCL_DEBUG` is read at each error, so there is nothing to forget.
#[unsafe(no_mangle)]
extern "C" fn ncclResetDebugInit() {}

#[unsafe(no_mangle)]
extern "C" fn ncclGroupStart() -> ncclResult_t {
    group::start();
    ncclSuccess
}

#[unsafe(no_mangle)]
extern "C" fn ncclGroupEnd() -> ncclResult_t {
    entry(group::end)
}
