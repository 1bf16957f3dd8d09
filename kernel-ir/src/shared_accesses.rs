//! The accesses to shared memory that nothing orders among threads.

use std::collections::BTreeSet;

use crate::cfg::Cfg;
use crate::{Atomic, BlockId, Function, Op, Space, Value, Warp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SharedAccess {
    Read,
    Write,
}

impl Function {
    /// What an instruction does to shared memory. Its first operand is the pointer.
    pub fn shared_access(&self, value: Value) -> Option<SharedAccess> {
        let access = match self[value].op {
            Op::Load { .. } | Op::Atomic(Atomic::Load, _) => SharedAccess::Read,
            Op::Store { .. } | Op::Atomic(..) => SharedAccess::Write,
            _ => return None,
        };
        (self[self[value].args[0]].ty.space() == Some(Space::Shared)).then_some(access)
    }

    /// For each block, the accesses that can lead to it without passing an instruction that `orders`.
    pub fn shared_accesses_before(&self, orders: impl Fn(Op) -> bool) -> Vec<BTreeSet<Value>> {
        let mut before = vec![BTreeSet::new(); self.blocks.len()];
        let mut pending: Vec<BlockId> = Cfg::new(self).order().iter().rev().copied().collect();
        while let Some(block) = pending.pop() {
            let mut after = before[block.index()].clone();
            for &value in &self[block].body {
                if orders(self[value].op) {
                    after.clear();
                }
                after.extend(self.shared_access(value).map(|_| value));
            }
            for next in self[block].terminator.edges().iter().map(|edge| edge.target) {
                if !after.is_subset(&before[next.index()]) {
                    before[next.index()].extend(&after);
                    pending.push(next);
                }
            }
        }
        before
    }

    /// Each write, and a read of the same variable that can follow it with no barrier or `__syncwarp` in between.
    pub fn unordered_shared_reads(&self) -> Vec<(Value, Value)> {
        let variable = |access: Value| {
            let mut pointer = self[access].args[0];
            while let Op::Offset { .. } = self[pointer].op {
                pointer = self[pointer].args[0];
            }
            if let Op::SharedVariable(index) = self[pointer].op { Some(index) } else { None }
        };
        let mut pairs = Vec::new();
        for (block, before) in self.blocks.iter().zip(self.shared_accesses_before(Op::orders_lanes)) {
            let mut writes: Vec<Value> = before.into_iter().collect();
            writes.retain(|&access| self.shared_access(access) == Some(SharedAccess::Write));
            for &value in &block.body {
                match self.shared_access(value) {
                    Some(SharedAccess::Write) => writes.push(value),
                    Some(SharedAccess::Read) => {
                        let related = writes.iter().filter(|&&write| variable(write) == variable(value));
                        pairs.extend(related.map(|&write| (write, value)));
                    }
                    None if self[value].op.orders_lanes() => writes.clear(),
                    None => {}
                }
            }
        }
        pairs
    }
}

impl Op {
    /// Whether it is `__syncthreads` or one of its kin that vote.
    pub fn is_barrier(self) -> bool {
        matches!(self, Self::Barrier | Self::Warp(Warp::BlockAny | Warp::BlockCount))
    }

    /// Whether it is there to order the accesses of a warp's lanes.
    pub fn orders_lanes(self) -> bool {
        self.is_barrier() || self == Self::Warp(Warp::Sync)
    }
}
