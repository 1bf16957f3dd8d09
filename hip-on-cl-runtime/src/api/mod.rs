//! The C boundary: one file for each topic of HIP's API. A function here checks its arguments in the order in which
//! AMD's runtime does, and calls the layers below. `cuda` has CUDA's APIs, on top of these.
#![allow(non_snake_case, non_upper_case_globals)]

mod advice;
mod allocation;
mod attributes;
mod boundary;
mod contexts;
mod cooperative;
mod copies;
mod cuda;
mod devices;
mod errors;
mod events;
mod fills;
mod functions;
mod graphs;
mod launches;
mod libraries;
mod linking;
mod lookup;
mod module_launches;
mod modules;
mod nvtx;
mod occupancy;
mod per_thread;
mod pointers;
mod pools;
mod properties;
mod registration;
mod stream_values;
mod streams;
mod strided_copies;
mod textures;
mod unsupported;

use boundary::{In, Out, entry};
