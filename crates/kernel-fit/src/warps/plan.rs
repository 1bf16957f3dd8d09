//! Choosing the cheapest tier that is right for a kernel on a device.

use std::ops::Range;

use kernel_ir::{BlockId, Function, Op};
use opencl_devices::{Target, WarpTier};

use super::analysis::{Analysis, Divergence, Variation};
use super::control::lockstep::{self, Team};
use super::exchange::{ptx, sub_groups};
use super::shape::Shape;
use super::sites::{Participants, has_lane_sites};
use crate::WarpChoice;

/// How lanes pass values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exchange {
    /// With this compute capability.
    Ptx(u32),
    SubGroups,
    SharedMemory,
}

impl Exchange {
    /// `lanes` is the shape of a kernel whose lanes synchronise.
    pub fn choose(target: &Target, lanes: Option<Shape>) -> Self {
        let fits_sub_groups = |shape: Shape| {
            target.sub_groups.size_for(shape.warp_size).is_some() && sub_groups::line_up_with_warps(shape)
        };
        // A CPU's sub-groups shuffle many times slower than its shared memory.
        let prefers_sub_groups = !target.is_cpu || target.warp_tier == Some(WarpTier::Native);
        // PTX lets threads leave before a barrier, which those of a folded block may not.
        match target.ptx.filter(|&capability| capability >= ptx::OLDEST && target.work_group_limit.is_none()) {
            _ if target.warp_tier > Some(WarpTier::Native) => Self::SharedMemory,
            Some(capability) if lanes.is_none_or(|shape| shape.warp_size == ptx::WARP_SIZE) => Self::Ptx(capability),
            _ if prefers_sub_groups && lanes.is_some_and(fits_sub_groups) => Self::SubGroups,
            _ => Self::SharedMemory,
        }
    }

    /// Who must reach each site together.
    pub fn team(self, kernel: &Function, analysis: &Analysis) -> Team {
        match self {
            Self::Ptx(_) => Team::Warp,
            Self::SubGroups if !may_miss_barrier(kernel, analysis) => Team::Warp,
            _ => Team::Block,
        }
    }

    /// Where the team has to be predicated for that.
    pub fn stretches(self, kernel: &Function, analysis: &Analysis) -> Vec<Range<BlockId>> {
        let (flow, team) = (&analysis.flow, self.team(kernel, analysis));
        let divergences =
            analysis.divergences.iter().filter(|divergence| divergence.variation >= least_divergence(team));
        if let Self::Ptx(_) = self {
            // The hardware waits by mask, and not for lanes that return. It does not promise who arrives together.
            let matters = |divergence: &Divergence| {
                divergence.participants(kernel).any(|participants| participants == Participants::Together)
            };
            return lockstep::stretches(flow, divergences.filter(|divergence| !divergence.is_leaving), matters);
        }
        lockstep::stretches(flow, divergences, |divergence| divergence.participants(kernel).next().is_some())
    }
}

fn least_divergence(team: Team) -> Variation {
    if team == Team::Warp { Variation::ByLane } else { Variation::ByWarp }
}

pub fn may_miss_barrier(kernel: &Function, analysis: &Analysis) -> bool {
    analysis
        .divergences
        .iter()
        .any(|divergence| divergence.participants(kernel).any(|participants| participants == Participants::Block))
}

/// Whether threads spin until others of their block have gone on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spinning {
    No,
    /// The device lets the others go on.
    Apart,
    MustYield,
}

/// `None` if OpenCL's own barriers are all that the kernel needs.
pub fn choose_tier(
    kernel: &Function,
    analysis: &Analysis,
    target: &Target,
    exchange: Exchange,
    spinning: Spinning,
) -> Option<WarpChoice> {
    let misses_barriers = may_miss_barrier(kernel, analysis);
    let must_yield = spinning == Spinning::MustYield;
    if !misses_barriers && !must_yield && !kernel.body().any(|value| matches!(kernel[value].op, Op::Warp(_))) {
        return None;
    }
    let team = exchange.team(kernel, analysis);
    let is_predicated = !exchange.stretches(kernel, analysis).is_empty();
    let deadlock = is_predicated.then(|| analysis.deadlock(kernel, least_divergence(team))).flatten();
    let (tier, reason) = match (deadlock, exchange) {
        _ if target.warp_tier == Some(WarpTier::StateMachine) => (WarpTier::StateMachine, "it is forced"),
        (Some(reason), _) => (WarpTier::StateMachine, reason),
        // Predication ties lanes together.
        _ if must_yield || spinning == Spinning::Apart && is_predicated => {
            (WarpTier::StateMachine, "threads may spin until others go on")
        }
        (_, Exchange::Ptx(_)) => (WarpTier::Native, "the device's warps and barriers are HIP's"),
        (_, Exchange::SubGroups) if team == Team::Warp => (WarpTier::Native, "a sub-group can run each warp"),
        _ if misses_barriers => (WarpTier::Predicated, "some threads may return before a barrier, or pass it by"),
        _ if target.warp_tier == Some(WarpTier::Predicated) => (WarpTier::Predicated, "it is forced"),
        _ if !has_lane_sites(kernel) => (WarpTier::Predicated, "its barriers vote through shared memory"),
        _ if target.is_cpu => (WarpTier::Predicated, "on a CPU, lanes exchange fastest through shared memory"),
        _ => (WarpTier::Predicated, "the device's sub-groups do not line up with the warps"),
    };
    Some(WarpChoice { tier, reason: reason.into() })
}
