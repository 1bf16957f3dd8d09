//! The passes without which a kernel would not build, or would give another answer than a GPU.

pub mod atomics;
pub mod byte_permutes;
pub mod clock;
pub mod decoy;
pub mod divisors;
pub mod float;
pub mod guarded_loads;
pub mod integer_pointers;
pub mod joins;
pub mod names;
pub mod negations;
pub mod polling;
pub mod private_indices;
pub mod registers;
pub mod sole_pointer;
pub mod stack;
