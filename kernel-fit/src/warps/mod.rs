//! Gives warp operations and barriers HIP's meaning on a device that need not have it.
//!
//! OpenCL promises neither the width of a warp, nor sub-group calls in divergent code, nor barriers that some threads
//! miss. `analysis` finds where threads part, `plan` picks a tier, `control` brings the threads that must meet to the
//! same place, and `exchange` passes their values. docs/warps.md describes the result.

mod analysis;
mod chains;
mod control;
mod exchange;
mod in_step;
mod plan;
mod shape;
mod sites;
mod variables;

use kernel_ir::{Function, Layout, Module, simplify};

use crate::{Target, WarpChoice, WarpTier};
use analysis::Analysis;
use chains::Chains;
use control::{labels, lockstep, state_machine, tails};
use plan::Exchange;
use shape::Shape;

/// Assumes that [`Module::block_size`] is set if the kernel has warp operations. A kernel that needs no help is left
/// exactly as it is.
pub fn run(module: &mut Module, warp_size: u32, target: &Target) -> Option<WarpChoice> {
    let original = module.kernel();
    let is_social = |value| sites::meeting(original, value).is_some() || original.shared_access(value).is_some();
    if !original.body().any(is_social) {
        return None;
    }
    let shape = module.block_size.map(|block| Shape { block, warp_size });
    let mut kernel = original.clone();
    simplify::run(&mut kernel);
    if let Some(shape) = shape {
        in_step::mark_exchanges(&mut kernel, shape);
    }

    let exchange = Exchange::choose(&kernel, target, shape);
    let runs_in_step = matches!(exchange, Exchange::Ptx(_));
    let polls = !runs_in_step && in_step::synchronise(&mut kernel, shape);
    let analysis = Analysis::new(&mut kernel, shape);
    let mut choice = plan::choose_tier(&kernel, &analysis, target, exchange, polls)?;

    let mut emulation = Emulation { kernel, shared: &mut module.shared, shape, target };
    if choice.tier == WarpTier::StateMachine {
        if runs_in_step {
            in_step::synchronise(&mut emulation.kernel, shape);
        }
        state_machine::run(&mut emulation.kernel, emulation.shared, shape);
        emulation.pass_values(Exchange::SharedMemory);
    } else {
        let chains = emulation.walk_together(&analysis, exchange);
        emulation.pass_values(exchange);
        if chains > 0 {
            choice.reason += &format!("; reductions and scans fused: {chains}");
        }
    }
    simplify::run(&mut emulation.kernel);
    module.functions[0] = emulation.kernel;
    if target.is_cpu && module.sub_group_size().is_some() {
        module.functions.iter_mut().for_each(exchange::conversions::run);
    }
    Some(choice)
}

struct Emulation<'a> {
    kernel: Function,
    shared: &'a mut Vec<Layout>,
    shape: Option<Shape>,
    target: &'a Target,
}

impl Emulation<'_> {
    /// Gives the number of chains that it fused.
    fn walk_together(&mut self, analysis: &Analysis, exchange: Exchange) -> usize {
        let (room, kernel) = (self.room(), &mut self.kernel);
        let is_predicated = !exchange.stretches(kernel, analysis).is_empty();
        let fuses = self.target.is_cpu && exchange == Exchange::SharedMemory;
        let chains = self.shape.filter(|shape| fuses && !shape.has_partial_warp());
        let chains = chains.map(|shape| (Chains::fuse(kernel, self.shared, analysis, shape, room), shape));
        if is_predicated {
            tails::separate(kernel, analysis);
            let analysis = Analysis::new(kernel, self.shape);
            let (stretches, team) = (exchange.stretches(kernel, &analysis), exchange.team(kernel, &analysis));
            lockstep::run(kernel, &analysis.flow, &stretches, team);
        }
        chains.map_or(0, |(chains, shape)| {
            chains.expand(kernel, shape);
            chains.count()
        })
    }

    fn pass_values(&mut self, exchange: Exchange) {
        // Promoting variables costs less on code without the parameters that the last pass left over.
        simplify::run(&mut self.kernel);
        labels::select(&mut self.kernel);
        let (room, kernel) = (self.room(), &mut self.kernel);
        match (exchange, self.shape) {
            (Exchange::Ptx(capability), shape) => return exchange::ptx::run(kernel, shape, capability),
            (Exchange::SubGroups, Some(shape)) => exchange::sub_groups::run(kernel, shape, self.target.is_cpu),
            (Exchange::SharedMemory, Some(shape)) => exchange::shared_memory::run(kernel, self.shared, shape, room),
            (_, None) => {}
        }
        exchange::block_votes::run(kernel, self.shared);
    }

    /// The shared memory that may be spent on speed. Most of what is free is left for the launch to ask for.
    fn room(&self) -> u32 {
        self.target.shared_bytes.saturating_sub(self.shared.iter().map(|layout| layout.size).sum()) / 3
    }
}
