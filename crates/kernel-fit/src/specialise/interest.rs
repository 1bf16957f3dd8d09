//! Which facts a kernel's code gains from. Any other would only cause a rebuild when it changed.

use formats::bundle::Parameter;
use kernel_ir::analysis::{Cfg, Sources};
use kernel_ir::{Binary, Cast, Function, Module, Op, Value};
use opencl_devices::Target;

use super::facts::{Fact, Facts, Pointer};
use super::launch::Argument;
use crate::analysis::{Frequencies, ParameterSet};
use crate::optimise::cpu::wide_vectors;
use crate::optimise::gpu::displacements;
use crate::optimise::{constants, descriptors, load_store_vectoriser};

/// Fewer are all in flight at once with the registers that any kernel gets.
const MANY_LOADS: u64 = 8;

#[derive(Debug, Default)]
pub struct Interest {
    /// Integers that are divided by. Division by a constant is a multiplication.
    pub divisors: ParameterSet,
    /// Integers that decide whether a loop iterates again.
    pub loop_bounds: ParameterSet,
    /// Integers that a thread's index is compared with, on a CPU. If one is round, a vector needs no mask.
    pub lane_bounds: ParameterSet,
    /// All those integers, and the ones that unsigned indices are computed from.
    pub numbers: Vec<Argument>,
    pub pointers: Vec<Argument>,
    /// Pointers through which neighbouring elements are accessed.
    pub alignments: ParameterSet,
    /// Whether indices are small.
    pub extents: bool,
    /// Tables that are read at fixed places.
    pub constants: bool,
    /// The parameters that may be texture or surface objects: each one's index, and its argument's offset.
    pub descriptors: Vec<(usize, u32)>,
    /// Whether the grid's rows fill wide vectors.
    pub row_length: bool,
    /// The dynamic shared memory that leaves room for loops over threads, on a device that has those.
    pub spare_shared: Option<u32>,
    /// The multiprocessors of NVIDIA's GPU, for a kernel with enough loads to have many in flight.
    pub spare_registers: Option<u32>,
    /// About how many instructions a thread runs.
    pub weight: u64,
}

impl Interest {
    pub fn new(module: &Module, parameters: &[Parameter], target: &Target) -> Self {
        use Binary::{SDiv, SRem, UDiv, URem};
        let kernel = module.kernel();
        let sources = Sources::new(kernel);
        let operands = |pick: fn(Op) -> Option<usize>| -> Vec<Value> {
            kernel.body().filter_map(|value| Some(kernel[value].args[pick(kernel[value].op)?])).collect()
        };
        let integers_behind = |values: Vec<Value>| -> ParameterSet {
            let reached = sources.behind(values, |inst| inst.op.is_pure() && !inst.ty.is_float());
            let params = kernel.params().iter().enumerate();
            let integers = params.filter(|&(_, &param)| reached[param.index()] && kernel[param].ty.is_int());
            integers.map(|(index, _)| ParameterSet::of(index)).collect()
        };
        let frequencies = Frequencies::new(kernel);
        let loads = frequencies.total(kernel, |inst| matches!(inst.op, Op::Load { .. }));
        let divisors = integers_behind(operands(|op| matches!(op, Op::Binary(UDiv | SDiv | URem | SRem)).then_some(1)));
        let loop_bounds = integers_behind(loop_conditions(kernel));
        let lane_bounds = integers_behind(lane_bounds(kernel, &sources, target));
        let indices = integers_behind(operands(|op| (op == Op::Cast(Cast::ZExt)).then_some(0)));
        let integers = divisors | loop_bounds | lane_bounds | indices;
        Self {
            divisors,
            loop_bounds,
            lane_bounds,
            numbers: Argument::numbers(parameters).filter(|it| integers.contains(it.index)).collect(),
            pointers: Argument::pointers(parameters).collect(),
            alignments: if target.is_cpu { ParameterSet::default() } else { alignments(kernel) },
            extents: kernel.body().any(|value| matches!(kernel[value].op, Op::Cast(Cast::ZExt | Cast::SExt))),
            constants: !constants::fixed_loads(kernel, parameters).is_empty(),
            descriptors: descriptors::candidates(kernel, parameters),
            row_length: wide_vectors::width(module, target).is_some(),
            spare_shared: target.cpu.map(|_| target.shared.with_argument / 2),
            spare_registers: target.ptx.filter(|_| loads >= MANY_LOADS).map(|_| target.compute_units),
            weight: frequencies.total(kernel, |_| true),
        }
    }
}

/// Neighbours are often recognised only once their indices are known not to wrap.
fn alignments(kernel: &Function) -> ParameterSet {
    let small = Fact::Pointer(Pointer { is_small: true, ..Pointer::default() });
    let mut kernel = kernel.clone();
    let facts = Facts { parameters: vec![small; kernel.params().len()], ..Facts::default() };
    displacements::run(&mut kernel, &facts);
    load_store_vectoriser::would_gain_by_alignment(&kernel)
}

/// They matter only in loops over threads, which a kernel gets for a barrier or for an index that it splits.
fn lane_bounds(kernel: &Function, sources: &Sources, target: &Target) -> Vec<Value> {
    use Binary::{AShr, LShr, SDiv, SRem, UDiv, URem};
    let asks_for_loops =
        |op| matches!(op, Op::Barrier | Op::Warp(_) | Op::Binary(AShr | LShr | SDiv | SRem | UDiv | URem));
    if target.cpu.is_none_or(|cpu| cpu.lanes == 1) || !kernel.body().any(|value| asks_for_loops(kernel[value].op)) {
        return Vec::new();
    }
    let varies = sources.thread_dependent(1);
    let tests = kernel.body().filter(|&it| matches!(kernel[it].op, Op::Compare(_)) && varies[it.index()]);
    tests.flat_map(|test| kernel[test].args.iter().copied()).filter(|it| !varies[it.index()]).collect()
}

/// Loops come rotated, so their conditions are those of the branches that lead back.
fn loop_conditions(function: &Function) -> Vec<Value> {
    let cfg = Cfg::new(function);
    let latches = cfg.order().iter().flat_map(|&header| cfg.latches(header));
    latches.filter_map(|block| function[block].terminator.operand()).collect()
}
