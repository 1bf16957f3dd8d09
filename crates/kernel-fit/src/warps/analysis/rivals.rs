//! Finds threads that must wait for each other at different places, which one common walk cannot give them:
//!
//! ```text
//! if (warp == 0) { produce(); __syncthreads(); } else { __syncthreads(); consume(); }
//! ```

use kernel_ir::analysis::{flood, reachable, successors};
use kernel_ir::{BlockId, Function};

use super::{Analysis, Split, Variation};
use crate::warps::sites::{Meeting, site_in};

impl Analysis {
    /// What the threads that part at a branch of at least this variation may do apart, if anything.
    pub fn rivals(&self, function: &Function, least: Variation) -> Option<&'static str> {
        let splits = self.splits.iter().filter(|split| !split.is_leaving && split.variation >= least);
        splits.filter(|split| split.meetings(function).next().is_some()).find_map(|split| {
            let sides: Vec<BlockId> = successors(function, split.block).collect();
            self.rivals_across(function, split, sides[0], sides[1])
                .or_else(|| self.rivals_across(function, split, sides[1], sides[0]))
        })
    }

    fn rivals_across(&self, function: &Function, split: &Split, one: BlockId, other: BlockId) -> Option<&'static str> {
        let sites_in = |blocks: Vec<BlockId>| -> Vec<(BlockId, Meeting)> {
            blocks.into_iter().filter_map(|block| Some((block, site_in(function, block)?.1))).collect()
        };
        // The other side waits at the first barrier that it comes to.
        let is_passed = |block| !matches!(site_in(function, block), Some((_, Meeting::Block)));
        let onward = |block| successors(function, block).filter(move |_| is_passed(block));
        let apart = sites_in(reachable(function, &[one], split.region.join));
        let others = sites_in(Vec::from_iter(flood([other], onward)));
        let has_barrier = |sites: &[(BlockId, Meeting)]| sites.iter().any(|&(_, meeting)| meeting == Meeting::Block);
        if has_barrier(&apart) && !has_barrier(&others) && others.iter().any(|&(site, _)| split.region.contains(site)) {
            return Some("some threads use their warp on the way out, while others wait at a barrier");
        }
        let pairs = apart.iter().flat_map(|x| others.iter().map(move |y| (x, y)));
        pairs.filter(|(x, y)| !self.flow.one_implies_other(x.0, y.0)).find_map(|(x, y)| match (x.1, y.1) {
            (Meeting::Block, Meeting::Block) => Some("threads may wait for each other at different barriers"),
            (Meeting::Named(_), Meeting::Named(_))
                if split.variation == Variation::ByLane && may_meet(function, x.0, y.0) =>
            {
                Some("the lanes of one mask may meet from different branches")
            }
            _ => None,
        })
    }
}

/// Lanes meet only in the same operation with the same mask.
fn may_meet(function: &Function, x: BlockId, y: BlockId) -> bool {
    let [x, y] = [x, y].map(|block| &function[function[block].body[0]]);
    let are_constants = [x, y].iter().all(|site| function.as_constant(site.args[0]).is_some());
    x.op == y.op && (x.args[0] == y.args[0] || !are_constants)
}
