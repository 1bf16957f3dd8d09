//! The passes that only make a kernel faster. They use what a launch proves, which no compiler knows ahead of time,
//! and put the code in the form that each kind of driver optimises best.

pub mod aliasing;
pub mod arithmetic;
pub mod barriers;
pub mod calls;
pub mod constants;
pub mod cpu;
pub mod descriptors;
pub mod gpu;
pub mod load_store_vectoriser;
pub mod private_scalars;
