//! The host APIs of hipRAND and cuRAND. The engines and distributions themselves are in `include/hiprand/detail`, which
//! the device APIs and `kernels/` share.
//!
//! `api` checks arguments, a `generator` turns a request into a kernel's work, and a `place` runs it. `sobol` and
//! `poisson` compute tables, and `memory` holds them.

mod api;
mod error;
mod generator;
mod memory;
mod place;
mod poisson;
mod sobol;

#[allow(dead_code, non_camel_case_types, non_upper_case_globals, unused_imports)]
mod c {
    include!(concat!(env!("OUT_DIR"), "/bindings.rs"));
}

include!(concat!(env!("OUT_DIR"), "/unsupported.rs"));
