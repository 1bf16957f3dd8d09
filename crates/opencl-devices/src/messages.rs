//! Lines for the user, on standard error.

use std::fmt::Arguments;
use std::io::Write;
use std::sync::LazyLock;

/// Says something that the user must know.
#[macro_export]
macro_rules! complain {
    ($($text:tt)*) => { $crate::messages::print(format_args!($($text)*)) };
}

/// Explains a decision, if `HIPSPV_LOG` asks for that.
#[macro_export]
macro_rules! log {
    ($($text:tt)*) => {
        if $crate::messages::logging() {
            $crate::complain!($($text)*)
        }
    };
}

pub fn logging() -> bool {
    static LOGGING: LazyLock<bool> = LazyLock::new(|| crate::settings::switch("HIPSPV_LOG"));
    *LOGGING
}

pub fn print(text: Arguments) {
    // One write keeps threads' lines apart, and a closed stream is no reason to fail a call.
    let _ = std::io::stderr().write_all(format!("hipspv: {text}\n").as_bytes());
}
