//! Faults of drivers' compilers that no build option reaches, but a variable of the environment does.

use std::env;

use crate::probe::{Driver, Probe};

pub fn set_for(probes: &[Probe]) {
    for (variable, value) in probes.iter().filter(|probe| probe.is_cpu()).filter_map(remedy) {
        if env::var_os(variable).is_none() {
            // SAFETY: this races only with a thread that reads the environment through libc in this instant, during
            // the program's first HIP call.
            unsafe { env::set_var(variable, value) };
        }
    }
}

fn remedy(probe: &Probe) -> Option<(&'static str, &'static str)> {
    match probe.driver {
        // It recomputes values after a barrier, and crashes on some that take more than eight instructions. Another
        // release may not know the option.
        Driver::Intel if probe.device.driver_version().is_ok_and(|it| it.starts_with("2026.")) => {
            Some(("CL_CONFIG_LLVM_OPTIONS", "-sycl-barrier-copy-instruction-threshold=8"))
        }
        // PoCL 7 adds barriers to loops. With those in a branch, a group of one work-item runs some code twice.
        Driver::Pocl => Some(("POCL_FORCE_PARALLEL_OUTER_LOOP", "0")),
        _ => None,
    }
}
