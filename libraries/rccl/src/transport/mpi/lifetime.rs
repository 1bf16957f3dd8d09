//! MPI's start and end. Where the program has started it, we use that. Otherwise a thread of ours starts it, and ends
//! it at exit.

use std::ffi::{c_int, c_void};
use std::sync::{Barrier, OnceLock};

use opencl_devices::host::libraries;
use parking_lot::Mutex;

use super::Mpi;
use super::library::{Handle, Library, THREAD_MULTIPLE, mpi};
use crate::error::{Error, Result};
use crate::thread;

static MPI: OnceLock<Result<Mpi>> = OnceLock::new();
/// The thread that exits meets ours here, before `MPI_Finalize` and after it.
static EXIT: Barrier = Barrier::new(2);

#[used]
#[unsafe(link_section = ".init_array")]
static AT_LOAD: extern "C" fn() = raise_thread_level;

/// Has a plain `MPI_Init` give `MPI_THREAD_MULTIPLE`, unless the user has chosen a level. Afterwards it is too late.
/// We cannot set Open MPI's variable for that, as release 5 then ends a program that asks for another level.
extern "C" fn raise_thread_level() {
    unsafe extern "C" fn init(count: usize, arguments: usize) -> c_int {
        let (Some(Ok(library)), mut level) = (Library::find(), 0) else { unreachable!("it was found at the load") };
        // SAFETY: the caller's arguments are passed on, and MPI writes one integer.
        unsafe { (library.MPI_Init_thread)(count, arguments, THREAD_MULTIPLE, &raw mut level) }
    }
    if is_in_job() && std::env::var_os("OMPI_MPI_THREAD_LEVEL").is_none() && matches!(Library::find(), Some(Ok(_))) {
        // SAFETY: it has the signature of the original.
        libraries::for_each(&mut |it| unsafe { it.redirect(&[(c"MPI_Init", init as *const ())]) });
    }
}

fn is_in_job() -> bool {
    std::env::var_os("OMPI_COMM_WORLD_SIZE").is_some_and(|processes| processes != "1")
}

/// `None` while MPI is not running. It does not wait for a start, which takes all of the job's processes.
pub fn attach(may_start: bool) -> Result<Option<&'static Mpi>> {
    static IS_ASKED: Mutex<bool> = Mutex::new(false);
    if !is_in_job() {
        return Err(Error::system("ranks in several processes must be started together, by Open MPI's mpirun"));
    }
    let mut is_asked = IS_ASKED.lock();
    if !*is_asked {
        match Library::find().transpose()? {
            Some(library) if flag(library.MPI_Initialized) => _ = MPI.get_or_init(|| adopt(library)),
            _ if may_start => _ = thread::spawn("hipspv mpi", own)?,
            _ => return Ok(None),
        }
        *is_asked = true;
    }
    MPI.get().map(|mpi| mpi.as_ref().map_err(Error::clone)).transpose()
}

fn flag(query: unsafe extern "C" fn(*mut c_int) -> c_int) -> bool {
    let mut flag = 0;
    // SAFETY: `MPI_Initialized` and `MPI_Finalized` write one integer, at any time and in any thread.
    unsafe { query(&raw mut flag) == 0 && flag != 0 }
}

fn adopt(library: Library) -> Result<Mpi> {
    /// `MPI_Finalize` begins by deleting the attributes of `MPI_COMM_SELF`.
    extern "C" fn at_finalize(_: Handle, _: c_int, _: usize, _: usize) -> c_int {
        MPI.get().into_iter().flatten().for_each(Mpi::end);
        0
    }
    if flag(library.MPI_Finalized) {
        return Err(Error::usage("MPI has been finalised"));
    }
    let (mut level, mut process, mut processes, mut key) = (0, 0, 0, 0);
    // SAFETY: MPI runs, and each call writes at most one integer.
    unsafe {
        mpi!(library.MPI_Query_thread(&raw mut level))?;
        mpi!(library.MPI_Comm_rank(library.world, &raw mut process))?;
        mpi!(library.MPI_Comm_size(library.world, &raw mut processes))?;
        mpi!(library.MPI_Comm_create_keyval(library.copy_no_attribute, at_finalize, &raw mut key, 0))?;
        mpi!(library.MPI_Comm_set_attr(library.own_process, key, 0))?;
    }
    let (has_ended, turn, published, links) = Default::default();
    let (processes, is_thread_safe) = (processes as usize, level == THREAD_MULTIPLE);
    Ok(Mpi { process, processes, library, is_thread_safe, has_ended, turn, published, links })
}

/// Is MPI's main thread, which alone may finalise it.
fn own() {
    let Ok(Mpi { library, .. }) = MPI.get_or_init(start) else { return };
    EXIT.wait();
    if !flag(library.MPI_Finalized) {
        // SAFETY: this thread started MPI, and `at_finalize` shuts out the others.
        unsafe { (library.MPI_Finalize)() };
    }
    EXIT.wait();
}

fn start() -> Result<Mpi> {
    unsafe extern "C" {
        fn on_exit(handler: extern "C" fn(c_int, *mut c_void), data: *mut c_void) -> c_int;
    }
    /// A process that fails does not wait for the others in `MPI_Finalize`, and mpirun ends the job.
    extern "C" fn at_exit(status: c_int, starter: *mut c_void) {
        let is_fork = starter.addr() != std::process::id() as usize;
        if status == 0 && !is_fork {
            EXIT.wait();
            EXIT.wait();
        }
    }
    let (library, mut level) = (Library::load()?, 0);
    // SAFETY: MPI has not been started. It takes null for the program's arguments, and writes one integer.
    unsafe { mpi!(library.MPI_Init_thread(0, 0, THREAD_MULTIPLE, &raw mut level)) }?;
    let mpi = adopt(library)?;
    // SAFETY: this library is never unloaded.
    unsafe { on_exit(at_exit, std::process::id() as usize as *mut c_void) };
    Ok(mpi)
}
