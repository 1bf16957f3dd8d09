//! What a program was built for. The runtime reports that, so that host code and device code choose alike.

/// nvcc 13's, as the 75 of `sm_75`.
pub const DEFAULT_CUDA_CAPABILITY: u32 = 75;

pub const DEFAULT_WARP_SIZE: u32 = 32;

/// The capability follows. hip/detail/identity.h names a function so.
const PREFIX: &str = "__hipspv_capability_";

pub fn capability_in(symbol: &str) -> Option<u32> {
    symbol.strip_prefix(PREFIX)?.parse().ok()
}
