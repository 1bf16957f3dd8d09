//! For drivers that run threads as the lanes of a processor's vectors.

pub mod block_fences;
pub mod lane_arithmetic;
pub mod loop_unrotation;
pub mod merged_blocks;
pub mod ragged_rows;
pub mod split_indices;
pub mod wide_indices;
pub mod wide_vectors;
pub mod work_item_loops;
