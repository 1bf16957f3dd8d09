//! Many programs count on the lanes of a warp running in step, and pass values through memory with no barrier:
//!
//! ```text
//! if (t < 32) { s[t] += s[t + 32]; s[t] += s[t + 16]; … }
//! ```
//!
//! So the lanes that are together synchronise between two accesses of which one writes, unless those are shown never to
//! overlap in different lanes. That holds for shared memory and for volatile accesses. Plain accesses to global memory
//! are far more, and mostly cannot be analysed, so they keep their order only where the overlap is evident.

mod counters;
mod footprint;
mod overlap;
mod repeats;

use std::collections::{BTreeMap, BTreeSet};

use kernel_ir::analysis::successors;
use kernel_ir::{Atomic, BlockId, Builder, Function, Op, Space, Value, Warp};

use super::analysis::{Access, Study};
use super::sites::{Participants, participants};
use super::spins::Spin;
pub use footprint::Tracer;
use overlap::{Overlap, Overlaps};
use repeats::Repeats;

/// Where lanes synchronise.
#[derive(Default)]
pub struct Order {
    /// Before these accesses.
    before: BTreeSet<Value>,
    /// At the end of these blocks, each of which leads into a loop.
    after: BTreeSet<BlockId>,
    /// Whether another shape of block could need more.
    pub depends_on_shape: bool,
}

impl Order {
    pub fn is_empty(&self) -> bool {
        self.before.is_empty() && self.after.is_empty()
    }

    /// For the function that it was found in.
    pub fn insert(&self, function: &mut Function, synchronise: impl Fn(&mut Builder)) {
        self.after.iter().for_each(|&block| synchronise(&mut function.at(block)));
        function.rewrite(|b, value| {
            if self.before.contains(&value) {
                synchronise(b);
            }
            None
        });
    }
}

/// How the lanes that do not take part in a synchronisation behave.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bystanders {
    /// They wait until the others rejoin them.
    Wait,
    /// They run on, as in the state machine.
    RunOn,
}

/// The accesses that nothing has ordered yet, each with how many of the loops around it are still in its iteration.
type Unsettled = BTreeMap<Value, usize>;

pub fn find(study: &Study, spins: &[Spin], bystanders: Bystanders) -> Order {
    find_among(study, spins, bystanders, |_| true)
}

/// Whether what lanes do in these blocks needs an order, whatever they did before.
pub fn is_needed_in(study: &Study, spins: &[Spin], blocks: &BTreeSet<BlockId>) -> bool {
    let order = find_among(study, spins, Bystanders::Wait, |block| blocks.contains(&block));
    !order.before.is_empty() || !order.after.is_disjoint(blocks)
}

/// Looks at the accesses in the blocks that count.
fn find_among(study: &Study, spins: &[Spin], bystanders: Bystanders, counts: impl Fn(BlockId) -> bool) -> Order {
    let (function, flow) = (study.function, study.flow);
    let mut finder = Finder { study, spins, bystanders, overlaps: None, repeats: None, order: Order::default() };
    for spin in spins.iter().filter(|spin| spin.releases.is_empty() && bystanders == Bystanders::Wait) {
        finder
            .order
            .after
            .extend(flow.cfg.predecessors(spin.blocks.start).iter().filter(|&&it| it < spin.blocks.start));
    }
    let mut is_tracked = finder.tracked_accesses();
    for block in function.block_ids().filter(|&block| !counts(block)) {
        function[block].body.iter().for_each(|value| is_tracked[value.index()] = false);
    }
    let mut leaving = vec![Unsettled::new(); function.blocks.len()];
    // Taking the first each time finishes a loop before what follows it.
    let mut stale = if is_tracked.contains(&true) { function.block_ids().collect() } else { BTreeSet::new() };
    while let Some(block) = stale.pop_first() {
        let mut unsettled = Unsettled::new();
        for &from in flow.cfg.predecessors(block).iter().filter(|from| !finder.settles_after(**from)) {
            let common = flow.loops_around(from).filter(|blocks| blocks.contains(&block)).count();
            let entering = leaving[from.index()]
                .iter()
                .map(|(&access, &tied)| (access, tied.min(common - usize::from(from >= block))));
            if unsettled.is_empty() {
                unsettled = entering.collect();
                continue;
            }
            for (access, tied) in entering {
                unsettled.entry(access).and_modify(|known| *known = tied.min(*known)).or_insert(tied);
            }
        }
        finder.pass(block, &mut unsettled, &is_tracked);
        if std::mem::replace(&mut leaving[block.index()], unsettled) != leaving[block.index()] {
            stale.extend(successors(function, block));
        }
    }
    finder.order
}

struct Finder<'a> {
    study: &'a Study<'a>,
    spins: &'a [Spin],
    bystanders: Bystanders,
    /// Most kernels have no pair to ask about.
    overlaps: Option<Overlaps<'a>>,
    repeats: Option<Repeats<'a>>,
    order: Order,
}

impl Finder<'_> {
    /// By value: all accesses but those to memory that nothing writes.
    fn tracked_accesses(&self) -> Vec<bool> {
        let mut written: Vec<Access> = Vec::new();
        for &write in self.study.accesses.iter().flatten().filter(|access| access.writes) {
            if !written.iter().any(|known| (known.space, known.root) == (write.space, write.root)) {
                written.push(write);
            }
        }
        let has_leader = self.spins.iter().any(|spin| spin.has_leader);
        let is_tracked = |access: Access| has_leader || written.iter().any(|write| write.may_share_root(access));
        self.study.accesses.iter().map(|access| access.is_some_and(is_tracked)).collect()
    }

    fn settles_after(&self, block: BlockId) -> bool {
        self.order.after.contains(&block) && self.bystanders == Bystanders::Wait
    }

    fn pass(&mut self, block: BlockId, unsettled: &mut Unsettled, is_tracked: &[bool]) {
        let (function, spins) = (self.study.function, self.spins);
        let depth = self.study.flow.loops_around(block).count();
        let is_critical = |value| spins.iter().any(|spin| spin.critical_section.contains(&value));
        // What the lanes in this block have ordered among themselves, but others may yet overtake.
        let mut overtakable = Unsettled::new();
        for &value in &function[block].body {
            if self.settles(value) {
                unsettled.clear();
            } else if is_tracked[value.index()] {
                if !is_critical(value) && self.must_wait(value, block, unsettled) {
                    overtakable.append(unsettled);
                }
                unsettled.insert(value, depth);
            }
        }
        if self.bystanders == Bystanders::RunOn {
            unsettled.append(&mut overtakable);
        }
    }

    fn settles(&self, site: Value) -> bool {
        let (function, whole) = (self.study.function, u64::MAX >> (64 - self.study.shape.warp_size));
        match participants(function, site) {
            Some(Participants::Block) => true,
            Some(_) if function[site].op != Op::Warp(Warp::Sync) => false,
            Some(Participants::Named(mask)) if function.as_constant(mask).is_some_and(|it| it & whole == whole) => true,
            Some(_) => self.bystanders == Bystanders::Wait,
            None => false,
        }
    }

    /// Where the earlier accesses all lie before a loop, the lanes synchronise once, on the way in.
    fn must_wait(&mut self, access: Value, block: BlockId, unsettled: &mut Unsettled) -> bool {
        if self.order.before.contains(&access) {
            return true;
        }
        let study = self.study;
        let conflicts = unsettled.iter().filter(|&(&earlier, &tied)| self.conflict(earlier, access, tied));
        let blocks_before: Vec<BlockId> = conflicts.map(|(&earlier, _)| study.defining_block(earlier)).collect();
        if blocks_before.is_empty() {
            return false;
        }
        let mut entered =
            study.flow.loops_around(block).filter(|blocks| !blocks_before.iter().any(|it| blocks.contains(it)));
        let preheader = entered.next().filter(|_| self.bystanders == Bystanders::Wait).and_then(|blocks| {
            let &[from, _] = study.flow.cfg.predecessors(blocks.start) else { return None };
            let is_outside = study.flow.loops_around(from).all(|outer| outer.contains(&block));
            is_outside.then_some((from, blocks))
        });
        match preheader {
            Some((from, blocks)) => {
                self.order.after.insert(from);
                unsettled.retain(|&earlier, _| blocks.contains(&study.defining_block(earlier)));
                false
            }
            None => self.order.before.insert(access),
        }
    }

    fn conflict(&mut self, earlier: Value, later: Value, tied: usize) -> bool {
        let study = self.study;
        let [x, y] = [earlier, later].map(|it| study.accesses[it.index()].expect("only accesses are tracked"));
        // What a lane does with a lock, it does for its warp.
        let is_guarded = |spin: &Spin| {
            let [acquires, releases] = [spin.polls.contains(&earlier), spin.releases.contains(&later)];
            let is_inside = |access| spin.blocks.contains(&study.defining_block(access));
            let is_others =
                |access| study.threads_at(study.defining_block(access)) != study.threads_at(spin.blocks.start);
            spin.has_leader && (acquires && !is_inside(later) && is_others(later) || releases && is_others(earlier))
        };
        if self.spins.iter().any(is_guarded) {
            return true;
        }
        if !(x.writes || y.writes) || !x.may_share_root(y) || commute(study.function, earlier, later) {
            return false;
        }
        let is_watched = x.space == Space::Shared || x.is_volatile || y.is_volatile;
        if !is_watched && (x.writes == y.writes || x.is_atomic || y.is_atomic) {
            return false;
        }
        let is_update = !is_watched && y.writes && study.function[earlier].args[0] == study.function[later].args[0];
        if is_update && self.repeats.get_or_insert_with(|| Repeats::new(study)).is_repeated(later) {
            return true;
        }
        let around_both = || {
            study
                .flow
                .loops_around(study.defining_block(earlier))
                .filter(|it| it.contains(&study.defining_block(later)))
        };
        // Loops that fill an array rarely show that each element is written once.
        let is_refill = x.writes && y.writes && !x.is_atomic && !y.is_atomic && tied < around_both().count();
        self.order.depends_on_shape |= is_watched;
        let least = if is_watched && !is_refill { Overlap::Possible } else { Overlap::Evident };
        let overlaps = self.overlaps.get_or_insert_with(|| Overlaps::new(study));
        // Where all lanes seem to write one place, a test that is not known picks one, and says nothing of the reader.
        overlaps.between(earlier, later, tied, least) >= least
            && (is_watched || overlaps.is_spread(if x.writes { earlier } else { later }))
    }
}

/// Two atomic updates of one kind leave the same behind in either order, and their results promise none.
fn commute(function: &Function, x: Value, y: Value) -> bool {
    match (function[x].op, function[y].op) {
        (Op::Atomic(first, _), Op::Atomic(second, _)) => {
            let is_retry = [first, second].iter().all(|it| matches!(it, Atomic::Load | Atomic::CompareExchange));
            is_retry || first == second && (x == y || !matches!(first, Atomic::Store | Atomic::Exchange))
        }
        _ => false,
    }
}
