//! libhipsparse.so: hipSPARSE and cuSPARSE.
//!
//! `api` exports each function under both vendors' names, and turns handles into [`descriptors`]. An operation checks
//! that these fit together, has [`rows`] present the sparse matrix row by row whatever its format, and launches kernels
//! through a [`queue`]. Nothing adds floats atomically, so results repeat.

mod api;
mod conversions;
mod descriptors;
mod error;
mod factorisation;
mod levels;
mod memory;
mod primitives;
mod products;
mod queue;
mod rows;
mod solve;
mod spgemm;
mod types;
mod vectors;

/// The public headers' constants, and the kernels' arguments.
#[allow(dead_code, non_camel_case_types, non_upper_case_globals)]
mod abi {
    include!(concat!(env!("OUT_DIR"), "/bindings.rs"));
}

include!(concat!(env!("OUT_DIR"), "/unsupported.rs"));
