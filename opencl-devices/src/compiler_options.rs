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
                // It recomputes values after a barrier, and crashes on some that take more than eight instructions.
                // Another release may not know the option.
                if probe.device.driver_version().is_ok_and(|it| it.starts_with("2026.")) {
                    add_intel_option("-sycl-barrier-copy-instruction-threshold", 8);
                }
            }
            // PoCL 7 adds barriers to loops. With those in a branch, a group of one work-item runs some code twice.
            Driver::Pocl if env::var_os(POCL_LOOPS).is_none() => set(POCL_LOOPS, "0"),
            _ => {}
        }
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
