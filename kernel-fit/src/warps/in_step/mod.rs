//! Many programs count on the lanes of a warp running in step, and pass values through shared memory with no barrier.
//! Older ones mark that memory `volatile`, and those ported to AMD's GPUs often just drop their `__syncwarp`:
//!
//! ```text
//! if (t < 32) { s[t] += s[t + 32]; s[t] += s[t + 16]; … }
//! ```
//!
//! So the lanes that are together synchronise between two accesses of which one is volatile and one is a write, and
//! accesses by which a lane evidently reads another's value count as volatile.

mod footprint;
mod polls;

use std::collections::BTreeSet;

use kernel_ir::{Flags, Function, Op, SharedAccess, Value, Warp};

use super::analysis::Analysis;
use super::shape::Shape;
use super::sites::emit_together;
use footprint::Footprints;

fn is_volatile_access(function: &Function, value: Value) -> bool {
    function[value].flags.contains(Flags::VOLATILE) && function.shared_access(value).is_some()
}

pub fn is_relied_on(function: &Function) -> bool {
    function.body().any(|value| is_volatile_access(function, value))
}

/// Makes volatile the accesses by which lanes pass values. A kernel without races has none.
pub fn mark_exchanges(function: &mut Function, shape: Shape) {
    let pairs = function.unordered_shared_reads();
    if pairs.is_empty() {
        return;
    }
    let analysis = Analysis::new(function, Some(shape));
    let footprints = Footprints::new(function, &analysis, shape);
    // Where nothing orders accesses, a read that follows no write's pattern can only be meant for another lane's value.
    let is_ever_ordered = function.body().any(|value| function[value].op.orders_lanes());
    let own = pairs.iter().filter(|&&(write, read)| is_ever_ordered || footprints[write].is_like(&footprints[read]));
    let own: BTreeSet<Value> = own.map(|&(_, read)| read).collect();
    for (write, read) in pairs {
        if !own.contains(&read) || footprints[write].feeds_other_lane(&footprints[read], shape) {
            function[write].flags |= Flags::VOLATILE;
            function[read].flags |= Flags::VOLATILE;
        }
    }
}

/// Gives whether threads may spin until another writes a flag. Such a loop gets a site too, so that it can yield.
pub fn synchronise(function: &mut Function, shape: Option<Shape>) -> bool {
    let Some(shape) = shape.filter(|_| is_relied_on(function)) else { return false };
    let analysis = Analysis::new(function, Some(shape));
    let (polls, footprints) = (polls::find(function, &analysis.flow), Footprints::new(function, &analysis, shape));
    let conflict = |x: Value, y: Value| {
        [x, y].iter().any(|&access| is_volatile_access(function, access))
            && [x, y].iter().any(|&access| function.shared_access(access) == Some(SharedAccess::Write))
            && footprints[x].may_meet(&footprints[y], shape)
    };
    let mut waiting = BTreeSet::new();
    // Synchronising in one block does not settle the accesses for the next, where other lanes may join.
    for (block, mut unsettled) in function.blocks.iter().zip(function.shared_accesses_before(Op::is_barrier)) {
        for &value in block.body.iter().filter(|&&value| function.shared_access(value).is_some()) {
            if polls.contains(&value) || unsettled.iter().any(|&earlier| conflict(earlier, value)) {
                waiting.insert(value);
                unsettled.clear();
            }
            unsettled.insert(value);
        }
    }
    function.rewrite(|b, value| {
        if waiting.contains(&value) {
            emit_together(b, Warp::Sync, &[]);
        }
        None
    });
    !polls.is_empty()
}
