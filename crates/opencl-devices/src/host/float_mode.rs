//! The rounding mode, flush-to-zero and traps belong to a thread. Compilers fold constants with them, and Intel's
//! runtime runs kernels in any thread that waits.

use std::arch::asm;
use std::marker::PhantomData;

/// Round to nearest, keep denormals, and trap on nothing.
const DEFAULT_SSE: u32 = 0x1f80;
const DEFAULT_X87: u16 = 0x37f;
/// The exceptions that have occurred.
const SSE_FLAGS: u32 = 0x3f;

/// Gives the thread its own mode and flags back when dropped. It only reads two registers if nothing differs.
pub struct DefaultFloatMode {
    sse: u32,
    x87: u16,
    _of_this_thread: PhantomData<*const ()>,
}

impl DefaultFloatMode {
    #[inline]
    pub fn enter() -> Self {
        let own = Self { sse: sse(), x87: x87(), _of_this_thread: PhantomData };
        if own.sse & !SSE_FLAGS != DEFAULT_SSE {
            set_sse(DEFAULT_SSE);
        }
        if own.x87 != DEFAULT_X87 {
            set_x87(DEFAULT_X87);
        }
        own
    }
}

impl Drop for DefaultFloatMode {
    #[inline]
    fn drop(&mut self) {
        if sse() != self.sse {
            set_sse(self.sse);
        }
        if x87() != self.x87 {
            set_x87(self.x87);
        }
    }
}

#[inline]
fn sse() -> u32 {
    let mut word = 0;
    // SAFETY: it writes only `word`.
    unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut word, options(nostack, preserves_flags)) };
    word
}

#[inline]
fn x87() -> u16 {
    let mut word = 0;
    // SAFETY: it writes only `word`.
    unsafe { asm!("fnstcw [{}]", in(reg) &raw mut word, options(nostack, preserves_flags)) };
    word
}

fn set_sse(word: u32) {
    // SAFETY: the mode is the one that Rust assumes, or that of the C caller to which the thread is returning.
    unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const word, options(nostack)) };
}

/// Clears the flags if one of them would trap in the new mode, as the x87 unit does at its next instruction.
fn set_x87(word: u16) {
    const EXCEPTIONS: u16 = 0x3f;
    // SAFETY: as for `set_sse`.
    unsafe {
        let status: u16;
        asm!("fnstsw ax", out("ax") status, options(nomem, nostack));
        if status & !word & EXCEPTIONS != 0 {
            asm!("fnclex", options(nomem, nostack));
        }
        asm!("fldcw [{}]", in(reg) &raw const word, options(nostack));
    }
}
