//! Builds the new kernel: each region inside its loops over the block's threads.

use kernel_ir::{Binary, BlockId, Builder, Compare, Edge, Flags, Function, Inst, Layout, Op, Query, Space};
use kernel_ir::{Terminator, Type, Value};
use rustc_hash::FxHashMap;

use super::Schedule;
use super::crossing::{Crossing, Crossings};
use super::extent::{Extent, Finder};
use super::slots::Slots;
use crate::opaque::opaque;
use crate::regions::{Region, is_boundary};

struct Plan<'a> {
    old: &'a Function,
    crossings: &'a Crossings,
    schedule: Schedule,
    /// For the start of each region, the new block that leads into its loops.
    heads: FxHashMap<BlockId, BlockId>,
    /// The new value of each common or uniform one.
    common: FxHashMap<Value, Value>,
    /// For each `Alloca` and each saved value, its array and the size of an element.
    arrays: FxHashMap<Value, (Value, u32)>,
}

/// Saved values go to new shared variables while `room` lasts: a vector's lanes lie side by side there.
pub fn with_loops(
    old: &Function,
    regions: &[Region],
    (crossings, slots): (&Crossings, &Slots),
    schedule: Schedule,
    (shared, mut room): (&mut Vec<Layout>, u32),
) -> Function {
    let mut new = Function::new(old.name.clone(), old.result);
    let (heads, common, arrays) = Default::default();
    let mut plan = Plan { old, crossings, schedule, heads, common, arrays };
    for start in regions.iter().map(Region::start) {
        let head = if start == BlockId::ENTRY { start } else { new.add_block() };
        plan.heads.insert(start, head);
        for &param in old[start].params.iter().filter(|&&param| crossings.way(param) == Crossing::Common) {
            plan.common.insert(param, new.add_param(head, old[param].ty));
        }
    }
    let private = |new: &mut Function, Layout { size, align }| {
        (new.add_to_entry(Op::Alloca(Layout::new(size * schedule.count(), align)), Type::Ptr(Space::Private)), size)
    };
    for value in old.body() {
        if let Op::Alloca(layout) = old[value].op {
            plan.arrays.insert(value, private(&mut new, layout));
        }
    }
    let mut by_slot = FxHashMap::default();
    for (&value, &slot @ (ty, _)) in slots {
        let size = ty.bytes();
        let layout = Layout::new(size * schedule.count() * schedule.lanes, size * schedule.lanes);
        let array = by_slot.entry(slot).or_insert_with(|| match room.checked_sub(layout.size + layout.align) {
            Some(left) if schedule.lanes > 1 => {
                room = left;
                shared.push(layout);
                (new.add_to_entry(Op::SharedVariable(shared.len() as u32 - 1), Type::Ptr(Space::Shared)), size)
            }
            _ => private(&mut new, Layout::new(size, size)),
        });
        plan.arrays.insert(value, *array);
    }
    for (region, inputs) in regions.iter().zip(&crossings.inputs) {
        plan.region(&mut new.at(plan.heads[&region.start()]), region, inputs);
    }
    new
}

impl Plan<'_> {
    fn is_common(&self, value: Value) -> bool {
        self.crossings.way(value) == Crossing::Common
    }

    fn common_value(&self, new: &mut Function, value: Value) -> Value {
        self.old.as_constant(value).map_or_else(|| self.common[&value], |bits| new.constant(self.old[value].ty, bits))
    }

    fn region(&mut self, b: &mut Builder, region: &Region, inputs: &[Value]) {
        let old = self.old;
        let barrier = old[region.start()].body.first().filter(|&&first| old[first].op == Op::Barrier);
        if let Some(&barrier) = barrier.filter(|_| self.schedule.lanes > 1) {
            b.push(old[barrier].clone());
        }
        for &value in region.blocks.iter().flat_map(|&block| &old[block].body) {
            if self.is_common(value) {
                let args = old[value].args.iter().map(|&arg| self.common_value(b.function, arg)).collect();
                self.common.insert(value, b.push(Inst { args, ..old[value] }));
            }
        }
        let last = self.loops(b, region, inputs);
        self.common.extend(last.uniform);

        let mut terminator = old[region.end].terminator.clone();
        if let Terminator::Branch(condition, _) = &mut terminator {
            // All threads go the same way, so the last iteration speaks for them.
            *condition = last.condition.unwrap_or_else(|| self.common_value(b.function, *condition));
        }
        for edge in terminator.edges_mut() {
            let passed = old[edge.target].params.iter().zip(&edge.args).filter(|&(&param, _)| self.is_common(param));
            let args = passed.map(|(_, &arg)| self.common_value(b.function, arg)).collect();
            *edge = Edge { target: self.heads[&edge.target], args };
        }
        b.terminate(terminator);
    }

    /// Builds a loop from zero to below `count` that runs at least once, and gives what its last iteration gave.
    fn count_to<T: Default>(&self, b: &mut Builder, count: Value, body: impl FnOnce(&mut Builder, Value) -> T) -> T {
        let (zero, one) = (b.constant(Type::I64, 0), b.constant(Type::I64, 1));
        if count == one {
            return body(b, zero);
        }
        let is_disguised = self.schedule.lanes > 1 && b.function.as_constant(count) != Some(2);
        let mut result = T::default();
        b.repeat(&[zero], |b, state| {
            result = body(b, state[0]);
            let next = without_wrap(b, Binary::Add, state[0], one);
            let tested = if is_disguised { opaque(b, next) } else { next };
            (b.compare(Compare::ULt, tested, count), vec![next])
        });
        result
    }

    /// Gives what the last iteration gave.
    fn loops(&self, b: &mut Builder, region: &Region, inputs: &[Value]) -> Outcome {
        let Schedule { block, lanes } = self.schedule;
        let [zero, rows] = [0, self.schedule.rows()].map(|it| b.constant(Type::I64, it.into()));
        let lane = if lanes == 1 { zero } else { b.emit(Op::Query(Query::ThreadIndex, 0), Type::I64, &[]) };
        let run = |b: &mut Builder, columns, step, lane| {
            self.count_to(b, rows, |b, row| {
                self.count_to(b, columns, |b, count| {
                    let column = multiply_add(b, count, step, zero);
                    Iteration::new(self, b, row, column, lane).run(b, region, inputs)
                })
            })
        };
        let columns = match (Finder { kernel: self.old, region, crossings: self.crossings }).extent(self.schedule) {
            Extent::Nobody => return Outcome::default(),
            Extent::FirstLane { step, count } => {
                // Then nothing differs between the lanes, and the driver makes scalar code of it.
                let (is_first, columns) = (b.compare(Compare::Eq, lane, zero), b.constant(Type::I64, count.into()));
                b.if_else(is_first, |b| run(b, columns, step, zero).condition.into_iter().collect(), |_| Vec::new());
                return Outcome::default();
            }
            Extent::Leading(columns) => b.constant(Type::I64, columns.into()),
            Extent::Below(bound) => {
                let bound = self.common_value(b.function, bound);
                let bound = b.resize(bound, Type::I64);
                let threads = b.binary_with(Binary::UMin, bound, block[0].into());
                let rounded_up = b.binary_with(Binary::Add, threads, (lanes - 1).into());
                b.binary_with(Binary::LShr, rounded_up, lanes.ilog2().into())
            }
        };
        run(b, columns, 1, lane)
    }
}

pub fn without_wrap(b: &mut Builder, op: Binary, x: Value, y: Value) -> Value {
    let result = b.binary(op, x, y);
    b.function[result].flags = Flags::NO_SIGNED_WRAP | Flags::NO_UNSIGNED_WRAP;
    result
}

/// Without the parameters of the region's start.
fn defined(kernel: &Function, region: &Region) -> impl Iterator<Item = Value> {
    let params = region.blocks[1..].iter().flat_map(|&block| &kernel[block].params);
    params.chain(region.blocks.iter().flat_map(|&block| &kernel[block].body)).copied()
}

fn multiply_add(b: &mut Builder, x: Value, factor: u32, addend: Value) -> Value {
    let factor = b.constant(Type::I64, factor.into());
    let product = without_wrap(b, Binary::Mul, x, factor);
    without_wrap(b, Binary::Add, product, addend)
}

/// What an iteration leaves for the code after the loops.
#[derive(Default)]
struct Outcome {
    /// Of the region's last branch, unless that is common.
    condition: Option<Value>,
    /// Each uniform value that the region computes, with its copy.
    uniform: Vec<(Value, Value)>,
}

/// One copy of a region, as the body of its loops.
struct Iteration<'p> {
    plan: &'p Plan<'p>,
    number: Value,
    /// Of the thread within the block.
    rank: Value,
    thread: [Value; 3],
    /// `thread[0]` is their sum.
    first_x: Value,
    lane: Value,
    values: FxHashMap<Value, Value>,
}

impl<'p> Iteration<'p> {
    fn new(plan: &'p Plan, b: &mut Builder, row: Value, column: Value, lane: Value) -> Self {
        let Schedule { block, lanes } = plan.schedule;
        let width = b.constant(Type::I64, lanes.into());
        let first_x = without_wrap(b, Binary::Mul, column, width);
        let x = without_wrap(b, Binary::Add, first_x, lane);
        let [y, z] = [Binary::URem, Binary::UDiv].map(|op| b.binary_with(op, row, block[1].into()));
        let (number, rank) = (multiply_add(b, row, plan.schedule.per_row(), column), multiply_add(b, row, block[0], x));
        Self {
            plan,
            number,
            rank,
            thread: [x, if block[2] == 1 { row } else { y }, z],
            first_x,
            lane,
            values: FxHashMap::default(),
        }
    }

    fn run(mut self, b: &mut Builder, region: &Region, inputs: &[Value]) -> Outcome {
        let Plan { old, crossings, .. } = self.plan;
        for &input in inputs {
            let value = match crossings.way(input) {
                Crossing::Saved => self.reload(b, input),
                Crossing::Uniform => self.plan.common[&input],
                _ => self.copy(b, input),
            };
            self.values.insert(input, value);
        }
        let mut copies = FxHashMap::from_iter([(region.start(), b.block)]);
        for &block in &region.blocks[1..] {
            let copy = *copies.entry(block).or_insert(b.function.add_block());
            self.values.extend(old[block].params.iter().map(|&it| (it, b.function.add_param(copy, old[it].ty))));
        }
        for &block in &region.blocks {
            b.block = copies[&block];
            for &value in old[block].body.iter().filter(|&&it| !is_boundary(old[it].op) && !self.plan.is_common(it)) {
                let copy = self.copy(b, value);
                self.values.insert(value, copy);
            }
            if block != region.end {
                let mut terminator = old[block].terminator.clone();
                terminator.map_uses(|value| self.value(b.function, value));
                terminator.edges_mut().iter_mut().for_each(|edge| edge.target = copies[&edge.target]);
                b.terminate(terminator);
            }
        }
        b.block = copies[&region.end];
        self.save_results(b, region);
        let condition = old[region.end].terminator.operand().filter(|&it| !self.plan.is_common(it));
        let uniform = defined(old, region).filter(|&it| crossings.way(it) == Crossing::Uniform);
        Outcome {
            condition: condition.map(|it| self.values[&it]),
            uniform: uniform.map(|it| (it, self.values[&it])).collect(),
        }
    }

    fn value(&self, new: &mut Function, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or_else(|| self.plan.common_value(new, value))
    }

    fn copy(&self, b: &mut Builder, value: Value) -> Value {
        let inst = &self.plan.old[value];
        match inst.op {
            Op::Query(Query::ThreadIndex, 0) => {
                let [first, lane] = [self.first_x, self.lane].map(|value| b.resize(value, inst.ty));
                without_wrap(b, Binary::Add, first, lane)
            }
            Op::Query(Query::ThreadIndex, axis) => b.resize(self.thread[axis as usize], inst.ty),
            Op::Alloca(_) => self.element(b, value),
            _ => {
                let args = inst.args.iter().map(|&arg| self.value(b.function, arg)).collect();
                b.push(Inst { args, ..*inst })
            }
        }
    }

    /// A value that another region uses dominates the end of its own.
    fn save_results(&self, b: &mut Builder, region: &Region) {
        let Plan { old, crossings, .. } = self.plan;
        defined(old, region).filter(|value| crossings.saved.contains(value)).for_each(|it| self.save(b, it, it));

        let pass = |b: &mut Builder, edge: &Edge| {
            let passed = old[edge.target].params.iter().zip(&edge.args);
            passed
                .filter(|(param, _)| crossings.saved.contains(param))
                .for_each(|(&param, &arg)| self.save(b, param, arg));
            Vec::new()
        };
        match &old[region.end].terminator {
            Terminator::Jump(edge) => drop(pass(b, edge)),
            Terminator::Branch(condition, edges) => {
                let condition = self.value(b.function, *condition);
                b.if_else(condition, |b| pass(b, &edges[0]), |b| pass(b, &edges[1]));
            }
            _ => {}
        }
    }

    fn element(&self, b: &mut Builder, value: Value) -> Value {
        let (array, size) = self.plan.arrays[&value];
        let index = if b.ty(array) == Type::Ptr(Space::Shared) { self.rank } else { self.number };
        b.offset(array, index, size)
    }

    /// Stores `source` in the array of `value`.
    fn save(&self, b: &mut Builder, value: Value, source: Value) {
        let (current, element) = (self.value(b.function, source), self.element(b, value));
        b.store_scalar(element, current);
    }

    fn reload(&self, b: &mut Builder, value: Value) -> Value {
        let element = self.element(b, value);
        b.load_scalar(self.plan.old[value].ty, element)
    }
}
