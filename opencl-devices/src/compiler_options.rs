//! Faults of drivers' compilers that no build option reaches, but a variable of the environment does.

use std::env;

use crate::probe::{Driver, Probe};

const INTEL_OPTIONS: &str = "CL_CONFIG_LLVM_OPTIONS";
const POCL_LOOPS: &str = "POCL_FORCE_PARALLEL_OUTER_LOOP";

pub fn set_for(probes: &[Probe]) {
    for probe in probes.iter().filter(|probe| probe.is_cpu()) {
        match probe.driver {
            Driver::Intel => {
                // Copies of a loop for each side of a branch have a join that its vectoriser misses.
                add_intel_option("-unswitch-threshold", 0);
                // It loses threads after it has taken the first round out of a loop with barriers.
                add_intel_option("-unroll-allow-peeling", 0);
                // These options are Intel's own, and a release that does not know one ends the process.
                if probe.device.driver_version().is_ok_and(|it| it.starts_with("2026.")) {
                    // It recomputes values after a barrier, and crashes on some that take more than eight instructions.
                    add_intel_option("-sycl-barrier-copy-instruction-threshold", 8);
                    // When it vectorises a loop within one work-item, it can lose the start of the loop's counter.
                    // Vectors across work-items stay.
                    add_intel_option("-disable-auto-vec-dir-insert", 1);
                }
            }
            // PoCL 7 adds barriers to loops. With those in a branch, a group of one work-item runs some code twice.
            Driver::Pocl if env::var_os(POCL_LOOPS).is_none() => set(POCL_LOOPS, "0"),
            _ => {}
        }
    }
}

/// The variable's value that this device's compiler will see.
pub fn in_force(probe: &Probe) -> Option<String> {
    match probe.driver {
        Driver::Intel => env::var(INTEL_OPTIONS).ok(),
        Driver::Pocl => env::var(POCL_LOOPS).ok(),
        _ => None,
    }
}

/// Unless the user has given it a value.
fn add_intel_option(name: &str, value: u32) {
    let options = env::var(INTEL_OPTIONS).unwrap_or_default();
    if !options.contains(name) {
        set(INTEL_OPTIONS, format!("{options} {name}={value}").trim_start());
    }
}

fn set(variable: &str, value: &str) {
    // SAFETY: this races only with a thread that reads the environment through libc in this instant, during the
    // program's first HIP call.
    unsafe { env::set_var(variable, value) };
}
