//! The passes for [quirks](opencl_devices::quirks), each named as its quirk is. Those that several drivers need are
//! here, and the others in their driver's folder.

pub mod cached_volatiles;
mod decoy;
pub mod intel;
pub mod mesa;
pub mod nvidia;
pub mod pocl;
pub mod shared_variables;
pub mod speculated_divisions;
pub mod zero_dividends;
pub mod zink;
