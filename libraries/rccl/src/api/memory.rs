//! Memory for communication. Any of the runtime's serves equally well, so a registration is only checked and listed.

use std::ffi::c_void;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use hip_abi::boundary::entry;
use library_support::check;

use super::{Out, find};
use crate::abi::*;
use crate::error::{Error, Result};

#[unsafe(no_mangle)]
extern "C" fn ncclMemAlloc(pointer: Out<*mut c_void>, bytes: usize) -> ncclResult_t {
    entry(|| {
        pointer.check()?;
        // SAFETY: the program has room for one pointer there.
        Ok::<_, Error>(check(unsafe { hip_abi::hipMalloc(pointer.as_ptr(), bytes) })?)
    })
}

#[unsafe(no_mangle)]
extern "C" fn ncclMemFree(address: usize) -> ncclResult_t {
    // SAFETY: the runtime looks the address up.
    entry(|| -> Result { Ok(check(unsafe { hip_abi::hipFree(address as *mut c_void) })?) })
}

#[unsafe(no_mangle)]
extern "C" fn ncclCommRegister(handle: ncclComm_t, address: usize, bytes: usize, made: Out<usize>) -> ncclResult_t {
    static NEXT: AtomicUsize = AtomicUsize::new(1);
    entry(|| {
        let (communicator, registration) = (find(handle)?, NEXT.fetch_add(1, Relaxed));
        communicator.device().buffer(address, bytes)?;
        made.write(registration).map(|()| _ = communicator.registrations.lock().insert(registration))
    })
}

#[unsafe(no_mangle)]
extern "C" fn ncclCommDeregister(handle: ncclComm_t, registration: usize) -> ncclResult_t {
    entry(|| {
        let is_known = find(handle)?.registrations.lock().remove(&registration) || registration == 0;
        is_known.then_some(()).ok_or(Error::usage("there is no such registration"))
    })
}
