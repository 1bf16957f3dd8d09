//! Updates that several lanes make alike. In step, they all read and then all write, so the update counts once:
//!
//! ```text
//! row = threadIdx.y; y[row] += sum;
//! ```

use kernel_ir::analysis::Sources;
use kernel_ir::{BlockId, Flags, Inst, Op, Query, Space, Type, Value};

use crate::warps::analysis::Study;

pub struct Repeats<'a> {
    study: &'a Study<'a>,
    /// By value: whether threads that differ only in `threadIdx.x` may have different ones.
    along_x: Vec<bool>,
}

impl<'a> Repeats<'a> {
    pub fn new(study: &'a Study<'a>) -> Self {
        let function = study.function;
        let is_origin = |inst: &Inst| match inst.op {
            Op::Query(Query::ThreadIndex | Query::GlobalIndex, axis) => axis == 0,
            Op::Load { .. } => {
                inst.flags.contains(Flags::VOLATILE) || function[inst.args[0]].ty == Type::Ptr(Space::Private)
            }
            Op::Param => false,
            op => !op.is_pure() || matches!(op, Op::Ptx { .. }),
        };
        Self { study, along_x: Sources::new(function).derived_from(is_origin, |_| true) }
    }

    /// Whether neither the address of `store` nor a test that leads to it tells neighbouring lanes apart.
    pub fn is_repeated(&self, store: Value) -> bool {
        let Study { function, flow, shape, .. } = *self.study;
        let block = self.study.defining_block(store);
        let is_common = |value: Value, user: BlockId| {
            shape.block[0] > 1 && !self.along_x[value.index()] || !self.study.varies_by_lane(value, user)
        };
        // Lanes that leave a loop apart are together again after it.
        let ends_loop = |branch: BlockId| flow.loops_around(branch).any(|blocks| !blocks.contains(&block));
        shape.threads() > 1
            && is_common(function[store].args[0], block)
            && flow.guards_of(function, block).all(|(branch, test, _)| ends_loop(branch) || is_common(test, branch))
    }
}
