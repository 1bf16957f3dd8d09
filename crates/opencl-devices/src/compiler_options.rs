//! Faults of drivers' compilers that no build option reaches, but a variable of the environment does.

use std::env;
use std::ffi::CStr;

use crate::host::environment;
use crate::probe::{Driver, Probe};

const INTEL_OPTIONS: &CStr = c"CL_CONFIG_LLVM_OPTIONS";
const POCL_LOOPS: &CStr = c"POCL_FORCE_PARALLEL_OUTER_LOOP";

/// Gives the variable's value that this device's compiler will see.
pub fn set_for(probe: &Probe) -> Option<String> {
    let users = |variable: &CStr| env::var(variable.to_str().ok()?).ok();
    let (library, variable, value) = match probe.driver {
        Driver::Intel if probe.is_cpu() => {
            ("libintelocl", INTEL_OPTIONS, intel_options(probe, users(INTEL_OPTIONS).unwrap_or_default()))
        }
        // PoCL 7 adds barriers to loops. With those in a branch, a group of one work-item runs some code twice.
        Driver::Pocl if probe.is_cpu() => ("libpocl", POCL_LOOPS, users(POCL_LOOPS).unwrap_or_else(|| "0".into())),
        Driver::Pocl => return users(POCL_LOOPS),
        _ => return None,
    };
    environment::set(library, variable, &value);
    Some(value)
}

/// Adds those to which the user has given no value.
fn intel_options(probe: &Probe, mut options: String) -> String {
    let mut add = |name: &str, value: u32| {
        if !options.contains(name) {
            options = format!("{options} {name}={value}").trim_start().to_owned();
        }
    };
    // Copies of a loop for each side of a branch have a join that its vectoriser misses.
    add("-unswitch-threshold", 0);
    // It loses threads after it has taken the first round out of a loop with barriers.
    add("-unroll-allow-peeling", 0);
    // These options are Intel's own, and a release that does not know one ends the process.
    if probe.device.driver_version().is_ok_and(|it| it.starts_with("2026.")) {
        // It recomputes values after a barrier, and crashes on some that take more than eight instructions.
        add("-sycl-barrier-copy-instruction-threshold", 8);
        // When it vectorises a loop within one work-item, it can lose the start of the loop's counter.
        // Vectors across work-items stay.
        add("-disable-auto-vec-dir-insert", 1);
        // It makes invalid code as it moves a network of scalar minima and maxima to vector registers.
        add("-disable-x86-scalar-to-vector", 1);
    }
    options
}
