//! Faults of drivers' compilers that no build option reaches, but a variable of the environment does.

use std::env;
use std::ffi::CStr;

use super::{Quirk, Quirks};
use crate::host::environment;
use crate::probe::{Driver, Probe};

const INTEL_OPTIONS: &CStr = c"CL_CONFIG_LLVM_OPTIONS";
const POCL_LOOPS: &CStr = c"POCL_FORCE_PARALLEL_OUTER_LOOP";

const INTEL_SWITCHES: [(Quirk, &str, u32); 6] = [
    (Quirk::LoopUnswitching, "-unswitch-threshold", 0),
    (Quirk::LoopPeeling, "-unroll-allow-peeling", 0),
    // The pass that unrolls whole loops heeds only this one.
    (Quirk::LoopPeeling, "-unroll-peel-max-count", 0),
    // With chains of up to 8 it still crashes on ggml's attention.
    (Quirk::BarrierRecomputation, "-sycl-barrier-copy-instruction-threshold", 0),
    // Vectors across work-items stay.
    (Quirk::InnerLoopVectoriser, "-disable-auto-vec-dir-insert", 1),
    (Quirk::ScalarToVector, "-disable-x86-scalar-to-vector", 1),
];

/// Gives the variable's value that this device's compiler will see.
pub fn set_for(probe: &Probe, quirks: Quirks) -> Option<String> {
    let users = |variable: &CStr| env::var(variable.to_str().ok()?).ok();
    let (library, variable, value) = match probe.driver {
        Driver::Intel if probe.is_cpu() => {
            ("libintelocl", INTEL_OPTIONS, intel_options(quirks, users(INTEL_OPTIONS).unwrap_or_default()))
        }
        // It adds barriers to loops. With those in a branch, a group of one work-item runs some code twice.
        Driver::Pocl if quirks.contains(Quirk::ParallelOuterLoops) => {
            ("libpocl", POCL_LOOPS, users(POCL_LOOPS).unwrap_or_else(|| "0".into()))
        }
        Driver::Pocl => return users(POCL_LOOPS),
        _ => return None,
    };
    environment::set(library, variable, &value);
    Some(value)
}

/// Adds those to which the user has given no value.
fn intel_options(quirks: Quirks, users: String) -> String {
    let missing = INTEL_SWITCHES.iter().filter(|(quirk, name, _)| quirks.contains(*quirk) && !users.contains(name));
    let ours: String = missing.map(|(_, name, value)| format!(" {name}={value}")).collect();
    (users + &ours).trim_start().to_owned()
}
