//! OpenMP, or the program itself, may bind a thread to one core, and a driver's threads would inherit that. They get
//! the cores that the process was started with, so `taskset` still holds. The kernel enforces a cgroup's limit.

use std::ffi::{CStr, c_int, c_void};
use std::sync::{LazyLock, OnceLock};

use libc::pid_t;

/// A bit for each of the cores that Linux can have.
type Cores = [u64; 128];

static AT_LOAD: OnceLock<Option<Cores>> = OnceLock::new();

#[used]
#[unsafe(link_section = ".init_array")]
static NOTE_CORES: extern "C" fn() = {
    extern "C" fn note() {
        AT_LOAD.get_or_init(|| cores_of(0));
    }
    note
};

static OF_PROCESS: LazyLock<Cores> = LazyLock::new(|| {
    let mut cores = AT_LOAD.get().copied().flatten().unwrap_or([0; _]);
    for core in gnu_openmp_cores().unwrap_or_default() {
        if let Some(word) = cores.get_mut(core as usize / 64) {
            *word |= 1 << (core % 64);
        }
    }
    cores
});

/// Lets a thread run on all of the process's cores, until it is dropped.
pub struct AllCores {
    thread: pid_t,
    own: Cores,
    all: Cores,
}

impl AllCores {
    /// Thread 0 is the caller. `None` if it has them already.
    pub fn for_thread(thread: pid_t) -> Option<Self> {
        let own = cores_of(thread)?;
        let all = std::array::from_fn(|word| own[word] | OF_PROCESS[word]);
        (all != own).then(|| set_cores(thread, &all))?;
        Some(Self { thread, own, all: cores_of(thread)? })
    }
}

impl Drop for AllCores {
    fn drop(&mut self) {
        // Another thread may have bound itself meanwhile.
        if self.thread == 0 || cores_of(self.thread) == Some(self.all) {
            set_cores(self.thread, &self.own);
        }
    }
}

fn cores_of(thread: pid_t) -> Option<Cores> {
    let mut cores = [0; _];
    // SAFETY: the size is that of the mask.
    (unsafe { libc::sched_getaffinity(thread, size_of::<Cores>(), (&raw mut cores).cast()) } == 0).then_some(cores)
}

fn set_cores(thread: pid_t, cores: &Cores) {
    // SAFETY: the size is that of the mask.
    unsafe { libc::sched_setaffinity(thread, size_of::<Cores>(), cores.as_ptr().cast()) };
}

/// libgomp binds the main thread as it is loaded, which may be before this library is. Its places tell what the process
/// had. LLVM's OpenMP binds at its first use, and answers to the same name, so a question would make it bind.
fn gnu_openmp_cores() -> Option<Vec<c_int>> {
    // SAFETY: the library stays open, and the functions have the types that OpenMP gives them.
    unsafe {
        let library = libc::dlopen(c"libgomp.so.1".as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD);
        let find = |name: &CStr| Some(libc::dlsym(library, name.as_ptr())).filter(|it| !it.is_null());
        if library.is_null() || find(c"__kmpc_fork_call").is_some() {
            return None;
        }
        type Places = extern "C" fn() -> c_int;
        type Count = extern "C" fn(c_int) -> c_int;
        type List = unsafe extern "C" fn(c_int, *mut c_int);
        let places = std::mem::transmute::<*mut c_void, Places>(find(c"omp_get_num_places")?);
        let count = std::mem::transmute::<*mut c_void, Count>(find(c"omp_get_place_num_procs")?);
        let list = std::mem::transmute::<*mut c_void, List>(find(c"omp_get_place_proc_ids")?);
        let cores_in = |place| {
            let mut cores = vec![0; count(place) as usize];
            list(place, cores.as_mut_ptr());
            cores
        };
        Some((0..places()).flat_map(cores_in).collect())
    }
}
