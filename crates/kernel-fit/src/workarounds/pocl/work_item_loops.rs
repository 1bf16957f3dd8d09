//! PoCL's loops over work-items give wrong results: for a barrier in a branch, even one that all threads take, and
//! where its vectoriser moves a strided store past a load of the same place. So every kernel gets ours, and a
//! work-group of one.

use crate::Error;
use crate::optimise::cpu::work_item_loops::{self, Limits, Schedule};
use crate::pipeline::Unit;
use crate::regions;

/// The runtime checks the stack's real size. This only keeps sizes within 32 bits.
const LIMITS: Limits = Limits { private_bytes: 1 << 31, saves_any_type: true };

pub fn run(unit: &mut Unit) -> Result<(), Error> {
    let schedule = Schedule { block: unit.geometry.work_group.ok_or(Error::NeedsBlock)?, lanes: 1 };
    regions::prepare(&mut unit.module);
    if work_item_loops::add(unit, schedule, LIMITS).is_some() {
        return Ok(());
    }
    work_item_loops::remove_cuts(unit.module.kernel_mut());
    work_item_loops::add(unit, schedule, LIMITS).ok_or(Error::Tangled)
}
