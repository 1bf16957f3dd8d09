//! On a CPU, a kernel's bad address is a fault of the process. It becomes an error, as on a GPU.
//!
//! The kernel cannot go on, and a driver has no way to drop it. So a driver's thread that faults is parked, each of our
//! threads that waits in the driver is lifted out of its call, and no driver is called again.

use std::ffi::{CStr, c_int, c_void};
use std::mem::zeroed;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::*};
use std::time::Duration;

use libc::{REG_RIP, REG_RSP, SIGBUS, SIGSEGV, sigaction, siginfo_t, ucontext_t};

use super::signals;

const SIGNALS: [c_int; 2] = [SIGSEGV, SIGBUS];
/// More threads than this wait unguarded.
const MOST_WAITERS: usize = 256;
const PAUSE: Duration = Duration::from_millis(1);

static ADDRESS: OnceLock<usize> = OnceLock::new();
static MAY_LEAVE: AtomicBool = AtomicBool::new(false);
/// One for each of [`SIGNALS`].
static PROGRAM_ACTIONS: OnceLock<[sigaction; 2]> = OnceLock::new();
static WAITERS: [Waiter; MOST_WAITERS] = [const { Waiter::new() }; MOST_WAITERS];

#[repr(align(64))]
struct Waiter {
    /// 0 while the place is free.
    thread: AtomicUsize,
    /// The stack pointer of [`enter`], while that is in its call.
    stack: AtomicUsize,
}

impl Waiter {
    const fn new() -> Self {
        Self { thread: AtomicUsize::new(0), stack: AtomicUsize::new(0) }
    }
}

/// The address at which a kernel has faulted.
#[inline]
pub fn kernel_fault() -> Option<usize> {
    ADDRESS.get().copied()
}

/// To be called when a driver for CPUs has started. Any other fault goes on to the program's own handler.
pub fn catch_kernel_faults() {
    PROGRAM_ACTIONS.get_or_init(|| SIGNALS.map(signals::action)).iter().zip(SIGNALS).for_each(|(own, signal)| {
        let sa_sigaction = on_signal as *const () as usize;
        if signals::action(signal).sa_sigaction == own.sa_sigaction {
            let sa_flags = own.sa_flags & !(libc::SA_RESETHAND | libc::SA_RESTART) | libc::SA_SIGINFO;
            signals::set_action(signal, &sigaction { sa_sigaction, sa_flags, ..*own });
        }
    });
}

/// Runs a call of a driver, which may wait for a kernel, or run one. `None` if a kernel has faulted.
///
/// # Safety
/// `call` may be left at any point, with nothing dropped. So it does no more than to call a driver.
pub unsafe fn until_kernel_fault<T>(call: impl FnOnce() -> T) -> Option<T> {
    extern "C" fn run(step: *mut c_void) {
        // SAFETY: it is the reference from below.
        unsafe { (*step.cast::<&mut dyn FnMut()>())() }
    }
    if PROGRAM_ACTIONS.get().is_none() {
        return Some(call());
    }
    let (mut call, mut result) = (Some(call), None);
    let mut step = || result = call.take().filter(|_| kernel_fault().is_none()).map(|call| call());
    let mut step: &mut dyn FnMut() = &mut step;
    // Each thread has a place that it mostly gets, and so keeps in its cache.
    let thread = own_thread();
    let (last, first) = WAITERS.split_at((thread >> 12) % (MOST_WAITERS - 5));
    match first.iter().chain(last).find(|it| it.thread.compare_exchange(0, thread, SeqCst, Relaxed).is_ok()) {
        Some(waiter) => {
            // SAFETY: `run` takes that pointer, and the caller allows `step` to be left.
            unsafe { enter((&raw mut step).cast(), run, &waiter.stack) };
            waiter.thread.store(0, Release);
        }
        None => step(),
    }
    result
}

/// Calls `function`, with the registers that it must keep on the stack, so that [`leave`] can return in its place.
#[unsafe(naked)]
unsafe extern "C" fn enter(argument: *mut c_void, function: extern "C" fn(*mut c_void), stack: &AtomicUsize) {
    std::arch::naked_asm!(
        ".cfi_startproc",
        ".irp kept, rbp, rbx, r12, r13, r14, r15, rdx",
        "push \\kept",
        ".cfi_adjust_cfa_offset 8",
        ".endr",
        "mov [rdx], rsp",
        "call rsi",
        "jmp {leave}",
        ".cfi_endproc",
        leave = sym leave,
    )
}

#[unsafe(naked)]
unsafe extern "C" fn leave() {
    std::arch::naked_asm!(
        "mov rdx, [rsp]",
        "mov qword ptr [rdx], 0",
        ".irp kept, rdx, r15, r14, r13, r12, rbx, rbp",
        "pop \\kept",
        ".endr",
        "ret",
    )
}

fn own_thread() -> usize {
    // SAFETY: it has no preconditions.
    unsafe { libc::pthread_self() as usize }
}

extern "C" fn on_signal(signal: c_int, info: &mut siginfo_t, context: &mut ucontext_t) {
    let waiter = WAITERS.iter().find(|it| it.thread.load(SeqCst) == own_thread());
    let waiting_stack = waiter.map(|it| it.stack.load(SeqCst)).filter(|&stack| stack != 0);
    let [at, stack] = [REG_RIP, REG_RSP].map(|register| context.uc_mcontext.gregs[register as usize] as usize);
    // SAFETY: the kernel's set of signals starts with the bits of the first 64.
    let may_be_drivers = blocks_requests(unsafe { *(&raw const context.uc_sigmask).cast() });
    let is_kernels = info.si_code > 0 && (waiting_stack.is_some() || may_be_drivers) && is_in_kernel(at, stack);
    let is_nudge = info.si_code == libc::SI_TKILL && kernel_fault().is_some();
    if !is_kernels && !is_nudge {
        let actions = PROGRAM_ACTIONS.get().expect("they are noted before the handler is set");
        return signals::forward(signal, &actions[usize::from(signal == SIGBUS)], info, context);
    }
    // SAFETY: a fault has an address.
    if is_kernels && ADDRESS.set(unsafe { info.si_addr() } as usize).is_ok() {
        park_pool();
        MAY_LEAVE.store(true, SeqCst);
        if std::thread::Builder::new().spawn(lift_waiters).is_err() && waiting_stack.is_none() {
            lift_waiters();
        }
    }
    match waiting_stack {
        _ if is_nudge && !may_be_left(at, context) => {}
        Some(stack) => {
            while !MAY_LEAVE.load(SeqCst) {
                std::thread::yield_now();
            }
            context.uc_mcontext.gregs[REG_RSP as usize] = stack as i64;
            context.uc_mcontext.gregs[REG_RIP as usize] = leave as *const () as i64;
        }
        None if is_kernels || may_be_drivers && (is_in_kernel(at, stack) || is_of_pool()) => loop {
            // SAFETY: it has no preconditions.
            unsafe { libc::pause() };
        },
        None => {}
    }
}

/// The threads of Intel's pool write to the stack of one that waits, so they must stop before it leaves.
fn park_pool() {
    let blocked = |thread: &Path| {
        let status = std::fs::read_to_string(thread.join("status")).ok()?;
        u64::from_str_radix(status.split_once("SigBlk:")?.1.split_whitespace().next()?, 16).ok()
    };
    // One that is at a bad moment goes on.
    for _ in 0..4 {
        for thread in std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten() {
            if let Some(id) = thread.file_name().to_str().and_then(|name| name.parse().ok())
                && blocked(&thread.path()).is_some_and(blocks_requests)
            {
                // SAFETY: the signal comes to our handler.
                unsafe { libc::tgkill(libc::getpid(), id, SIGSEGV) };
            }
        }
        std::thread::sleep(PAUSE);
    }
}

fn is_of_pool() -> bool {
    let mut returns = [std::ptr::null_mut(); 64];
    // SAFETY: it is told the array's length.
    let count = unsafe { libc::backtrace(returns.as_mut_ptr(), returns.len() as c_int) };
    let outermost = returns[..count as usize].iter().map(|&it| it as usize).rfind(|&it| !is_in_libc(it));
    outermost.and_then(library_at).is_some_and(|name| name.starts_with(b"libtbb"))
}

/// One that starts to wait from now on sees the fault first.
fn lift_waiters() {
    let waiting = || WAITERS.iter().map(|it| it.thread.load(SeqCst)).filter(|&thread| thread != 0);
    while waiting().next().is_some() {
        // SAFETY: the thread was in a call of ours a moment ago, so its descriptor is still there.
        waiting().for_each(|thread| _ = unsafe { libc::pthread_kill(thread as libc::pthread_t, SIGSEGV) });
        std::thread::sleep(PAUSE);
    }
}

/// A driver's thread takes none of the signals that others send. A program's own compiled code, as Java's, faults on
/// purpose in threads that do.
fn blocks_requests(blocked: u64) -> bool {
    [libc::SIGINT, libc::SIGTERM, libc::SIGUSR2, libc::SIGWINCH].iter().all(|signal| blocked >> (signal - 1) & 1 == 1)
}

/// The name of the library that holds an address.
fn library_at(address: usize) -> Option<&'static [u8]> {
    // SAFETY: the address is only looked up, and the library stays while this thread runs its code.
    unsafe {
        let mut info: libc::Dl_info = zeroed();
        let is_known = libc::dladdr(address as *const c_void, &raw mut info) != 0;
        is_known.then(|| CStr::from_ptr(info.dli_fname).to_bytes().rsplit(|&byte| byte == b'/').next())?
    }
}

/// Kernels lie in no library, or under PoCL in one that bears their name. They may have called `memcpy` or `memset`,
/// and if that was the last thing, its way back leads to PoCL.
fn is_in_kernel(at: usize, stack: usize) -> bool {
    let is_ours = |name: &[u8]| name.starts_with(b"hip0_") || is_in_libc(at) && name.starts_with(b"libpocl-devices");
    let is_kernels = |address| library_at(address).is_none_or(is_ours);
    // SAFETY: a thread that runs in libc has a stack, on top of which those two have the way back.
    is_kernels(at) || is_in_libc(at) && is_kernels(unsafe { *(stack as *const usize) })
}

fn is_in_libc(address: usize) -> bool {
    library_at(address).is_some_and(|name| name.starts_with(b"libc.so"))
}

/// Within the C library a thread may hold a lock that the program needs, unless it is asleep.
fn may_be_left(at: usize, context: &ucontext_t) -> bool {
    let was_asleep = context.uc_mcontext.gregs[libc::REG_RAX as usize] == -i64::from(libc::EINTR);
    was_asleep || library_at(at).is_none_or(|name| !name.starts_with(b"libc.so") && !name.starts_with(b"ld-"))
}
