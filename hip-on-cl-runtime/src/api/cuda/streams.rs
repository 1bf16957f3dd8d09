//! The attributes of streams, and waits for a word of memory.

use super::prelude::*;
use crate::api::streams::find;

pub use cudaStreamSetAttribute as cuStreamSetAttribute;
pub use {cudaStreamCopyAttributes as cuStreamCopyAttributes, cudaStreamGetAttribute as cuStreamGetAttribute};

/// For parts of NVIDIA's hardware that OpenCL does not show. They change no result, and read back as unset.
pub(super) fn is_cache_hint(which: cudaLaunchAttributeID) -> bool {
    matches!(
        which,
        cudaLaunchAttributeAccessPolicyWindow
            | cudaLaunchAttributeMemSyncDomainMap
            | cudaLaunchAttributeMemSyncDomain
            | cudaLaunchAttributePreferredSharedMemoryCarveout
            | cudaLaunchAttributeNvlinkUtilCentricScheduling
    )
}

pub fn cudaStreamGetAttribute(stream: hipStream_t, which: u32, value: Out<hipStreamAttrValue>) -> Result<()> {
    if is_cache_hint(which) {
        return find(stream).and_then(|_| value.write(Default::default()));
    }
    hip!(hipStreamGetAttribute(stream, which, value.as_ptr()))
}

pub fn cudaStreamSetAttribute(stream: hipStream_t, which: u32, value: In<hipStreamAttrValue>) -> Result<()> {
    let value = find(stream).and(value.get())?;
    match which {
        _ if is_cache_hint(which) => Ok(()),
        // A stream keeps the one that it was created with.
        cudaLaunchAttributePriority => Err(Error::NotSupported),
        _ => hip!(hipStreamSetAttribute(stream, which, value)),
    }
}

pub fn cudaStreamCopyAttributes(to: hipStream_t, from: hipStream_t) -> Result<()> {
    let policy = find(from)?.hints.lock().synchronization_policy;
    find(to).map(|to| to.hints.lock().synchronization_policy = policy)
}

/// No write is ever held back, so there is nothing to flush.
fn comparison(flags: u32) -> u32 {
    flags & !CU_STREAM_WAIT_VALUE_FLUSH
}

pub fn cuStreamWaitValue32_v2(stream: hipStream_t, address: *mut c_void, value: u32, flags: u32) -> Result<()> {
    hip!(hipStreamWaitValue32(stream, address, value, comparison(flags), u32::MAX))
}

pub fn cuStreamWaitValue64_v2(stream: hipStream_t, address: *mut c_void, value: u64, flags: u32) -> Result<()> {
    hip!(hipStreamWaitValue64(stream, address, value, comparison(flags), u64::MAX))
}
