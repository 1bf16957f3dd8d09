//! What a program was built for. The runtime reports that, so that host code and device code choose alike.

use formats::bundle::{Bundle, SegmentKind, Variable};

/// nvcc 13's, as the 75 of `sm_75`.
pub const DEFAULT_CUDA_CAPABILITY: u32 = 75;

pub const DEFAULT_WARP_SIZE: u32 = 32;

/// The capability follows. hip/detail/identity.h names a function so, and the runtime looks for such a variable.
const PREFIX: &str = "__hipspv_capability_";

pub fn capability_in(symbol: &str) -> Option<u32> {
    symbol.strip_prefix(PREFIX)?.parse().ok()
}

/// Release 0.1.0 recorded none.
pub fn capability_of(bundle: &Bundle) -> Option<u32> {
    bundle.variables.iter().find_map(|variable| capability_in(variable.name))
}

/// The bundle's bytes with the capability, as the name of a variable that takes no memory.
pub fn with_capability(bundle: Bundle, capability: u32) -> Vec<u8> {
    let name = format!("{PREFIX}{capability}");
    let mut bundle: Bundle = bundle;
    let place = bundle.variables.partition_point(|variable| variable.name < &*name);
    bundle.variables.insert(place, Variable { name: &name, segment: SegmentKind::Global, offset: 0, size: 0 });
    bundle.to_bytes()
}
