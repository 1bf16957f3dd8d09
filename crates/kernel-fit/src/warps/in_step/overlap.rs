//! Whether two accesses touch the same byte in different lanes of a warp.

use std::rc::Rc;

use indexmap::IndexSet;
use kernel_ir::Value;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::counters::{Counters, State};
use super::footprint::{Footprint, Term, Tracer};
use crate::analysis::Range;
use crate::warps::analysis::{Root, Study};

/// The steps that the analysis may take for each instruction of the kernel, and beside those. Then it gives up, and
/// more accesses keep their order.
const FUEL_PER_INSTRUCTION: usize = 4_000;
const BASE_FUEL: usize = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Overlap {
    Never,
    /// For some values of what is not known.
    Possible,
    /// The thread index alone shows it.
    Evident,
}

/// Each thread's offset from the first one's, by rank. `None` for a thread that does not make the access.
type Pattern = Vec<Option<i64>>;

/// An access in one state of the loops around it.
struct Instance {
    state: State,
    /// An index into the patterns.
    pattern: usize,
    offset: i64,
}

pub struct Overlaps<'a> {
    study: &'a Study<'a>,
    counters: Counters<'a>,
    tracer: Tracer<'a>,
    footprints: FxHashMap<Value, Rc<Footprint>>,
    instances: FxHashMap<Value, Rc<[Instance]>>,
    tables: FxHashMap<State, FxHashMap<Value, Rc<[u64]>>>,
    patterns: IndexSet<Pattern, FxBuildHasher>,
    /// For two patterns, the sorted differences between the offsets of two lanes of a warp.
    distances: FxHashMap<(usize, usize), Rc<[i64]>>,
    fuel: usize,
}

impl<'a> Overlaps<'a> {
    pub fn new(study: &'a Study<'a>) -> Self {
        let (footprints, instances, tables, patterns, distances) = Default::default();
        let (counters, tracer) = (Counters::new(study), Tracer::new(study));
        let fuel = BASE_FUEL + FUEL_PER_INSTRUCTION * study.function.body().count();
        Self { study, counters, tracer, footprints, instances, tables, patterns, distances, fuel }
    }

    /// The outermost `tied` loops around both are in one iteration. An answer below `least` may be given as `Never`.
    pub fn between(&mut self, x: Value, y: Value, tied: usize, least: Overlap) -> Overlap {
        let roots = [x, y].map(|it| self.study.accesses[it.index()].map(|access| access.root));
        if roots[0] != roots[1] && roots.contains(&Some(Root::Unknown)) {
            return Overlap::Possible;
        }
        let (step, spread) = unknown_distance(&self.footprint(x).terms, &self.footprint(y).terms, tied);
        let answer = if step == 0 { Overlap::Evident } else { Overlap::Possible };
        if answer < least {
            return Overlap::Never;
        }
        let [x_size, y_size] = [x, y].map(|access| i128::from(self.size(access)));
        let (xs, ys) = (self.instances(x), self.instances(y));
        for (x, y) in xs.iter().flat_map(|x| ys.iter().map(move |y| (x, y))) {
            if !self.spend(1) {
                return Overlap::Possible;
            }
            if x.state.iter().zip(y.state.iter()).any(|(x, y)| x.0 < tied && x != y) {
                continue;
            }
            // The two overlap if the distance of their patterns, with the unknown part, lies in this window.
            let offset = i128::from(x.offset) - i128::from(y.offset);
            let window = Range::new(1 - x_size - offset, y_size - 1 - offset);
            let distances = self.distances(x.pattern, y.pattern);
            let near = &distances[distances.partition_point(|&it| i128::from(it) + spread.high < window.low)..];
            let near = &near[..near.partition_point(|&it| i128::from(it) + spread.low <= window.high)];
            let is_bridged = |&distance: &i64| {
                let low = spread.low.max(window.low - i128::from(distance));
                let high = spread.high.min(window.high - i128::from(distance));
                step == 0 || high - high.rem_euclid(step) >= low
            };
            if near.iter().any(is_bridged) {
                return answer;
            }
            self.spend(near.len());
        }
        Overlap::Never
    }

    fn spend(&mut self, steps: usize) -> bool {
        self.fuel = self.fuel.saturating_sub(steps);
        self.fuel > 0
    }

    fn size(&self, access: Value) -> u32 {
        self.study.function.accessed_bytes(&self.study.function[access])
    }

    fn footprint(&mut self, access: Value) -> Rc<Footprint> {
        let Self { footprints, tracer, counters, .. } = self;
        footprints.entry(access).or_insert_with(|| tracer.footprint(counters, access).into()).clone()
    }

    fn instances(&mut self, access: Value) -> Rc<[Instance]> {
        if let Some(instances) = self.instances.get(&access) {
            return instances.clone();
        }
        let (function, block, footprint) =
            (self.study.function, self.study.defining_block(access), self.footprint(access));
        let mut conditions = self.study.flow.conditions_at(function, block);
        conditions.retain(|&(condition, _)| self.counters.is_known(condition, block));
        let mut instances = Vec::new();
        for state in self.counters.states_around(block) {
            let tables = self.tables.entry(state.clone()).or_default();
            let mut pattern: Pattern = vec![Some(0); self.study.shape.threads() as usize];
            for &(condition, holds) in &conditions {
                let table = self.counters.table(condition, &state, tables);
                pattern
                    .iter_mut()
                    .zip(&*table)
                    .filter(|(_, bits)| (**bits != 0) != holds)
                    .for_each(|(it, _)| *it = None);
            }
            for &(value, factor) in &footprint.known {
                let (table, ty) = (self.counters.table(value, &state, tables), function[value].ty);
                for (offset, &bits) in pattern.iter_mut().zip(&*table) {
                    *offset = offset.map(|it| it.wrapping_add(ty.signed(bits).wrapping_mul(factor)));
                }
            }
            self.spend(pattern.len());
            let Some(offset) = pattern.iter().find_map(|&offset| offset) else { continue };
            pattern.iter_mut().flatten().for_each(|it| *it = it.wrapping_sub(offset));
            instances.push(Instance { state, pattern: self.patterns.insert_full(pattern).0, offset });
        }
        self.instances.entry(access).or_insert(instances.into()).clone()
    }

    fn distances(&mut self, x: usize, y: usize) -> Rc<[i64]> {
        if let Some(distances) = self.distances.get(&(x, y)) {
            return distances.clone();
        }
        let warp_size = self.study.shape.warp_size as usize;
        let (mut distances, mut seen) = (Vec::new(), FxHashSet::default());
        for (xs, ys) in self.patterns[x].chunks(warp_size).zip(self.patterns[y].chunks(warp_size)) {
            let Some(first) = xs.iter().find_map(|&offset| offset) else { continue };
            // Most warps repeat the first one, further on.
            if seen.insert(Vec::from_iter(xs.iter().chain(ys).map(|offset| offset.map(|it| it.wrapping_sub(first))))) {
                for (lane, x) in xs.iter().enumerate().filter_map(|(lane, &offset)| Some((lane, offset?))) {
                    let others = ys.iter().enumerate().filter(|&(other, _)| other != lane);
                    distances.extend(others.filter_map(|(_, &y)| Some(x.wrapping_sub(y?))));
                }
            }
        }
        self.spend(distances.len() + self.patterns[x].len());
        distances.sort_unstable();
        distances.dedup();
        self.distances.entry((x, y)).or_insert(distances.into()).clone()
    }

    /// Whether each lane that makes the access has a place of its own.
    pub fn is_spread(&mut self, access: Value) -> bool {
        self.between(access, access, usize::MAX, Overlap::Possible) == Overlap::Never
    }
}

/// What the terms add to the distance from `ys`' address to `xs`': a multiple of the first result, within the second.
fn unknown_distance(xs: &[Term], ys: &[Term], tied: usize) -> (i128, Range) {
    let is_shared = |term: &Term| term.uniform_depth.is_some_and(|depth| depth <= tied);
    let mut terms: Vec<Term> = Vec::new();
    for term in xs.iter().copied().chain(ys.iter().map(|term| Term { factor: term.factor.wrapping_neg(), ..*term })) {
        match terms.iter_mut().find(|other| other.value == term.value && is_shared(other) && is_shared(&term)) {
            Some(other) => other.factor = other.factor.wrapping_add(term.factor),
            None => terms.push(term),
        }
    }
    terms.iter().fold((0, Range::exactly(0)), |(step, spread), term| {
        let factor = i128::from(term.factor);
        let ends = Range::exactly(term.range.low * factor).union(Range::exactly(term.range.high * factor));
        (gcd(step, factor.abs() * i128::from(term.step)), Range::new(spread.low + ends.low, spread.high + ends.high))
    })
}

fn gcd(x: i128, y: i128) -> i128 {
    if y == 0 { x } else { gcd(y, x % y) }
}
