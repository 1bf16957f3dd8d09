//! Allocations, and the copies and fills between them.

mod access;
mod address_map;
mod advice;
mod allocation;
mod arena;
mod attachment;
mod copy;
mod fill;
mod heap;
mod horizon;
pub mod mirror;
mod pool;
mod region;
mod staging;

pub use address_map::{Place, find, find_for_kernel, free_all, is_with_program, take_from_program};
pub use advice::Advice;
pub use allocation::{Allocation, Kind};
pub use arena::Arenas;
pub use attachment::{Attached, Attachment};
pub use copy::Copy;
pub use fill::Fill;
pub use heap::Heap;
pub use horizon::Horizon;
pub use pool::{Gauge, Pool, Pools};
pub use region::{Extent, Strided};
