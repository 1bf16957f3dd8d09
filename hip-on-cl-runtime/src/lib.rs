//! libhipspv.so: HIP's runtime API on OpenCL.
//!
//! The modules are layers, listed here from the top. Each uses only those in later groups, as tests/layers.rs checks.
//! All device work is a [`submit::Command`], and every wait that the program can observe ends in
//! [`stream::completion`].

mod api;

mod lifecycle;

mod graph;

mod submit;

mod code;
mod texture;
mod transfer;

mod stream;

mod report;

mod memory;

mod check;
mod device;
mod profile;

mod opencl;

mod cache;
mod process;
mod stack;
mod thread;

mod error;
