//! Matrix operations: NVIDIA's own instructions where the device has them, and shared memory elsewhere.

mod batches;
mod emulation;
mod ptx;

use kernel_ir::{Module, Op};

use super::exchange::ptx::WARP_SIZE;
use super::shape::Shape;
use crate::analysis::shared_bytes;
use crate::pipeline::Unit;

/// In bytes: what one product takes in a block of 1,024 threads.
const MOST_ROOM: u32 = 24 << 10;

/// Takes the device's instructions for the operations that it has. Gives the module as it was, if there were any:
/// they need the device's own warps, which the tier of a kernel may yet rule out.
pub fn use_instructions(unit: &mut Unit) -> Option<Module> {
    let capability = unit.target.ptx.filter(|_| unit.warp_size == WARP_SIZE && has_matrices(&unit.module))?;
    // What overflows is no longer shared memory, which is all that `ldmatrix` reads.
    let loads =
        shared_bytes(&unit.module).saturating_add(unit.facts.fixed_shared.unwrap_or(0)) <= unit.target.shared.fixed;
    let before = unit.module.clone();
    // A check sees the plain loads of the emulation.
    ptx::run(unit.module.kernel_mut(), capability, loads && unit.facts.checks().is_none());
    Some(before)
}

/// Assumes that the block is known if there are any.
pub fn emulate(unit: &mut Unit) {
    if let Some(block) = unit.facts.block.filter(|_| has_matrices(&unit.module)) {
        // On a GPU, most of what is free is left for the launch to ask for. A CPU loses little if it overflows.
        let free = unit.target.shared.with_argument.saturating_sub(shared_bytes(&unit.module));
        let room = if unit.target.is_cpu { MOST_ROOM } else { MOST_ROOM.min(free / 3) };
        let Module { functions, shared, .. } = &mut unit.module;
        emulation::run(&mut functions[0], shared, Shape { block, warp_size: unit.warp_size }, room);
    }
}

fn has_matrices(module: &Module) -> bool {
    module.instructions().any(|inst| matches!(inst.op, Op::Matrix(_)))
}
