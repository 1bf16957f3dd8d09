//! Takes the lane out of a thread's index, where a CPU's driver would lose sight of it and gather.
//!
//! Kernels on tensors split one flat index by division. A vector's first index is a multiple of its width. If the divisor
//! is too, then all lanes have one quotient, and their remainders are consecutive.
//!
//! ```text
//! i = first + lane;  in[i / 64 * pitch + i % 64]   becomes   in[first / 64 * pitch + first % 64 + lane]
//! ```
//!
//! Likewise all lanes agree on `i < n` if `n` is such a multiple. AMD's processors are slow at the masked loads that it
//! would take otherwise.
//!
//! Each step holds for any one thread, so it is right however threads diverge. It needs loops over threads, in which
//! the driver can see that `first` is the same in all lanes.

use kernel_ir::analysis::Sources;
use kernel_ir::{Binary, BlockId, Builder, Cast, Compare, Function, Op, Query, Space, Type, Value, simplify};

use super::work_item_loops::without_wrap;
use crate::analysis::{LowBits, low_bits};
use crate::specialise::{Fact, Facts};

const THREAD: Op = Op::Query(Query::ThreadIndex, 0);

/// Assumes that a work-group is one vector. Tells whether an address has gained by it.
pub fn run(kernel: &mut Function, lanes: u32, facts: &Facts) -> bool {
    let found = Lanes::find(kernel, lanes, facts);
    let straightens = found.straighten_an_address(kernel);
    // From here on, a value that carried the lane is without it.
    let restore = |b: &mut Builder, value: Value| {
        if !found.carries(value) {
            return value;
        }
        let lane = b.emit(THREAD, Type::I64, &[]);
        let lane = b.resize(lane, b.ty(value));
        without_wrap(b, Binary::Add, value, lane)
    };
    for block in kernel.block_ids() {
        let mut terminator = std::mem::take(&mut kernel[block].terminator);
        let (body, b) = (std::mem::take(&mut kernel[block].body), &mut kernel.at(block));
        for value in body {
            if b.function[value].op == THREAD {
                b.function[value].op = Op::Binary(Binary::Add);
                b.function[value].args = [b.constant(b.ty(value), 0); 2][..].into();
            } else if found.roles[value.index()] == Role::Other {
                b.function[value].args = b.function[value].args.clone().iter().map(|&it| restore(b, it)).collect();
            }
            b.function[block].body.push(value);
        }
        for edge in terminator.edges_mut() {
            let passed = edge.args.iter_mut().zip(b.function[edge.target].params.clone());
            passed.filter(|&(_, param)| !found.carries(param)).for_each(|(arg, _)| *arg = restore(b, *arg));
        }
        b.terminate(terminator);
    }
    simplify::run(kernel);
    straightens
}

/// Has the kernel run in loops over threads if that would spare it a gather.
pub fn ask_for_loops(kernel: &mut Function, lanes: u32, facts: &Facts) {
    if Lanes::find(kernel, lanes, facts).straighten_an_address(kernel) {
        kernel.prepend(BlockId::ENTRY, |b| _ = b.emit(Op::Cut, Type::Void, &[]));
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It is the lane plus a multiple of the vector's width, and that multiple follows from its operands' multiples.
    Carries,
    /// The lanes in its operands make no difference to it.
    Drops,
    Other,
}

struct Lanes {
    /// By value.
    roles: Vec<Role>,
}

impl Lanes {
    fn find(kernel: &Function, lanes: u32, facts: &Facts) -> Self {
        let argument = |index| if facts.parameter(index) == Fact::Round { LowBits::of(0) } else { LowBits::UNKNOWN };
        let (sources, bits) = (Sources::new(kernel), low_bits(kernel, [lanes, 1, 1], argument));
        let is_round = |value: Value| bits[value.index()].alignment() >= lanes;
        let defined = || kernel.blocks.iter().flat_map(|block| block.params.iter().chain(&block.body)).copied();
        // A loop's counter carries the lane until something shows that it does not.
        let mut found = Self { roles: vec![Role::Other; kernel.values.len()] };
        defined().filter(|&it| kernel[it].ty.is_int()).for_each(|it| found.roles[it.index()] = Role::Carries);
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for value in defined() {
                let role = found.role(kernel, value, sources.of(value), lanes.into(), is_round);
                changed |= std::mem::replace(&mut found.roles[value.index()], role) != role;
            }
        }
        found
    }

    fn carries(&self, value: Value) -> bool {
        self.roles.get(value.index()) == Some(&Role::Carries)
    }

    fn role(
        &self,
        kernel: &Function,
        value: Value,
        from: &[Value],
        lanes: u64,
        is_round: impl Fn(Value) -> bool,
    ) -> Role {
        use Binary::*;
        let only_if = |holds: bool, role: Role| if holds { role } else { Role::Other };
        let (op, all_carry) = (kernel[value].op, !from.is_empty() && from.iter().all(|&it| self.carries(it)));
        let (Op::Binary(_) | Op::Compare(_), &[x, y]) = (op, from) else {
            let passes = matches!(op, Op::Param | Op::Cast(Cast::Trunc | Cast::ZExt | Cast::SExt));
            return only_if(op == THREAD || passes && all_carry, Role::Carries);
        };
        let [is_first, is_second] = [(x, y), (y, x)].map(|(own, other)| self.carries(own) && is_round(other));
        let constant = kernel.as_constant(y).filter(|_| self.carries(x));
        let ends_in_ones = constant.is_some_and(|it| it % lanes == lanes - 1);
        match op {
            Op::Binary(Add | Or | Xor) => only_if(is_first || is_second, Role::Carries),
            Op::Binary(Sub | URem) => only_if(is_first, Role::Carries),
            Op::Binary(And) if ends_in_ones => Role::Carries,
            Op::Binary(And | UDiv) | Op::Compare(Compare::ULt | Compare::SLt) => only_if(is_first, Role::Drops),
            Op::Compare(Compare::ULe | Compare::SLe) => only_if(is_second || ends_in_ones, Role::Drops),
            Op::Binary(LShr | AShr) => {
                let counts = u64::from(lanes.ilog2())..kernel[x].ty.bits().into();
                only_if(constant.is_some_and(|it| counts.contains(&it)), Role::Drops)
            }
            _ => Role::Other,
        }
    }

    /// Whether the lanes of a global access are only now seen to be consecutive, or to have one address.
    fn straighten_an_address(&self, kernel: &Function) -> bool {
        let (sources, role) = (Sources::new(kernel), |value: Value| self.roles[value.index()]);
        let (mut varies, mut is_split, mut is_scattered) = [(); 3].map(|()| vec![false; kernel.values.len()]).into();
        // Blocks are in order, and what only comes round a loop is rare enough to be left out.
        for &value in kernel.blocks.iter().flat_map(|block| block.params.iter().chain(&block.body)) {
            let any = |marks: &[bool]| sources.of(value).iter().any(|it| marks[it.index()]);
            let op = kernel[value].op;
            let splits = role(value) != Role::Other
                && matches!(op, Op::Binary(Binary::UDiv | Binary::URem | Binary::And | Binary::LShr | Binary::AShr));
            let is_linear =
                matches!(op, Op::Param | Op::Cast(_) | Op::Offset { .. } | Op::Binary(Binary::Add | Binary::Sub));
            is_scattered[value.index()] =
                any(&is_scattered) || any(&varies) && role(value) == Role::Other && !is_linear;
            is_split[value.index()] = splits || any(&is_split);
            varies[value.index()] = op == THREAD || any(&varies) && role(value) != Role::Drops;
        }
        let accesses = kernel.body().filter(|&it| matches!(kernel[it].op, Op::Load { .. } | Op::Store { .. }));
        let mut addresses =
            accesses.map(|it| kernel[it].args[0]).filter(|&it| kernel[it].ty == Type::Ptr(Space::Global));
        addresses.any(|it| is_split[it.index()] && !is_scattered[it.index()])
    }
}
