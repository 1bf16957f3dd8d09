//! One recursive function: where it can be resumed, what its frame holds, and its blocks in the dispatcher.
//!
//! A frame is a row of eight-byte slots (the link, the result, the parameters, the values that outlive a call), and
//! then the function's locals.

use std::mem::take;

use kernel_ir::analysis::Cfg;
use kernel_ir::{Binary, BlockId, Builder, Edge, Function, FunctionId, Op, Symbol, Terminator, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Plan, frame_address};
use crate::scalar;

pub const RESULT_SLOT: usize = 1;
pub const FIRST_PARAM_SLOT: usize = 2;
const FRAME_ALIGN: u32 = 16;

pub struct Member {
    /// Each recursive call ends its block, which jumps on with the call's result.
    pub function: Function,
    /// The blocks that only the dispatcher enters; the entry comes first.
    pub resume_points: Vec<BlockId>,
    pub frame_size: u32,
    slots: FxHashMap<Value, usize>,
    /// The offset of each alloca.
    locals: FxHashMap<Value, u32>,
}

impl Member {
    pub fn new(mut function: Function, ids: &[FunctionId]) -> Self {
        let mut resume_points = vec![BlockId::ENTRY];
        function.rewrite(|b, value| {
            matches!(b.function[value].op, Op::Call(callee) if ids.contains(&callee)).then(|| {
                b.function[b.block].body.push(value);
                let result = b.resume_after(value);
                resume_points.push(b.block);
                result
            })
        });
        let cfg = Cfg::new(&function);
        resume_points.extend(headers_around(&cfg, &resume_points));

        let kept = kept_values(&function, &cfg, &resume_points);
        let slots: FxHashMap<Value, usize> = kept.into_iter().zip(FIRST_PARAM_SLOT..).collect();
        let mut end = 8 * (FIRST_PARAM_SLOT + slots.len()) as u32;
        let mut locals = FxHashMap::default();
        for value in function.body() {
            if let Op::Alloca(layout) = function[value].op {
                locals.insert(value, end.next_multiple_of(layout.align));
                end = locals[&value] + layout.size;
            }
        }
        Self { function, resume_points, frame_size: end.next_multiple_of(FRAME_ALIGN), slots, locals }
    }

    /// Adds the blocks to the dispatcher, and gives those of the resume points. Each way out of them leads to `latch`.
    pub fn build(
        &self,
        target: &mut Function,
        plan: &Plan,
        first_state: u64,
        frame: Value,
        latch: BlockId,
    ) -> Vec<BlockId> {
        let blocks: Vec<BlockId> = self.function.block_ids().map(|_| target.add_block()).collect();
        let mut copier = Copier {
            member: self,
            plan,
            first_state,
            frame,
            latch,
            blocks,
            values: Default::default(),
            loaded: Default::default(),
        };
        let cfg = Cfg::new(&self.function);
        for &block in cfg.order().iter().filter(|block| !self.resume_points.contains(block)) {
            for &param in &self.function[block].params {
                copier.values.insert(param, target.add_param(copier.blocks[block.index()], self.function[param].ty));
            }
        }
        for &block in cfg.order() {
            copier.block(&mut target.at(copier.blocks[block.index()]), block, &cfg);
        }
        self.resume_points.iter().map(|block| copier.blocks[block.index()]).collect()
    }
}

/// The headers of the loops that hold a resume point. Were they entered directly, the loops would have two entries.
fn headers_around(cfg: &Cfg, points: &[BlockId]) -> Vec<BlockId> {
    let holds_a_point = |&header: &BlockId| {
        blocks_leading_to(cfg, cfg.latches(header), header).iter().any(|block| points.contains(block))
    };
    cfg.order().iter().copied().filter(holds_a_point).collect()
}

/// These blocks, and all that lead to them without passing through `stop`.
fn blocks_leading_to(cfg: &Cfg, ends: impl Iterator<Item = BlockId>, stop: BlockId) -> FxHashSet<BlockId> {
    let (mut found, mut pending) = (FxHashSet::default(), Vec::from_iter(ends));
    while let Some(block) = pending.pop() {
        if block != stop && found.insert(block) {
            pending.extend(cfg.predecessors(block));
        }
    }
    found
}

/// The values that must lie in the frame: the parameters of resume points, the function's first, and all that is
/// live where one begins.
fn kept_values(function: &Function, cfg: &Cfg, points: &[BlockId]) -> Vec<Value> {
    let mut users: FxHashMap<Value, Vec<BlockId>> = FxHashMap::default();
    for &block in cfg.order() {
        function.uses_in(block).for_each(|it| users.entry(it).or_default().push(block));
    }
    let mut kept = Vec::new();
    for &block in cfg.order() {
        let outlives_a_call = |value: &Value| {
            let live = blocks_leading_to(cfg, users.get(value).into_iter().flatten().copied(), block);
            !is_made_at_each_use(function, *value) && points.iter().any(|point| live.contains(point))
        };
        kept.extend(function[block].params.iter().filter(|param| points.contains(&block) || outlives_a_call(param)));
        kept.extend(function[block].body.iter().copied().filter(outlives_a_call));
    }
    kept
}

fn is_made_at_each_use(function: &Function, value: Value) -> bool {
    matches!(function[value].op, Op::Const(_) | Op::Alloca(_) | Op::Symbol(_))
}

struct Copier<'a> {
    member: &'a Member,
    plan: &'a Plan<'a>,
    first_state: u64,
    frame: Value,
    latch: BlockId,
    blocks: Vec<BlockId>,
    /// The copies of the values that have no slot.
    values: FxHashMap<Value, Value>,
    /// The copies of the others, within the current block.
    loaded: FxHashMap<Value, Value>,
}

impl Copier<'_> {
    fn read(&mut self, b: &mut Builder, value: Value) -> Value {
        let inst = &self.member.function[value];
        let known = if self.member.slots.contains_key(&value) { &self.loaded } else { &self.values };
        match (known.get(&value), inst.op) {
            (Some(&copy), _) => copy,
            (None, Op::Const(bits)) => b.constant(inst.ty, bits),
            (None, Op::Symbol(_)) if !self.member.slots.contains_key(&value) => b.push(inst.clone()),
            (None, op) => {
                let address = frame_address(b, self.frame);
                if let Op::Alloca(_) = op {
                    return b.offset_by(address, self.member.locals[&value].into());
                }
                let copy = scalar::load_slot(b, inst.ty, address, self.member.slots[&value]);
                *self.loaded.entry(value).or_insert(copy)
            }
        }
    }

    fn read_all(&mut self, b: &mut Builder, values: &[Value]) -> Vec<Value> {
        values.iter().map(|&value| self.read(b, value)).collect()
    }

    fn define(&mut self, b: &mut Builder, value: Value, copy: Value) {
        let Some(&slot) = self.member.slots.get(&value) else {
            self.values.insert(value, copy);
            return;
        };
        let address = frame_address(b, self.frame);
        scalar::store_slot(b, address, slot, copy);
        self.loaded.insert(value, copy);
    }

    fn state_of(&self, b: &mut Builder, block: BlockId) -> Option<Value> {
        let index = self.member.resume_points.iter().position(|&point| point == block)?;
        Some(b.constant(Type::I32, self.first_state + index as u64))
    }

    fn next_frame(&self, b: &mut Builder) -> Value {
        b.binary_with(Binary::Add, self.frame, self.member.frame_size.into())
    }

    /// The recursive call that ends a block.
    fn closing_call(&self, block: BlockId) -> Option<(Value, FunctionId)> {
        let &last = self.member.function[block].body.last()?;
        let Op::Call(callee) = self.member.function[last].op else { return None };
        self.plan.ids.contains(&callee).then_some((last, callee))
    }

    fn block(&mut self, b: &mut Builder, block: BlockId, cfg: &Cfg) {
        let source = &self.member.function;
        self.loaded.clear();
        let follows_call = cfg.predecessors(block).first().is_some_and(|&from| self.closing_call(from).is_some());
        for &param in &source[block].params {
            if follows_call {
                let next = self.next_frame(b);
                let address = frame_address(b, next);
                let result = scalar::load_slot(b, source[param].ty, address, RESULT_SLOT);
                self.define(b, param, result);
            } else if let Some(&copy) = self.values.get(&param) {
                self.define(b, param, copy);
            }
        }
        for &value in source[block].body.iter().filter(|&&value| !is_made_at_each_use(source, value)) {
            let mut inst = source[value].clone();
            inst.args = self.read_all(b, &take(&mut inst.args)).into();
            if let Some((_, callee)) = self.closing_call(block).filter(|&(call, _)| call == value) {
                let after = self.state_of(b, source[block].terminator.edges()[0].target).expect("a resume point");
                let next = self.next_frame(b);
                let start = self.plan.push_frame(b, callee, next, [after, self.frame], &inst.args);
                return b.jump(self.latch, &[start, next]);
            }
            if let Op::Call(_) | Op::StackSize = inst.op {
                // The callee may recurse too, and `alloca` must not reach this frame.
                let (top, next) = (scalar::address_of(b, Symbol::StackTop), self.next_frame(b));
                b.store(top, next);
            }
            let copy = b.push(inst);
            self.define(b, value, copy);
        }
        self.terminator(b, &source[block].terminator);
    }

    fn terminator(&mut self, b: &mut Builder, terminator: &Terminator) {
        let copy = match terminator {
            Terminator::Jump(edge) => Terminator::Jump(self.edge(b, edge)),
            Terminator::Branch(condition, edges) => {
                Terminator::Branch(self.read(b, *condition), edges.each_ref().map(|edge| self.edge(b, edge)))
            }
            Terminator::Return(result) => {
                let address = frame_address(b, self.frame);
                for result in self.read_all(b, result.as_slice()) {
                    scalar::store_slot(b, address, RESULT_SLOT, result);
                }
                let link = [0, 4].map(|offset| {
                    let place = b.offset_by(address, offset);
                    b.load(Type::I32, place)
                });
                Terminator::Jump(Edge::new(self.latch, &link))
            }
            Terminator::Unreachable => Terminator::Unreachable,
        };
        b.terminate(copy);
    }

    fn edge(&mut self, b: &mut Builder, edge: &Edge) -> Edge {
        let args = self.read_all(b, &edge.args);
        let Some(state) = self.state_of(b, edge.target) else {
            return Edge::new(self.blocks[edge.target.index()], &args);
        };
        let block = b.function.add_block();
        let b = &mut b.function.at(block);
        let address = frame_address(b, self.frame);
        for (param, arg) in self.member.function[edge.target].params.iter().zip(args) {
            scalar::store_slot(b, address, self.member.slots[param], arg);
        }
        b.jump(self.latch, &[state, self.frame]);
        block.into()
    }
}
