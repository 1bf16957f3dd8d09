//! Tells the optimiser what the functions of include/hip/detail/primitives.h do.

use crate::llvm::{Attribute, Builder, Module, Place, Value};

const MAX_BLOCK_SIZE: u32 = 1024;
const MAX_GRID_SIZE: u32 = i32::MAX as u32;

pub fn annotate(module: &Module) {
    for function in module.functions().filter(|function| function.is_declaration()) {
        let name = function.name();
        match name.strip_prefix("__hipspv_").unwrap_or_default() {
            "thread_index" => make_coordinate(function, 0..MAX_BLOCK_SIZE),
            "block_size" => make_coordinate(function, 1..MAX_BLOCK_SIZE + 1),
            "block_index" => make_coordinate(function, 0..MAX_GRID_SIZE),
            "grid_size" => make_coordinate(function, 1..MAX_GRID_SIZE + 1),
            "barrier" | "barrier_any" | "barrier_count" | "sync_warp" => fence_around_calls(module, function),
            "warp_size" | "is_shared" | "is_private" | "named_barriers" => make_movable(function),
            "report_buffer" | "heap" | "grid_state" | "launch_queue" | "last_error" => make_movable(function),
            "shared_address" | "shared_pointer" | "ptx_capability" => make_movable(function),
            "permute_bytes" | "sdot" | "udot" | "sudot" => make_movable(function),
            other if other.starts_with("math_") => make_movable(function),
            _ => {}
        }
    }
}

fn make_coordinate(function: Value, range: std::ops::Range<u32>) {
    function.add_attribute(Place::Result, Attribute::Range(range));
    make_movable(function);
}

/// clang makes every device function convergent, which pins its calls and the loops around them.
fn make_movable(function: Value) {
    function.add_attribute(Place::Function, Attribute::Flag("speculatable"));
    for holder in function.calls().into_iter().chain([function]) {
        holder.remove_attribute(Place::Function, "convergent");
    }
}

/// LLVM takes it that no call can touch what a `__restrict__` pointer leads to. Other threads do, at a barrier.
fn fence_around_calls(module: &Module, function: Value) {
    for call in function.calls() {
        Builder::before(module, call).compiler_fence();
        Builder::after(module, call).compiler_fence();
    }
}
