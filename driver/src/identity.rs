//! What a program was built for. The runtime reports that, so that host code and device code choose alike.

use opencl_devices::Target;

/// nvcc 13's, as the 75 of `sm_75`.
pub const DEFAULT_CUDA_CAPABILITY: u32 = 75;

/// Those that nvcc lists, as far as we have their instructions.
pub const CAPABILITIES: [u32; 4] = [75, 80, 86, 87];

/// The last before matrix units. It has dot products of bytes.
const WITHOUT_MATRIX_UNITS: u32 = 61;

pub const DEFAULT_WARP_SIZE: u32 = 32;

/// The capability follows. hip/detail/identity.h names a function so.
const PREFIX: &str = "__hipspv_capability_";

pub fn capability_in(symbol: &str) -> Option<u32> {
    symbol.strip_prefix(PREFIX)?.parse().ok()
}

/// The capability for which programs choose the kernels that are fastest on a device.
fn suited_to(target: &Target) -> u32 {
    match target.ptx {
        None | Some(..75) => WITHOUT_MATRIX_UNITS,
        Some(own) if CAPABILITIES.contains(&own) => own,
        // The large GPUs have 8.0's shared memory, and the others 8.6's.
        Some(90..120) => 80,
        Some(_) => 86,
    }
}

/// That of the default device.
pub fn suited_capability() -> Option<u32> {
    Some(suited_to(&opencl_devices::visible().ok()?.first()?.target))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_gets_the_nearest_capability_whose_instructions_we_have() {
        let suited = |ptx| suited_to(&Target { ptx, ..Target::default() });
        assert_eq!([None, Some(70), Some(75), Some(89), Some(90), Some(120)].map(suited), [61, 61, 75, 86, 80, 86]);
    }
}
