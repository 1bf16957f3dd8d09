//! A driver's LLVM takes over fifteen signals and the alternate stack, once. The program gets them back.

use std::ffi::{c_int, c_void};
use std::mem::zeroed;
use std::ptr::{null, null_mut};
use std::sync::OnceLock;

use libc::{SIGFPE, sigaction, siginfo_t, sigset_t};

use super::libraries;

/// Real-time signals follow, which LLVM leaves alone.
const STANDARD: std::ops::Range<c_int> = 1..32;
/// A thread that blocks one of these is killed by it, without the program's handler.
const FAULTS: [c_int; 6] = [libc::SIGSEGV, libc::SIGBUS, SIGFPE, libc::SIGILL, libc::SIGTRAP, libc::SIGSYS];

/// Keeps signals from this thread until it is dropped, and from the threads that it starts for good. A program that
/// takes a signal with `sigwait` counts on no other thread's accepting it.
pub struct Blocked(sigset_t);

impl Blocked {
    pub fn new() -> Self {
        // SAFETY: the pointers are to sets, and zeros are an empty one.
        unsafe {
            let (mut blocked, mut own) = (zeroed(), zeroed());
            libc::sigfillset(&raw mut blocked);
            FAULTS.iter().for_each(|&fault| _ = libc::sigdelset(&raw mut blocked, fault));
            libc::pthread_sigmask(libc::SIG_SETMASK, &raw const blocked, &raw mut own);
            Self(own)
        }
    }
}

impl Drop for Blocked {
    fn drop(&mut self) {
        // SAFETY: the pointer is to a set.
        unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &raw const self.0, null_mut()) };
    }
}

pub struct Handlers {
    actions: Vec<(c_int, sigaction)>,
    stack: libc::stack_t,
}

impl Handlers {
    pub fn save() -> Self {
        let mut stack = libc::stack_t { ss_sp: null_mut(), ss_flags: libc::SS_DISABLE, ss_size: 0 };
        // SAFETY: it only writes `stack`.
        unsafe { libc::sigaltstack(null(), &raw mut stack) };
        Self { actions: STANDARD.map(|signal| (signal, action(signal))).collect(), stack }
    }

    /// Leaves what another of the program's threads has installed meanwhile.
    pub fn restore(self) {
        for (signal, saved) in self.actions {
            let current = action(signal);
            if current.sa_sigaction == saved.sa_sigaction {
                continue;
            }
            libraries::for_each_of_drivers(|library| match library.contains(current.sa_sigaction) {
                true if signal == SIGFPE && library.is_named("libpocl") => Division::share(saved, current),
                true => set_action(signal, &saved),
                false => {}
            });
        }
        // SAFETY: it is the stack that this thread had.
        unsafe { libc::sigaltstack(&raw const self.stack, null_mut()) };
    }
}

pub fn action(signal: c_int) -> sigaction {
    // SAFETY: zeros are the default action, and the call only writes it.
    unsafe {
        let mut action = zeroed();
        sigaction(signal, null(), &raw mut action);
        action
    }
}

pub fn set_action(signal: c_int, action: &sigaction) {
    // SAFETY: the action is one that the process has had, or a handler of ours.
    unsafe { sigaction(signal, action, null_mut()) };
}

/// PoCL steps over a kernel's integer division by zero in a handler of SIGFPE, which must not get the program's faults.
struct Division {
    program: sigaction,
    driver: sigaction,
}

static DIVISION: OnceLock<Division> = OnceLock::new();

impl Division {
    fn share(program: sigaction, driver: sigaction) {
        DIVISION.get_or_init(|| Self { program, driver });
        let sa_flags = program.sa_flags & !libc::SA_RESETHAND | libc::SA_SIGINFO;
        set_action(SIGFPE, &sigaction { sa_sigaction: Self::dispatch as *const () as usize, sa_flags, ..program });
    }

    extern "C" fn dispatch(signal: c_int, info: &mut siginfo_t, context: &mut libc::ucontext_t) {
        const INTEGER_DIVISION: c_int = 1;
        let Some(Self { program, driver }) = DIVISION.get() else { return };
        // A driver's thread has the mask of `Blocked`, which programs have no reason to choose.
        // SAFETY: the pointer is to a set.
        let blocks = |signal| unsafe { libc::sigismember(&raw const context.uc_sigmask, signal) } == 1;
        let may_block = |signal: &c_int| ![libc::SIGKILL, libc::SIGSTOP].contains(signal);
        let is_drivers = STANDARD.filter(may_block).all(|signal| blocks(signal) != FAULTS.contains(&signal));
        let action = if is_drivers && info.si_code == INTEGER_DIVISION { driver } else { program };
        forward(signal, action, info, context);
    }
}

/// Does in a handler of ours what `action` would have done.
pub fn forward(signal: c_int, action: &sigaction, info: &mut siginfo_t, context: &mut libc::ucontext_t) {
    let was_sent = info.si_code <= 0;
    match action.sa_sigaction {
        libc::SIG_IGN if was_sent => {}
        libc::SIG_DFL | libc::SIG_IGN => {
            set_action(signal, action);
            // SAFETY: it has no preconditions. A fault needs no help, as it happens again.
            was_sent.then(|| unsafe { libc::raise(signal) });
        }
        handler => {
            if action.sa_flags & libc::SA_RESETHAND != 0 {
                set_action(signal, &sigaction { sa_sigaction: libc::SIG_DFL, ..*action });
            }
            type Handler = extern "C" fn(c_int, *mut siginfo_t, *mut c_void);
            // SAFETY: Linux on x86-64 calls every handler with these three arguments.
            let handler = unsafe { std::mem::transmute::<usize, Handler>(handler) };
            handler(signal, info, std::ptr::from_mut(context).cast());
        }
    }
}
