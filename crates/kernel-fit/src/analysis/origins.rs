//! Which parameters a kernel's global pointers derive from, and which of those may lead to the same memory.

use formats::bundle::{Parameter, SegmentKind};
use kernel_ir::analysis::Sources;
use kernel_ir::{AsyncCopy, Atomic, Function, Inst, Op, Space, Type, Value};

use super::ParameterSet;
use crate::specialise::{Fact, Facts};

pub struct Origins(Vec<ParameterSet>);

/// The parameters through which global memory is accessed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Access {
    pub reads: ParameterSet,
    pub writes: ParameterSet,
}

impl std::ops::BitOr for Access {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self { reads: self.reads | other.reads, writes: self.writes | other.writes }
    }
}

impl Origins {
    pub fn new(kernel: &Function) -> Self {
        let is_derived = |inst: &Inst| matches!(inst.op, Op::Offset { .. } | Op::Select) && inst.ty.space().is_some();
        let is_foreign = |inst: &Inst| !is_derived(inst) && !matches!(inst.op, Op::Param | Op::Const(_));
        let mut sets = vec![ParameterSet::default(); kernel.values.len()];
        let is_global = |value: Value| kernel[value].ty == Type::Ptr(Space::Global);
        for value in kernel.body().filter(|&value| is_global(value) && is_foreign(&kernel[value])) {
            sets[value.index()] = ParameterSet::OTHERS;
        }
        for (index, param) in kernel.params().iter().enumerate().filter(|&(_, &param)| is_global(param)) {
            sets[param.index()] = ParameterSet::of(index);
        }
        Sources::new(kernel).spread(&mut sets, is_derived);
        Self(sets)
    }

    /// Empty for a pointer into another space.
    pub fn of(&self, pointer: Value) -> ParameterSet {
        self.0[pointer.index()]
    }

    pub fn access(&self, inst: &Inst) -> Access {
        let none = ParameterSet::default();
        let (reads, writes) = match inst.op {
            Op::Load { .. } | Op::Atomic(Atomic::Load, _) | Op::Copy(AsyncCopy::Start { .. }) => {
                (self.of(inst.args[0]), none)
            }
            Op::Store { .. } => (none, self.of(inst.args[0])),
            Op::Atomic(..) => (self.of(inst.args[0]), self.of(inst.args[0])),
            // A fence hands on what was written before it, through whichever pointer.
            Op::Call(_) | Op::Fence(_) => (ParameterSet::ALL, ParameterSet::ALL),
            _ => (none, none),
        };
        Access { reads, writes }
    }
}

/// For each parameter, all those that may lead to the same memory, and itself.
pub struct Overlaps(Vec<ParameterSet>);

impl Overlaps {
    pub fn new(parameters: &[Parameter], facts: &Facts) -> Self {
        let overlap = |x: usize, y: usize| match (parameters[x], parameters[y], facts.parameter(x)) {
            _ if x == y => true,
            (Parameter::Pointer { .. }, Parameter::Pointer { .. }, Fact::Pointer(pointer)) => {
                pointer.overlaps.intersects(ParameterSet::of(y))
            }
            (x, y, _) => is_reached_by_arguments(x) && is_reached_by_arguments(y),
        };
        let all = || 0..parameters.len();
        Self(all().map(|x| all().filter(|&y| overlap(x, y)).map(ParameterSet::of).collect()).collect())
    }

    /// The best case, in which no parameter overlaps another.
    pub fn none() -> Self {
        Self(ParameterSet::ALL.indices().map(ParameterSet::of).collect())
    }

    /// For one more parameter.
    pub fn add_disjoint(&mut self) {
        self.0.push(ParameterSet::of(self.0.len()));
    }

    pub fn may_alias(&self, x: ParameterSet, y: ParameterSet) -> bool {
        let none = ParameterSet::default();
        let involves_others = (x | y).has_others() && x != none && y != none;
        involves_others || x.indices().filter_map(|index| self.0.get(index)).any(|it| it.intersects(y))
    }

    /// Whether the order of two threads' accesses could matter.
    pub fn conflict(&self, x: Access, y: Access) -> bool {
        self.may_alias(x.writes, y.reads | y.writes) || self.may_alias(x.reads, y.writes)
    }
}

/// Whether a pointer argument may lead to memory that a kernel also writes through this parameter, or the reverse.
fn is_reached_by_arguments(parameter: Parameter) -> bool {
    matches!(
        parameter,
        Parameter::Pointer { .. } | Parameter::Heap | Parameter::Segment(SegmentKind::Global | SegmentKind::Managed)
    )
}
