//! Finds the values that all threads of a block compute alike, though by loads and branches, such as
//! `expert = ids ? ids[blockIdx.y] : 0`. Out of an array with an element for each thread, such an index would make a gather
//! of every access that it is a part of.

use std::collections::BTreeSet;

use kernel_ir::analysis::{Cfg, Sources, successors};
use kernel_ir::{Flags, Function, Inst, Op, Query, Value};

use crate::analysis::{Origins, ParameterSet};
use crate::regions;

/// How often a branch may be found to diverge only because another does. Each time costs a walk of the kernel.
const MOST_ROUNDS: usize = 8;

/// Those of `candidates` that are uniform. Nothing writes what the `unwritten` parameters lead to.
pub fn among(kernel: &Function, candidates: Vec<Value>, unwritten: ParameterSet) -> BTreeSet<Value> {
    let is_varying = if candidates.is_empty() { None } else { varying(kernel, unwritten) };
    candidates.into_iter().filter(|value| is_varying.as_ref().is_some_and(|marks| !marks[value.index()])).collect()
}

fn varying(kernel: &Function, unwritten: ParameterSet) -> Option<Vec<bool>> {
    let (origins, sources) = (Origins::new(kernel), Sources::new(kernel));
    let is_unwritten = |from: ParameterSet| {
        from.intersects(unwritten) && !from.has_others() && from.indices().all(|index| unwritten.contains(index))
    };
    let varies = |inst: &Inst| match inst.op {
        Op::Query(Query::ThreadIndex | Query::GlobalIndex, _) => true,
        Op::Load { .. } => inst.flags.contains(Flags::VOLATILE) || !is_unwritten(origins.of(inst.args[0])),
        op => !op.is_pure(),
    };
    let mut marks = vec![false; kernel.values.len()];
    kernel.body().for_each(|value| marks[value.index()] = varies(&kernel[value]));

    let mut forks = regions::forks(kernel, &Cfg::new(kernel))?;
    forks.retain(|fork| !fork.steers);
    for _ in 0..MOST_ROUNDS {
        sources.spread(&mut marks, |_| true);
        let divergent: Vec<_> = forks.extract_if(.., |fork| marks[fork.condition.index()]).collect();
        if divergent.is_empty() {
            return Some(marks);
        }
        for fork in divergent {
            let computed = fork.between.iter().flat_map(|&block| &kernel[block].body);
            let entered = fork.between.iter().chain([&fork.block]).flat_map(|&block| successors(kernel, block));
            computed.chain(entered.flat_map(|block| &kernel[block].params)).for_each(|it| marks[it.index()] = true);
        }
    }
    None
}
