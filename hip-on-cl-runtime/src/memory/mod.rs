//! Allocations: where they lie, how long they last, and who has them.

mod access;
mod address_map;
mod advice;
mod allocation;
mod arena;
mod attachment;
mod deferred;
mod heap;
pub mod host_pointers;
pub mod mirror;
mod overflow;
mod pool;
mod spares;
mod timeline;
mod vector_clock;
pub mod watch;

pub use access::{copy_now, host_reaches};
pub use address_map::{Place, find, find_for_kernel, free_all, is_with_program, take_from_program};
pub use advice::Advice;
pub use allocation::{Allocation, Kind, is_mapped};
pub use arena::{Arenas, free_bytes};
pub use attachment::Attachment;
pub use heap::Heap;
pub use overflow::Overflow;
pub use pool::{Gauge, Pool, Pools};
pub use timeline::Timeline;
pub use vector_clock::VectorClock;
