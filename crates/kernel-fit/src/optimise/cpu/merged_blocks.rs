//! Lets one work-group of a CPU run several neighbouring blocks.
//!
//! Starting a work-group costs as much as a simple kernel spends on hundreds of threads, and the rows of a 2-D block
//! are too short for the prefetcher. But blocks mean nothing to a kernel whose threads share nothing, and which only
//! ever uses `blockIdx.x * blockDim.x + threadIdx.x`.
//!
//! LLVM may have spread that sum over other sums and products. So this follows the two indices through linear
//! arithmetic, and checks that they are in that proportion wherever they reach anything else. Then the global index
//! can stand for the thread's, and zero for the block's.

use kernel_ir::{Binary, Cast, Flags, Function, Inst, Module, Op, Query, Type, Value, simplify};
use opencl_devices::Target;

use crate::analysis::private_bytes;
use crate::optimise::arithmetic;
use crate::{Facts, Merging};

/// More gain nothing.
const MOST_THREADS: u32 = 8192;
const GROUPS_PER_CORE: u32 = 32;
/// A driver may keep the private memory of all work-items on one stack.
const MOST_PRIVATE_BYTES: u64 = 256 << 10;

pub fn run(module: &mut Module, facts: &Facts, target: &Target) -> Option<Merging> {
    let cpu = target.cpu?;
    let block = facts.block.filter(|_| facts.is_small_grid && threads_are_free(module))?;
    let by_stack = MOST_PRIVATE_BYTES / private_bytes(module).max(1);
    let most_blocks = MOST_THREADS.min(cpu.largest_work_group).min(by_stack as u32) / block.iter().product::<u32>();
    let shifted = Terms::new(module.kernel(), block[0]).shifted_values().filter(|_| most_blocks > 1)?;

    let kernel = module.kernel_mut();
    // Their operands change, so what was known of overflow is worked out anew.
    shifted.into_iter().for_each(|value| kernel[value].flags = Flags::empty());
    kernel.rewrite(|b, value| match b.function[value].op {
        // A block one thread wide has no index left but its own.
        Op::Query(Query::BlockIndex, 0) if block[0] > 1 => Some(b.constant(b.ty(value), 0)),
        Op::Query(Query::ThreadIndex | Query::BlockIndex, 0) => {
            Some(b.emit(Op::Query(Query::GlobalIndex, 0), b.ty(value), &[]))
        }
        _ => None,
    });
    simplify::run(kernel);
    arithmetic::run(kernel, facts);
    count_original_blocks(kernel, block[0]);
    Some(Merging { least_blocks: 1, most_blocks, enough_groups: target.compute_units * GROUPS_PER_CORE })
}

/// The product keeps its value, and so the range that later passes find for it.
fn count_original_blocks(kernel: &mut Function, row: u32) {
    kernel.rewrite(|b, value| {
        (b.function[value].op == Op::Query(Query::GridSize, 0)).then(|| {
            let [groups, size] =
                [Query::GridSize, Query::BlockSize].map(|it| b.emit(Op::Query(it, 0), b.ty(value), &[]));
            let threads = b.binary(Binary::Mul, groups, size);
            b.binary_with(Binary::UDiv, threads, row.into())
        })
    });
}

/// Threads that may wait for one another keep the order in which a driver runs blocks.
fn threads_are_free(module: &Module) -> bool {
    let is_shared = |ty: Type| ty.space() == Some(kernel_ir::Space::Shared);
    let is_free = |inst: &Inst| {
        !matches!(inst.op, Op::Barrier | Op::Cut | Op::Fence(_) | Op::SubGroup { .. })
            && !inst.flags.contains(Flags::VOLATILE)
            && !is_shared(inst.ty)
    };
    let (kernel, mut called) = (module.kernel(), module.functions[1..].iter());
    module.instructions().all(is_free)
        && !kernel.params().iter().any(|&param| is_shared(kernel[param].ty))
        && !called.any(|function| function.body().any(|value| matches!(function[value].op, Op::Query(_, 0))))
}

/// What the change of indices adds to each value, as a multiple of `blockIdx.x`. It must come to nothing.
struct Terms<'f> {
    kernel: &'f Function,
    row: u32,
    /// By value, modulo the size of its type.
    errors: Vec<u64>,
}

impl<'f> Terms<'f> {
    fn new(kernel: &'f Function, row: u32) -> Self {
        Self { kernel, row, errors: vec![0; kernel.values.len()] }
    }

    /// Gives the values whose operands change, or `None` if the change could be seen. Blocks must be in order.
    fn shifted_values(mut self) -> Option<Vec<Value>> {
        let mut shifted = Vec::new();
        for value in self.kernel.body() {
            let inst = &self.kernel[value];
            self.errors[value.index()] = match inst.op {
                Op::Query(Query::ThreadIndex, 0) => self.row.into(),
                Op::Query(Query::BlockIndex, 0) if self.row > 1 => inst.ty.mask(),
                _ if inst.args.iter().all(|arg| self.errors[arg.index()] == 0) => 0,
                _ => {
                    shifted.push(value);
                    self.error_of(inst)? & inst.ty.mask()
                }
            };
        }
        let mut passed = self.kernel.blocks.iter().flat_map(|block| block.terminator.uses());
        passed.all(|value| self.errors[value.index()] == 0).then_some(shifted)
    }

    fn error_of(&self, inst: &Inst) -> Option<u64> {
        let error = |operand: usize| self.errors[inst.args[operand].index()];
        let constant = || self.kernel.as_constant(inst.args[1]);
        Some(match inst.op {
            Op::Binary(Binary::Add) => error(0).wrapping_add(error(1)),
            Op::Binary(Binary::Sub) => error(0).wrapping_sub(error(1)),
            Op::Binary(Binary::Mul) => error(0).wrapping_mul(constant()?),
            Op::Binary(Binary::Shl) => error(0) << constant().filter(|&count| count < inst.ty.bits().into())?,
            Op::Offset { scale } => error(0).wrapping_add(error(1).wrapping_mul(scale.into())),
            Op::Cast(Cast::Trunc) => error(0),
            Op::Cast(Cast::ZExt | Cast::SExt) if self.cannot_wrap(inst.args[0]) => Type::I32.signed(error(0)) as u64,
            _ => return None,
        })
    }

    /// An index by itself, or the first thread of the block: on a small grid those lie below 2^30, before and after.
    fn cannot_wrap(&self, value: Value) -> bool {
        let (inst, error) = (&self.kernel[value], Type::I32.signed(self.errors[value.index()]));
        let is_block = |value: Value| self.kernel[value].op == Op::Query(Query::BlockIndex, 0);
        let is_small_factor = |value| self.kernel.as_constant(value).is_some_and(|it| it <= self.row.into());
        inst.ty == Type::I32
            && match inst.op {
                Op::Query(..) => true,
                Op::Binary(Binary::Mul | Binary::Shl) => {
                    is_block(inst.args[0]) && is_small_factor(inst.args[1]) && error == -i64::from(self.row)
                }
                _ => false,
            }
    }
}
