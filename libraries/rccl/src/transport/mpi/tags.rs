//! The tag for `MPI_Comm_create_group`. Open MPI sends that call's messages in the parent communicator, with the tag as
//! it is, so a receive of the program's for `MPI_ANY_TAG` would take them. No such receive matches a negative tag, which
//! is how Open MPI hides its collectives. Only its check of arguments stands in the way, and that has a switch.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use parking_lot::Mutex;

use super::Mpi;
use super::library::{Handle, Library, mpi, symbol};
use super::names::returning_errors;
use crate::error::Result;
use crate::transport::hash;

/// Every MPI has so many. Those of Open MPI's own that are fixed lie within as many below zero.
const TAGS: c_int = 32767;

/// How many threads have the check off, and what the switch was before.
static UNCHECKED: Mutex<(usize, bool)> = Mutex::new((0, false));

impl Mpi {
    /// Makes a call with the tag for these processes.
    pub(super) fn with_tag(&self, processes: &[i32], call: impl FnOnce(&Library, c_int) -> Result) -> Result {
        let tag = (hash(processes) % TAGS as u64) as c_int;
        let hidden = -TAGS - 1 - tag;
        unchecked(|| {
            let tag = if self.takes_tag(hidden)? { hidden } else { tag };
            self.call(|library| call(library, tag))
        })
    }

    /// Open MPI can be built to check arguments whatever the switch says.
    fn takes_tag(&self, tag: c_int) -> Result<bool> {
        let (mut none, _alone) = (Handle::default(), self.published.lock());
        // SAFETY: the handles are MPI's own. For a group without this process it only writes a null handle.
        let probe =
            |it: &Library| unsafe { mpi!(it.MPI_Comm_create_group(it.own_process, it.no_one, tag, &raw mut none)) };
        Ok(self.call(|library| returning_errors(library, probe))?.is_ok())
    }
}

fn unchecked<T>(calls: impl FnOnce() -> T) -> T {
    let Ok(address) = symbol("ompi_mpi_param_check") else { return calls() };
    // SAFETY: it is a C `bool` that lives as long as the process. Other threads only read it, and take either value.
    let switch = unsafe { AtomicBool::from_ptr(address as *mut bool) };
    let mut state = UNCHECKED.lock();
    *state = (state.0 + 1, switch.swap(false, SeqCst) || state.0 > 0 && state.1);
    drop(state);
    let result = calls();
    let mut state = UNCHECKED.lock();
    state.0 -= 1;
    switch.store(state.0 == 0 && state.1, SeqCst);
    result
}
