//! For Intel's runtimes, most of them for the CPU's.

pub mod denormal_fmod;
pub mod early_exits;
pub mod hoisted_loads;
pub mod joins;
pub mod nan_to_unsigned;
pub mod negated_signs;
pub mod pointer_cycles;
pub mod sole_pointer;
pub mod speculated_private_loads;
pub mod uniform_negations;
pub mod wide_conversions;
