//! libhipspv.so: HIP's runtime API on OpenCL.
//!
//! [`api`] is the C boundary: it checks raw arguments and calls the core, which never imports it. In the core,
//! all device work is a [`stream::Command`] that [`stream::Stream::submit`] takes, and every wait that the program
//! can observe ends in [`completion`]. Only [`opencl`] calls the driver.

mod api;
mod cache;
mod code;
mod completion;
mod device;
mod error;
mod exit;
mod graph;
mod memory;
mod opencl;
mod profile;
mod report;
mod stack;
mod stream;
mod texture;
mod thread;
