//! Fits a stored kernel to a device and to a launch, and gives what the device's driver can build.

mod facts;
mod fitted;
mod specialiser;
mod target;

pub use facts::{Facts, Launch};
pub use fitted::*;
pub use specialiser::Specialiser;
pub use target::*;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("its code is damaged: {0}")]
    Damaged(String),
    #[error("it uses double precision, and the device has no fp64")]
    NoFp64,
    #[error("it uses 64-bit atomics, and the device has none")]
    NoInt64Atomics,
    #[error("it needs {needed} bytes of shared memory, and the device has {available}")]
    SharedMemory { needed: u32, available: u32 },
}

pub fn fit(kernel: &bundle::Kernel, _warp_size: u32, _target: &Target, _facts: &Facts) -> Result<Fitted, Error> {
    Err(Error::Damaged(format!("no reader for {}", kernel.name)))
}
