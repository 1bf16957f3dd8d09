//! Which process has which rank, in the name service of mpirun. Unlike messages in `MPI_COMM_WORLD`, that needs
//! nobody's address, and cannot reach a receive of the program's.

use std::ffi::{CStr, CString};

use super::Mpi;
use super::library::{Handle, Library, MAX_PORT_NAME, mpi};
use crate::error::Result;

impl Mpi {
    /// Says that this process has the rank, in a communicator of `size` ranks.
    pub fn publish(&self, context: u64, rank: usize, size: usize) -> Result {
        let mut published = self.published.lock();
        if !published.insert((context, rank)) {
            return Ok(());
        }
        let (name, value) = (name(context, rank), c_string(format!("{} {size}", self.process)));
        // SAFETY: they are C strings.
        let publish = |it: &Library| unsafe { mpi!(it.MPI_Publish_name(name.as_ptr(), it.no_info, value.as_ptr())) };
        self.call(|library| returning_errors(library, publish)?)
    }

    /// The process and the size, if they have been published yet.
    pub fn look_up(&self, context: u64, rank: usize) -> Result<Option<(i32, usize)>> {
        let (name, mut value, _alone) = (name(context, rank), [0; MAX_PORT_NAME + 1], self.published.lock());
        // SAFETY: the name is a C string, and there is room for any value.
        let look_up = |it: &Library| unsafe { mpi!(it.MPI_Lookup_name(name.as_ptr(), it.no_info, value.as_mut_ptr())) };
        let is_known = self.call(|library| returning_errors(library, look_up))?.is_ok();
        let parse = || {
            let (process, size) = CStr::from_bytes_until_nul(&value).ok()?.to_str().ok()?.split_once(' ')?;
            process.parse().ok().zip(size.parse().ok())
        };
        Ok(parse().filter(|_| is_known))
    }
}

fn name(context: u64, rank: usize) -> CString {
    c_string(format!("hipspv-nccl-{context:016x}-{rank}"))
}

fn c_string(text: String) -> CString {
    CString::new(text).expect("numbers have no null")
}

/// An unknown name is an error, which would end the job. It goes to the handler of `MPI_COMM_WORLD`, or from MPI 4 on
/// to that of `MPI_COMM_SELF`.
pub(super) fn returning_errors<T>(library: &Library, call: impl FnOnce(&Library) -> T) -> Result<T> {
    let mut saved = [(library.world, Handle::default()), (library.own_process, Handle::default())];
    for (communicator, handler) in &mut saved {
        // SAFETY: the handles are MPI's own, and the first call writes one.
        unsafe {
            mpi!(library.MPI_Comm_get_errhandler(*communicator, handler))?;
            mpi!(library.MPI_Comm_set_errhandler(*communicator, library.errors_return))?;
        }
    }
    let result = call(library);
    for (communicator, handler) in &mut saved {
        // SAFETY: the handler is the reference from above.
        unsafe {
            mpi!(library.MPI_Comm_set_errhandler(*communicator, *handler))?;
            mpi!(library.MPI_Errhandler_free(handler))?;
        }
    }
    Ok(result)
}
