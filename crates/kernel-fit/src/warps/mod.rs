//! Gives warp operations and barriers HIP's meaning on a device that need not have it.
//!
//! OpenCL promises neither the width of a warp, nor sub-group calls in divergent code, nor barriers that some threads
//! miss, nor that a thread goes on while another spins. `in_step` and `spins` find where a program counts on those
//! without saying so, `analysis` finds where threads diverge, `plan` picks a tier, `control` brings the threads that
//! must synchronise to the same place, and `exchange` passes their values. docs/warps.md describes the result.

mod analysis;
mod chains;
mod control;
mod exchange;
mod in_step;
pub mod matrices;
mod plan;
mod shape;
mod sites;
mod spins;

use std::collections::BTreeSet;

use kernel_ir::{Binary, BlockId, Builder, Flags, Function, Layout, Module, Op, Type, Value, Warp, simplify};
use opencl_devices::{Target, WarpTier};

use crate::{Error, WarpChoice};
use analysis::{Analysis, Flow, Study};
use chains::Chains;
use control::{labels, lockstep, state_machine, tails};
use in_step::Bystanders;
use plan::{Exchange, Spinning};
pub use shape::Shape;
pub use sites::{Participants, emit_together, participants};
use spins::Spin;

/// Stands in where the block's shape is not known, to find out whether it must be.
const TYPICAL_BLOCK: [u32; 3] = [64, 2, 1];

/// Assumes that `block` is known if the kernel has warp operations. A kernel that needs no help is left
/// exactly as it is. `tier` overrides the choice.
pub fn run(
    module: &mut Module,
    block: Option<[u32; 3]>,
    warp_size: u32,
    target: &Target,
    tier: Option<WarpTier>,
) -> Result<Option<WarpChoice>, Error> {
    let shape = block.map(|block| Shape { block, warp_size });
    let mut original = module.kernel().clone();
    simplify::run(&mut original);
    let flow = Flow::new(&mut original);
    let study = Study::new(&original, &flow, shape.unwrap_or(Shape { block: TYPICAL_BLOCK, warp_size }));
    let spins = spins::find(&study, shape.is_some());
    let order = in_step::find(&study, &spins, Bystanders::Wait);
    if shape.is_none() && (order.depends_on_shape || !order.is_empty() || !spins.is_empty()) {
        return Err(Error::NeedsBlock);
    }
    let has_sites = original.body().any(|value| sites::participants(&original, value).is_some());
    if !has_sites && order.is_empty() && spins.is_empty() {
        return Ok(None);
    }

    let lanes_synchronise = sites::has_lane_sites(&original) || !order.is_empty();
    let exchange = Exchange::choose(target, shape.filter(|_| lanes_synchronise));
    let mut kernel = original.clone();
    // The code of a check branches at each access, after which NVIDIA's lanes need not be together by themselves.
    let is_checked = original.body().any(|value| original[value].flags.contains(Flags::CHECKED));
    let trusts_lanes = matches!(exchange, Exchange::Ptx(_)) && !is_checked;
    order.insert(&mut kernel, if trusts_lanes { exchange::ptx::keep_order } else { synchronise });
    simplify::run(&mut kernel);
    let analysis = Analysis::new(&mut kernel, shape);
    // NVIDIA's lanes make progress each by itself, and leave a spin apart. That is right unless they must be together.
    // With a check's code in the spin, a ticket lock hangs there.
    let may_part = || trusts_lanes && !are_in_step_after(&study, &spins);
    let spinning = match spins.iter().any(|spin| !spin.releases.is_empty()) {
        false => Spinning::No,
        true if may_part() => Spinning::Apart,
        true => Spinning::MustYield,
    };
    let required = tier.map(|tier| WarpChoice { tier, reason: "its barriers are tangled".into() });
    let Some(mut choice) = required.or_else(|| plan::choose_tier(&kernel, &analysis, target, exchange, spinning))
    else {
        if !order.is_empty() {
            simplify::run(&mut kernel);
            module.functions[0] = kernel;
        }
        return Ok(None);
    };

    let mut emulation = Emulation { kernel, shared: &mut module.shared, shape, target };
    if choice.tier == WarpTier::StateMachine {
        emulation.kernel = with_yields(&study, &spins);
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
    Ok(Some(choice))
}

/// Whether threads of a block may reach different barriers. Assumes a simplified kernel.
pub fn may_miss_barrier(kernel: &Function, shape: Option<Shape>) -> bool {
    let mut copy = kernel.clone();
    let analysis = Analysis::new(&mut copy, shape);
    plan::may_miss_barrier(&copy, &analysis)
}

/// The reads by which a thread waits for another of its block. Assumes a simplified kernel.
pub fn polls(kernel: &Function, shape: Option<Shape>, warp_size: u32) -> Vec<Value> {
    let mut copy = kernel.clone();
    let flow = Flow::new(&mut copy);
    let study = Study::new(&copy, &flow, shape.unwrap_or(Shape { block: TYPICAL_BLOCK, warp_size }));
    spins::find(&study, shape.is_some()).into_iter().flat_map(|spin| spin.polls).collect()
}

/// Whether lanes count on each other between a spin that they may leave apart and the next barrier.
fn are_in_step_after(study: &Study, spins: &[Spin]) -> bool {
    let (function, parting) = (study.function, spins.iter().filter(|spin| !spin.releases.is_empty()));
    let apart = BTreeSet::from_iter(parting.flat_map(|spin| spin.until_barrier(function)));
    let is_together = |&value: &Value| sites::participants(function, value) == Some(Participants::Together);
    apart.iter().any(|&block| function[block].body.iter().any(is_together))
        || in_step::is_needed_in(study, spins, &apart)
}

fn synchronise(b: &mut Builder) {
    sites::emit_together(b, Warp::Sync, &[]);
}

/// The kernel with the sites that it needs where each thread runs on its own.
fn with_yields(study: &Study, spins: &[Spin]) -> Function {
    let mut kernel = study.function.clone();
    for spin in spins {
        sites::emit(&mut kernel.at(BlockId(spin.blocks.end.0 - 1)), Warp::Yield, &[]);
    }
    in_step::find(study, spins, Bystanders::RunOn).insert(&mut kernel, synchronise);
    // In a critical section, `__activemask` must not wait for the lanes that spin.
    kernel.rewrite(|b, value| {
        let inst = study.function.values.get(value.index()).filter(|inst| inst.op == Op::Warp(Warp::Ballot))?;
        let is_active_mask = inst.args.iter().map(|&arg| b.function.as_constant(arg)).eq([Some(0), Some(1)]);
        let is_apart =
            |spin: &Spin| spin.critical_section.contains(&value) && !spin.blocks.contains(&study.defining_block(value));
        (is_active_mask && spins.iter().any(is_apart)).then(|| {
            let (lane, one) = (study.shape.lane(b), b.constant(Type::I64, 1));
            let lane = b.resize(lane, Type::I64);
            b.binary(Binary::Shl, one, lane)
        })
    });
    simplify::run(&mut kernel);
    kernel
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
            (Exchange::SubGroups, Some(shape)) => exchange::sub_groups::run(kernel, shape, self.target),
            (Exchange::SharedMemory, Some(shape)) => exchange::shared_memory::run(kernel, self.shared, shape, room),
            (_, None) => {}
        }
        exchange::block_votes::run(kernel, self.shared);
    }

    /// The shared memory that may be spent on speed. Most of what is free is left for the launch to ask for.
    fn room(&self) -> u32 {
        self.target.shared.with_argument.saturating_sub(self.shared.iter().map(|layout| layout.size).sum()) / 3
    }
}
