//! Writes the log that `hipspv check` asks for. When it has not asked, each hook is one test of a flag.

use std::ffi::{CStr, c_char, c_void};
use std::os::unix::ffi::OsStringExt;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::thread::{self, ThreadId};

use formats::check_log::{self, Caller, Checks, Event, Record, Stack};
use formats::log::Writer;
use opencl_devices::complain;

const DEEPEST_STACK: usize = 40;

pub struct Checker {
    pub checks: Checks,
    log: Writer,
    clock: AtomicU64,
}

#[inline]
pub fn active() -> Option<&'static Checker> {
    static CHECKER: LazyLock<Option<Checker>> = LazyLock::new(|| {
        let log = Writer::open(check_log::VARIABLE)?;
        let log = log.inspect_err(|why| complain!("cannot open the log of the check: {why}")).ok()?;
        let bits = std::env::var(check_log::CHECKS_VARIABLE).ok().and_then(|bits| bits.parse().ok());
        let checker = Checker { checks: bits.map_or(Checks::all(), Checks::from_bits_truncate), log, clock: 1.into() };
        checker.write(Event::Started);
        Some(checker)
    });
    CHECKER.as_ref()
}

impl Checker {
    pub fn write(&self, event: Event) {
        self.log.append(&Record { process: std::process::id(), event });
    }

    pub fn now(&self) -> Moment {
        Moment { thread: thread::current().id(), tick: self.clock.fetch_add(1, SeqCst) }
    }
}

/// Puts a thread's launches and frees into the order of its calls.
#[derive(Clone, Copy)]
pub struct Moment {
    thread: ThreadId,
    tick: u64,
}

impl Moment {
    /// Never true of two threads. RCCL's launches its kernels when a stream comes to a call, and the program may have
    /// asked for a free behind that call long before.
    pub fn is_before(self, other: Self) -> bool {
        self.thread == other.thread && self.tick < other.tick
    }
}

/// The calls that have led into the runtime.
pub fn stack() -> Stack {
    let mut returns = [std::ptr::null_mut(); DEEPEST_STACK];
    // SAFETY: it is told the array's length.
    let count = unsafe { libc::backtrace(returns.as_mut_ptr(), DEEPEST_STACK as i32) };
    let callers = returns[..count as usize].iter().filter_map(|&address| caller(address as usize - 1));
    let own = caller(stack as *const () as usize).map(|it| it.file);
    callers.filter(|it| Some(&it.file) != own.as_ref()).collect()
}

fn caller(address: usize) -> Option<Caller> {
    /// How glibc's `link_map` starts.
    #[repr(C)]
    struct Loaded {
        bias: usize,
        path: *const c_char,
    }
    const LINK_MAP: i32 = 2;
    // SAFETY: the address is only looked up. Its library stays loaded, as this thread has yet to return into it.
    let (bias, path) = unsafe {
        let (mut info, mut loaded) = (std::mem::zeroed(), std::ptr::null_mut::<c_void>());
        libc::dladdr1(address as *const c_void, &raw mut info, &raw mut loaded, LINK_MAP);
        let loaded = loaded.cast::<Loaded>().as_ref()?;
        (loaded.bias, CStr::from_ptr(loaded.path).to_bytes())
    };
    let program = || Some(std::env::current_exe().ok()?.into_os_string().into_vec());
    Some(Caller { file: if path.is_empty() { program()? } else { path.into() }, address: (address - bias) as u64 })
}
