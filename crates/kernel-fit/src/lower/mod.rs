//! The passes that give a device what it lacks. Without them a kernel would not build, or would give another answer
//! than a GPU.

pub mod async_copies;
pub mod atomics;
pub mod block_shape;
pub mod byte_permutes;
pub mod clock;
pub mod dot_products;
pub mod fast_intrinsics;
pub mod fixed_shared;
pub mod fma;
pub mod folded_blocks;
pub mod half;
pub mod host_pointers;
pub mod integer_pointers;
pub mod math_library;
pub mod misalignment;
pub mod names;
pub mod ptx_capability;
pub mod registers;
pub mod rounding;
pub mod shared_overflow;
pub mod sleeps;
pub mod soft_doubles;
pub mod stack;
