//! Finds threads that must wait for each other at different places, which one common walk cannot give them:
//!
//! ```text
//! if (warp == 0) { produce(); __syncthreads(); } else { __syncthreads(); consume(); }
//! ```

use kernel_ir::analysis::{flood, reachable, successors};
use kernel_ir::{BlockId, Function};

use super::{Analysis, Divergence, Variation};
use crate::warps::sites::{Participants, site_in};

impl Analysis {
    /// What the threads that diverge at a branch of at least this variation may do apart, if anything.
    pub fn deadlock(&self, function: &Function, least: Variation) -> Option<&'static str> {
        let divergences =
            self.divergences.iter().filter(|divergence| !divergence.is_leaving && divergence.variation >= least);
        // Lanes that only arrive together wait for nobody.
        let waits = |it: Participants| matches!(it, Participants::Block | Participants::Named(_));
        divergences.filter(|divergence| divergence.participants(function).any(waits)).find_map(|divergence| {
            let sides: Vec<BlockId> = successors(function, divergence.block).collect();
            self.deadlock_across(function, divergence, sides[0], sides[1])
                .or_else(|| self.deadlock_across(function, divergence, sides[1], sides[0]))
        })
    }

    fn deadlock_across(
        &self,
        function: &Function,
        divergence: &Divergence,
        one: BlockId,
        other: BlockId,
    ) -> Option<&'static str> {
        let sites_in = |blocks: Vec<BlockId>| -> Vec<(BlockId, Participants)> {
            blocks.into_iter().filter_map(|block| Some((block, site_in(function, block)?.1))).collect()
        };
        // The other side waits at the first barrier that it comes to.
        let is_passed = |block| !matches!(site_in(function, block), Some((_, Participants::Block)));
        let onward = |block| successors(function, block).filter(move |_| is_passed(block));
        let apart = sites_in(reachable(function, &[one], divergence.region.join));
        let others = sites_in(Vec::from_iter(flood([other], onward)));
        let has_barrier = |sites: &[(BlockId, Participants)]| {
            sites.iter().any(|&(_, participants)| participants == Participants::Block)
        };
        if has_barrier(&apart)
            && !has_barrier(&others)
            && others.iter().any(|&(site, _)| divergence.region.contains(site))
        {
            return Some("some threads use their warp on the way out, while others wait at a barrier");
        }
        let pairs = apart.iter().flat_map(|x| others.iter().map(move |y| (x, y)));
        pairs.filter(|(x, y)| !self.flow.one_implies_other(x.0, y.0)).find_map(|(x, y)| match (x.1, y.1) {
            (Participants::Block, Participants::Block) => Some("threads may wait for each other at different barriers"),
            (Participants::Named(_), Participants::Named(_))
                if divergence.variation == Variation::ByLane && may_pair_up(function, x.0, y.0) =>
            {
                Some("the lanes of one mask may meet from different branches")
            }
            _ => None,
        })
    }
}

/// Lanes synchronise only in the same operation with the same mask.
fn may_pair_up(function: &Function, x: BlockId, y: BlockId) -> bool {
    let [x, y] = [x, y].map(|block| &function[function[block].body[0]]);
    let are_constants = [x, y].iter().all(|site| function.as_constant(site.args[0]).is_some());
    x.op == y.op && (x.args[0] == y.args[0] || !are_constants)
}
