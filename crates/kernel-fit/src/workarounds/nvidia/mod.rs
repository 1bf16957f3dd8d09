//! For NVIDIA's assembler.

pub mod narrow_negations;
pub mod special_values;
