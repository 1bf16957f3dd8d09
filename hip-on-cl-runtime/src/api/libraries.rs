//! What our libraries need beyond HIP's API. No header declares it: libraries/support does.

use std::ffi::c_void;
use std::sync::Arc;

use hip_abi::{DeviceFacts, hipStream_t, hipSuccess};

use super::{Out, entry, streams};
use crate::device::Device;
use crate::error::Status;
use crate::submit::{self, Command};

#[unsafe(no_mangle)]
extern "C" fn __hipspvGetDeviceFacts(facts: Out<DeviceFacts>, ordinal: i32) -> Status {
    entry(|| {
        let info = &Device::get(ordinal)?.info;
        facts.write(DeviceFacts {
            is_cpu: info.target.is_cpu,
            shares_all_memory: info.memory.host_reaches_device && info.memory.kernels_reach_host,
            has_fp64: info.target.fp64,
            shared_bytes: info.target.shared.fixed,
            ptx_capability: info.target.ptx.unwrap_or(0),
            multiprocessors: info.limits.multiprocessors,
        })
    })
}

type Callback = extern "C" fn(*mut c_void);

/// Calls its function when it is dropped.
struct Owned(Callback, usize);

impl Drop for Owned {
    fn drop(&mut self) {
        self.0(self.1 as *mut c_void);
    }
}

/// As `hipLaunchHostFunc`. `release` is called once nothing will call `run` again, also if this fails.
#[unsafe(no_mangle)]
extern "C" fn __hipspvLaunchOwnedHostFunc(
    stream: hipStream_t,
    run: Callback,
    release: Callback,
    data: usize,
) -> Status {
    let data = Arc::new(Owned(release, data));
    let work = move |status| {
        if status == hipSuccess {
            run(data.1 as *mut c_void);
        }
    };
    entry(|| submit::asynchronous(&streams::find(stream)?, Command::Host(Arc::new(work))))
}
