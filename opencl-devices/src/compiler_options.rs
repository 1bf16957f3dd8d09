//! A fault of Intel's CPU runtime that no build option reaches.
//!
//! Its compiler recomputes values after a barrier, and crashes on some that take more than eight instructions. A
//! variable that it reads when the first context is made lowers that limit.

use std::env;

use crate::probe::{Driver, Probe};

const VARIABLE: &str = "CL_CONFIG_LLVM_OPTIONS";
const SHORT_COPIES: &str = "-sycl-barrier-copy-instruction-threshold=8";

pub fn set_for(probes: &[Probe]) {
    // Another release may not know the option.
    let has_fault = |probe: &Probe| {
        probe.driver == Driver::Intel
            && probe.is_cpu()
            && probe.device.driver_version().is_ok_and(|it| it.starts_with("2026."))
    };
    if probes.iter().any(has_fault) && env::var_os(VARIABLE).is_none() {
        // SAFETY: this races only with a thread that reads the environment through libc in this instant, during the
        // program's first HIP call.
        unsafe { env::set_var(VARIABLE, SHORT_COPIES) };
    }
}
