//! Mesa's rusticl shows most GPUs, and every GPU's doubles, only to a process whose environment asks for them.

use std::env;

use crate::host::environment;

pub const LIBRARY: &str = "libRusticlOpenCL";
pub const DRIVERS_VARIABLE: &str = "RUSTICL_ENABLE";

/// Zink is left out: it would show each GPU once more, and start every Vulkan driver.
const GPU_DRIVERS: &str = "radeonsi,iris,nouveau,asahi,freedreno,panfrost";

/// Must come before the first call to OpenCL. A variable that the user has set stays.
pub fn enable_gpus() {
    if env::var_os(DRIVERS_VARIABLE).is_none() {
        environment::set(LIBRARY, c"RUSTICL_ENABLE", GPU_DRIVERS);
    }
    if env::var_os("RUSTICL_FEATURES").is_none() {
        environment::set(LIBRARY, c"RUSTICL_FEATURES", "fp64");
    }
    environment::follow_loader();
}
