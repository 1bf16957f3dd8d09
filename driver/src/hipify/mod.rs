//! Ports CUDA source code to HIP.
//!
//! [`port`] rewrites one file's bytes, token by token, from the tables in [`cuda_names`], and lists what a person must look
//! at. [`run`] is the command around it.

mod command;
mod files;
mod launches;
mod names;
mod overloads;
mod port;
mod report;
mod review;
mod tokens;

pub use command::{Args, run, with_double_dashes};
pub use port::{Change, Options, Port, port};
pub use review::{Concern, Finding};
