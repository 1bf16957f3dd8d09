//! For GPUs, which prefer 32-bit arithmetic and their own instructions.

pub mod approximations;
pub mod displacements;
pub mod loop_peeling;
pub mod packed_arguments;
pub mod sincos;
