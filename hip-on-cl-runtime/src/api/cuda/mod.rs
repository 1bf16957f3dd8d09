//! CUDA's runtime and driver APIs, as a layer on HIP's.
//!
//! build/ generates an entry point for each function that include/cuda declares, with the header's signature:
//!
//! | If the function | its entry point |
//! |---|---|
//! | is in `cuda_names::GAPS` | answers "not supported" |
//! | is a `pub fn` of a file here, or a `pub use` of one | calls that, whose parameters may be any types of the same size |
//! | is neither | calls its twin in the tables of `cuda_names` |
//!
//! For the last, the build compares the two functions' parameters by their layouts and numbers. A struct that differs
//! needs a [`boundary::ToHip`] or [`boundary::FromHip`], and any other difference a body.

mod boundary;
mod contexts;
mod copies;
mod devices;
mod errors;
mod exports;
mod functions;
mod graph_nodes;
mod graphs;
mod launches;
mod lookup;
mod memory;
mod modules;
mod streams;
mod textures;

/// What every file here uses.
mod prelude {
    pub use std::ffi::{c_char, c_void};
    pub use std::ptr::null_mut;

    pub use hip_abi::cuda::*;
    pub use hip_abi::*;

    pub(super) use super::boundary::{FromHip, ToHip, hip, with_members};
    pub use crate::api::boundary::{In, Out};
    pub use crate::device::Device;
    pub use crate::error::{Error, Result, ensure, valid};
}

/// As `CUDA_VERSION` has it.
const VERSION: i32 = hip_abi::cuda::CUDA_VERSION as i32;
