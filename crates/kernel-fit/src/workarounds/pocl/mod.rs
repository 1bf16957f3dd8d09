//! For PoCL on a CPU.

pub mod division_traps;
pub mod work_item_loops;
