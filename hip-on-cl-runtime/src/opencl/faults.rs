//! Says which kernel has used a bad address on a CPU.

use std::sync::{Arc, Once};

use formats::bundle::short_name;
use opencl_devices::{complain, host};
use parking_lot::Mutex;

use crate::error::{Error, Result};

/// Enough to tell the user where to look.
const MOST_SUSPECTS: usize = 8;

/// The kernels that were launched on a CPU and not yet waited for, each with its queue, oldest first.
static SUSPECTS: Mutex<Vec<(usize, Arc<str>)>> = Mutex::new(Vec::new());

pub(super) fn note_launch(queue: usize, kernel: &Arc<str>) {
    let mut suspects = SUSPECTS.lock();
    if !suspects.iter().any(|(known, name)| *known == queue && Arc::ptr_eq(name, kernel)) {
        let excess = suspects.len().saturating_sub(MOST_SUSPECTS - 1);
        suspects.drain(..excess);
        suspects.push((queue, kernel.clone()));
    }
}

pub(super) fn note_finished(queue: usize) {
    SUSPECTS.lock().retain(|(known, _)| *known != queue || host::kernel_fault().is_some());
}

/// Fails for good after such a fault, and explains it the first time.
#[inline]
pub fn check_kernels() -> Result<()> {
    host::kernel_fault().map_or(Ok(()), |address| Err(explain(address)))
}

#[cold]
fn explain(address: usize) -> Error {
    static EXPLAINED: Once = Once::new();
    EXPLAINED.call_once(|| {
        let names = Vec::from_iter(SUSPECTS.lock().iter().map(|(_, name)| short_name(name))).join(" or ");
        complain!("kernel {names} used the illegal address {address:#x}: 'hipspv check' finds the line");
    });
    Error::IllegalAddress
}
