//! How the lanes of a warp pass values, once the control passes have brought them to each site together.

pub mod block_votes;
mod lanes;
pub mod ptx;
mod scratch;
pub mod shared_memory;
pub mod sub_groups;

pub use lanes::{fold_lanes, has_lane, source_lane, source_of, zero_if_absent};
pub use scratch::Scratch;
