//! The entry points that build/ generates.
// Each is sound because CUDA asks of its caller what the function that it calls does. The build has compared the types
// that are transmuted for a twin, and a body's are `In`, `Out`, integers and handles.
#![allow(unsafe_op_in_unsafe_fn, unnecessary_transmutes, unused_variables, clippy::all)]

use std::mem::transmute;

use hip_abi::cuda::*;
use hip_abi::dim3;

use super::boundary::{FromHip, ToHip, cleared, driver_entry, renumbered, result, runtime_entry};
use crate::api::boundary::{In, Out, need_device};
use crate::api::per_thread::PerThreadDefault;
use crate::api::unsupported::refuse;

include!(concat!(env!("OUT_DIR"), "/exports.rs"));
