//! For NVIDIA's assembler.

pub mod nan_to_integer;
pub mod narrow_negations;
pub mod special_values;
