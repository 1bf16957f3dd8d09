//! How each value gets from the region that computes it to the others that use it.

use std::collections::BTreeSet;

use kernel_ir::analysis::{Definitions, Sources};
use kernel_ir::{Function, Inst, Op, Query, Value};

use super::uniform;
use crate::analysis::ParameterSet;
use crate::regions::Region;

/// The longest chain of instructions that is computed again rather than saved.
const MAX_DEPTH: u32 = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Crossing {
    /// The same in all threads, and computed once, outside the loops.
    Common,
    /// Computed again from its operands. That keeps indices in a form that a vectoriser can follow.
    Recomputed,
    /// Kept in an array with an element for each thread.
    Saved,
    /// The same in all threads, but computed in the loops. What their last iteration gave is kept.
    Uniform,
}

pub struct Crossings {
    /// By value.
    ways: Vec<Crossing>,
    /// For each region, the values that it must recompute or reload, each after its operands.
    pub inputs: Vec<Vec<Value>>,
    pub saved: BTreeSet<Value>,
}

impl Crossings {
    pub fn new(kernel: &Function, regions: &[Region]) -> Self {
        let (definitions, ways) = (Definitions::new(kernel), ways(kernel, regions));
        let inputs: Vec<Vec<Value>> =
            regions.iter().map(|region| inputs_of(kernel, region, &definitions, &ways)).collect();
        let saved: BTreeSet<Value> =
            inputs.iter().flatten().copied().filter(|value| ways[value.index()] == Crossing::Saved).collect();
        Self { ways, inputs, saved }
    }

    /// Only for integers, since those make addresses. Nothing writes what the `unwritten` parameters lead to.
    pub fn keep_uniform_once(&mut self, kernel: &Function, regions: &[Region], unwritten: ParameterSet) {
        let received: BTreeSet<&Value> = regions.iter().flat_map(|region| &kernel[region.start()].params).collect();
        let candidates = self.saved.iter().copied().filter(|it| kernel[*it].ty.is_int() && !received.contains(it));
        for value in uniform::among(kernel, candidates.collect(), unwritten) {
            self.saved.remove(&value);
            self.ways[value.index()] = Crossing::Uniform;
        }
    }

    pub fn way(&self, value: Value) -> Crossing {
        self.ways[value.index()]
    }
}

fn inputs_of(kernel: &Function, region: &Region, definitions: &Definitions, ways: &[Crossing]) -> Vec<Value> {
    let mut pending: Vec<Value> = region.blocks.iter().flat_map(|&block| kernel.uses_in(block)).collect();
    let mut inputs = BTreeSet::new();
    while let Some(value) = pending.pop() {
        let Some(place @ (defining, _)) = definitions.place(value) else { continue };
        let is_input = !region.contains(defining) || kernel[region.start()].params.contains(&value);
        if is_input && ways[value.index()] != Crossing::Common && inputs.insert((place, value)) {
            pending.extend(kernel[value].args.iter().filter(|_| ways[value.index()] == Crossing::Recomputed));
        }
    }
    inputs.into_iter().map(|(_, value)| value).collect()
}

fn ways(kernel: &Function, regions: &[Region]) -> Vec<Crossing> {
    let is_varying = varying_values(kernel, regions);
    let mut ways: Vec<Crossing> =
        is_varying.iter().map(|&it| if it { Crossing::Saved } else { Crossing::Common }).collect();
    let mut depths: Vec<u32> = is_varying.iter().map(|&it| if it { MAX_DEPTH } else { 0 }).collect();
    for value in kernel.body().filter(|value| is_varying[value.index()]) {
        let inst = &kernel[value];
        let depth = inst.args.iter().map(|arg| depths[arg.index()] + 1).max().unwrap_or(0);
        let is_address = inst.ty.space().is_some() && (inst.op.is_pure() || matches!(inst.op, Op::Alloca(_)));
        let is_cheap = inst.op.is_pure() && !inst.ty.is_float() && depth <= MAX_DEPTH;
        // A cast of a saved index is cheaper to redo than to save as well.
        let is_resized = matches!(inst.op, Op::Cast(_)) && inst.ty.is_int() && kernel[inst.args[0]].ty.is_int();
        if is_address || is_cheap || is_resized {
            ways[value.index()] = Crossing::Recomputed;
        }
        depths[value.index()] = if is_cheap { depth } else { MAX_DEPTH };
    }
    ways
}

/// Marks the values that may differ between threads, or that only some threads may be able to compute.
fn varying_values(kernel: &Function, regions: &[Region]) -> Vec<bool> {
    let varies = |inst: &Inst| matches!(inst.op, Op::Query(Query::ThreadIndex, _)) || !inst.op.is_pure();
    let mut marks: Vec<bool> = kernel.values.iter().map(varies).collect();
    for region in regions {
        kernel[region.start()].params.iter().for_each(|param| marks[param.index()] = false);
        let inner = region.blocks[1..].iter().filter(|&&block| block != region.end);
        for &value in inner.flat_map(|&block| &kernel[block].body) {
            marks[value.index()] |= kernel.may_trap(&kernel[value]);
        }
    }
    Sources::new(kernel).spread(&mut marks, |inst| inst.op.is_pure());
    marks
}
