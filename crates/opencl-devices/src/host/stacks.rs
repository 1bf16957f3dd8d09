//! PoCL and llvmpipe keep kernels' private arrays on the stacks of their threads, which have the process's default
//! size. That is raised while they start. Memory is committed only as far as a kernel touches it.

use std::ffi::c_int;
use std::mem::MaybeUninit;

use libc::pthread_attr_t;

/// CUDA allows 512 KB for each of 1,024 threads.
pub const WANTED_BYTES: usize = 640 << 20;

unsafe extern "C" {
    fn pthread_getattr_default_np(attributes: *mut pthread_attr_t) -> c_int;
    fn pthread_setattr_default_np(attributes: *const pthread_attr_t) -> c_int;
}

/// Also gives the size of the stacks that threads got during `start`.
pub fn enlarged<T>(start: impl FnOnce() -> T) -> (T, usize) {
    let usual = change_default(|usual| usual.max(affordable_bytes()));
    let started = start();
    (started, change_default(|_| usual))
}

/// Stacks count in full against limits on memory, so together they get half of the lowest.
fn affordable_bytes() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    // SAFETY: it has no preconditions.
    let all_cores = usize::try_from(unsafe { libc::sysconf(libc::_SC_NPROCESSORS_ONLN) }).unwrap_or(cores);
    // llvmpipe starts two for each core, and PoCL one for each of the machine's.
    let threads = (2 * cores).max(all_cores) + 5;
    let limit = soft_limit(libc::RLIMIT_DATA).min(soft_limit(libc::RLIMIT_AS));
    let share = (limit / 2).min(commit_limit() / 16) / threads;
    // Linux refuses a single mapping that is larger than the machine's memory.
    share.min(WANTED_BYTES).min(machine_bytes() / 2) >> 20 << 20
}

fn soft_limit(resource: libc::__rlimit_resource_t) -> usize {
    let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: the pointer is to an rlimit.
    unsafe { libc::getrlimit(resource, &raw mut limit) };
    limit.rlim_cur as usize
}

/// Without overcommit, a stack takes its memory from every other process.
fn commit_limit() -> usize {
    let is_strict = std::fs::read("/proc/sys/vm/overcommit_memory").is_ok_and(|mode| mode.starts_with(b"2"));
    if is_strict { machine_bytes() } else { usize::MAX }
}

fn machine_bytes() -> usize {
    // SAFETY: it has no preconditions.
    unsafe { libc::sysconf(libc::_SC_PHYS_PAGES).saturating_mul(libc::sysconf(libc::_SC_PAGESIZE)) as usize }
}

/// Gives the size from before.
fn change_default(change: impl FnOnce(usize) -> usize) -> usize {
    let (mut attributes, mut bytes) = (MaybeUninit::uninit(), 0);
    // SAFETY: the first call initialises the attributes, and the last destroys them.
    unsafe {
        if pthread_getattr_default_np(attributes.as_mut_ptr()) == 0 {
            libc::pthread_attr_getstacksize(attributes.as_ptr(), &raw mut bytes);
            libc::pthread_attr_setstacksize(attributes.as_mut_ptr(), change(bytes));
            pthread_setattr_default_np(attributes.as_ptr());
            libc::pthread_attr_destroy(attributes.as_mut_ptr());
        }
    }
    bytes
}
