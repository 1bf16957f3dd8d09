//! Runs a block on a work-group of fewer work-items, where the device allows no more: Iris Xe has 512. Each work-item
//! runs several threads, one after another, from each barrier to the next.
//!
//! ```text
//! a(t); barrier; b(t);   becomes   a(t); a(t + 512); barrier; b(t); b(t + 512);
//! ```
//!
//! They are few, so each gets a copy of the code, and keeps its values in registers. Assumes that all threads reach the
//! same barriers, which the pass for warps has seen to.

use kernel_ir::ssa::{self, Variable};
use kernel_ir::{Binary, BlockId, Builder, Compare, Copied, Function, Op, Query, Terminator, Type, Value};
use rustc_hash::FxHashMap;

use crate::Error;
use crate::pipeline::Unit;
use crate::regions::{self, Region};

/// So that each warp stays in one sub-group.
const WIDEST_WARP: u32 = 64;

/// One of the threads that a work-item runs.
struct Thread {
    first_rank: u32,
    copy: Copied,
    /// For the parameters of each region's start.
    inputs: FxHashMap<Value, Variable>,
}

pub fn is_needed(Unit { geometry, target, .. }: &Unit) -> bool {
    geometry.work_group.zip(target.work_group_limit).is_some_and(|(block, most)| block.iter().product::<u32>() > most)
}

pub fn run(Unit { module, geometry, target, .. }: &mut Unit) -> Result<(), Error> {
    let (block, most) = geometry.work_group.zip(target.work_group_limit).ok_or(Error::NeedsBlock)?;
    let (count, most) = (block.iter().product::<u32>(), 1 << most.ilog2());
    let work_items = count.div_ceil(count.div_ceil(most)).next_multiple_of(WIDEST_WARP).min(most);

    regions::prepare(module);
    let mut old = module.kernel().clone();
    let regions = regions::find(&mut old).ok_or(Error::Tangled)?;
    let mut new = Function::new(old.name.clone(), old.result);
    let params = Vec::from_iter(old.params().iter().map(|&param| new.add_param(BlockId::ENTRY, old[param].ty)));
    let ranks = (0..count).step_by(work_items as usize);
    let threads = Vec::from_iter(ranks.map(|first_rank| Thread::new(&mut new, &old, &regions, block, first_rank)));

    let heads = FxHashMap::from_iter(regions.iter().map(|region| (region.start(), new.add_block())));
    let enter = |b: &mut Builder, start: BlockId, args_of: &dyn Fn(&Thread) -> Vec<Value>| {
        for thread in &threads {
            old[start].params.iter().zip(args_of(thread)).for_each(|(param, arg)| thread.inputs[param].set(b, arg));
        }
        b.jump(heads[&start], &[]);
    };
    enter(&mut new.at(BlockId::ENTRY), BlockId::ENTRY, &|_| params.clone());
    for region in &regions {
        let b = &mut new.at(heads[&region.start()]);
        if let Some(&barrier) = old[region.start()].body.first().filter(|&&first| old[first].op == Op::Barrier) {
            b.push(old[barrier].clone());
        }
        for thread in &threads {
            thread.run(b, region, (thread.first_rank + work_items > count).then_some(count));
        }
        // All threads go the same way, and every work-item has a first one.
        let (tail, mut terminator) = (b.block, old[region.end].terminator.clone());
        for edge in terminator.edges_mut() {
            b.block = b.function.add_block();
            enter(b, edge.target, &|thread| edge.args.iter().map(|arg| thread.copy.values[arg.index()]).collect());
            *edge = b.block.into();
        }
        terminator.map_uses(|condition| threads[0].copy.values[condition.index()]);
        new[tail].terminator = terminator;
    }
    ssa::repair(&mut new, &|_, _, _| ssa::Carrier::Own(None));
    module.functions[0] = new;
    geometry.work_group = Some([work_items, 1, 1]);
    Ok(())
}

impl Thread {
    /// Copies the kernel, less its barriers. Its regions are not connected yet.
    fn new(new: &mut Function, old: &Function, regions: &[Region], block: [u32; 3], first_rank: u32) -> Self {
        let mut own = old.clone();
        own.rewrite(|b, value| match b.function[value].op {
            Op::Barrier => Some(value),
            Op::Query(Query::ThreadIndex, axis) => {
                let (rank, axis) = (rank(b, first_rank), usize::from(axis));
                let rows = b.binary_with(Binary::UDiv, rank, block[..axis].iter().product::<u32>().into());
                let index = b.binary_with(Binary::URem, rows, block[axis].into());
                let index = b.resize(index, b.ty(value));
                // The value keeps its number, by which other regions' edges know it.
                (b.function[value].op, b.function[value].args) = (Op::Binary(Binary::Or), [index; 2][..].into());
                None
            }
            _ => None,
        });
        let (copy, mut inputs) = (new.append(&own), FxHashMap::default());
        let entry = copy.blocks[BlockId::ENTRY.index()];
        let (arrays, rest): (Vec<_>, _) = new[entry].body.iter().partition(|&&it| matches!(new[it].op, Op::Alloca(_)));
        new[entry].body = rest;
        new[BlockId::ENTRY].body.extend(arrays);
        for region in regions {
            let start = copy.blocks[region.start().index()];
            let params = std::mem::take(&mut new[start].params);
            for (&original, &param) in old[region.start()].params.iter().zip(&params) {
                new[param] = inputs.entry(original).or_insert(Variable::new(new, old[original].ty)).read();
            }
            new[start].body.splice(0..0, params);
        }
        Self { first_rank, copy, inputs }
    }

    /// Only the ranks below `bound` exist.
    fn run(&self, b: &mut Builder, region: &Region, bound: Option<u32>) {
        let ([start, end], after) =
            ([region.start(), region.end].map(|it| self.copy.blocks[it.index()]), b.function.add_block());
        if let Some(bound) = bound {
            let rank = rank(b, self.first_rank);
            let exists = b.compare_with(Compare::ULt, rank, bound.into());
            b.branch(exists, start, after);
        } else {
            b.jump(start, &[]);
        }
        b.function[end].terminator = Terminator::Jump(after.into());
        b.block = after;
    }
}

fn rank(b: &mut Builder, first_rank: u32) -> Value {
    let work_item = b.emit(Op::Query(Query::ThreadIndex, 0), Type::I32, &[]);
    b.binary_with(Binary::Add, work_item, first_rank.into())
}
