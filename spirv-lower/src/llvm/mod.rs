//! LLVM's IR as plain handles. inkwell owns the context and the modules, but its typed values cannot describe all
//! that clang makes (constant expressions, flags, debug locations), so the rest goes through the C API, here only.

/// Calls LLVM's C API. For this module alone.
macro_rules! ffi {
    ($call:expr) => {
        // SAFETY: every handle that this module passes came from LLVM, and its lifetime keeps the context alive. Each
        // method names the kind of value that it is for, and the crate looks at the kind or opcode first. Handles are
        // not kept across the two calls that free values, `Value::erase` and `Module::run_passes`.
        unsafe { $call }
    };
}

mod attributes;
mod builder;
mod debug;
mod module;
mod types;
mod value;

pub use attributes::{Attribute, Place};
pub use builder::Builder;
pub use debug::DebugLocation;
pub use inkwell::llvm_sys::{
    LLVMAtomicOrdering as Ordering, LLVMAtomicRMWBinOp as Update, LLVMIntPredicate as IntPredicate,
    LLVMOpcode as Opcode, LLVMRealPredicate as FloatPredicate, LLVMValueKind as Kind,
};
pub use module::Module;
pub use types::{DataLayout, Shape, Ty};
pub use value::{FastMath, Value};

use std::ffi::{CStr, c_char};
use std::sync::Once;

/// Sets LLVM's command-line options, which belong to the process and can be set only once.
pub fn configure_once(options: &[&'static CStr]) {
    static DONE: Once = Once::new();
    DONE.call_once(|| {
        let words: Vec<_> = [c"hipspv"].iter().chain(options).map(|word| word.as_ptr()).collect();
        ffi!(inkwell::llvm_sys::support::LLVMParseCommandLineOptions(words.len() as i32, words.as_ptr(), c"".as_ptr()));
    });
}

/// Copies bytes that LLVM owns; `read` gives their address and sets their number.
fn bytes_from(read: impl FnOnce(*mut usize) -> *const c_char) -> Vec<u8> {
    let mut length = 0;
    let start = read(&mut length);
    if length == 0 { Vec::new() } else { ffi!(std::slice::from_raw_parts(start.cast(), length)).to_vec() }
}

fn text_from(read: impl FnOnce(*mut usize) -> *const c_char) -> String {
    String::from_utf8_lossy(&bytes_from(read)).into_owned()
}

/// Takes a string that LLVM allocated for the caller.
fn take_message(message: *mut c_char) -> String {
    let text = ffi!(CStr::from_ptr(message)).to_string_lossy().into_owned();
    ffi!(inkwell::llvm_sys::core::LLVMDisposeMessage(message));
    text
}
