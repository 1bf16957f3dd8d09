//! The tier that is always right. The kernel becomes one loop: in each iteration a thread runs to its next site and
//! says what it waits for, all threads come to a barrier, and those whose wait is over go on.
//!
//! Lanes that synchronise without a mask wait for every lane of their warp that is at an earlier place, and at the end
//! of each iteration of a loop. So they reconverge after branches and loops, as on a GPU.

use kernel_ir::analysis::successors;
use kernel_ir::ssa::{self, Carrier, Variable};
use kernel_ir::{Binary, BlockId, Builder, Cast, Compare, Function, Layout, Op, Shuffle, Type, Value, Warp};

use super::pieces::{Walk, cut, deliver_after, follows_site};
use super::slots;
use crate::warps::analysis::{Flow, blocks_in};
use crate::warps::exchange::{Scratch, fold_lanes, has_lane, source_lane};
use crate::warps::shape::Shape;
use crate::warps::sites::{self, Participants, emit_together, site_in};

/// A thread's state is the number of its next block, and above that what it waits for.
const PLACE: u32 = (1 << 22) - 1;
const RETURNED: u32 = 1 << 22;
const AT_BARRIER: u32 = 1 << 23;
const TOGETHER: u32 = 1 << 24;
/// The bits from here up count the kernel's warp operations, from 1.
const OPERATION_SHIFT: u32 = 25;

/// After an iteration in which no thread could go on, lanes without a mask stop waiting for those that wait elsewhere.
const STALLS_TO_DIVERGE: u64 = 1;
/// After another, a mask names lanes that will never come. Rather than hang, those that did come go on.
const STALLS_TO_GIVE_UP: u64 = 2;

/// `shape` is `None` for a kernel whose only sites are barriers.
pub fn run(function: &mut Function, shared: &mut Vec<Layout>, shape: Option<Shape>) {
    converge_at_latches(function);
    let flow = Flow::new(function);
    let start = successors(function, BlockId::ENTRY).next().expect("the entry block ends in a jump");
    let pieces = cut(function, &flow, &(start..flow.exit), |block| follows_site(function, &flow, block));
    let slots = slots::allocate(function, &flow, &pieces);

    let mut machine = Machine::new(function, shape);
    machine.walk.shares_arguments = true;
    machine.walk.labels.insert(flow.exit, flow.exit.0 | RETURNED);
    for block in function.block_ids() {
        machine.request(function, block);
    }
    let (first_iteration, no_stalls) = (function.add_block(), function.constant(Type::I32, 0));
    machine.walk.divert(function, BlockId::ENTRY, None, first_iteration, |_| true);
    let b = &mut function.at(first_iteration);
    b.repeat(&[no_stalls], |b, stalls| {
        pieces.iter().for_each(|piece| machine.walk.run_piece(b, piece, piece.head().0));
        let (again, stalls) = machine.synchronise(b, shared, stalls[0]);
        (again, vec![stalls])
    });
    b.jump(flow.exit, &[]);
    ssa::repair(function, &|value, _, _| slots.get(&value).map_or(Carrier::Own(None), |&slot| Carrier::Shared(slot)));
}

/// Otherwise a lane could begin the next iteration of a loop, and so seem to be behind those that it has overtaken.
fn converge_at_latches(function: &mut Function) {
    for blocks in Flow::new(function).loops {
        if blocks_in(&blocks).any(|block| matches!(site_in(function, block), Some((_, Participants::Together)))) {
            emit_together(&mut function.at(BlockId(blocks.end.0 - 1)), Warp::Sync, &[]);
        }
    }
}

struct Machine {
    walk: Walk,
    shape: Option<Shape>,
    /// The kinds of warp operation in the kernel. All shuffles are one kind, since each thread names its source.
    operations: Vec<Warp>,
    has_masks: bool,
    has_block_votes: bool,
    mask: Variable,
    value: Variable,
    source: Variable,
    result: Variable,
}

impl Machine {
    fn new(function: &mut Function, shape: Option<Shape>) -> Self {
        let types = [Type::I64, Type::I32, Type::I32, Type::I64];
        let [mask, value, source, result] = types.map(|ty| Variable::new(function, ty));
        let (walk, operations) = (Walk::new(function), Vec::new());
        Self { walk, shape, operations, has_masks: false, has_block_votes: false, mask, value, source, result }
    }

    /// Replaces the site of a block, if it has one, with a note of its operands.
    fn request(&mut self, function: &mut Function, block: BlockId) {
        let Some((site, participants)) = site_in(function, block) else { return };
        let (inst, after) = (function[site].clone(), function[block].terminator.edges()[0].target);
        function[block].body.clear();
        let b = &mut function.at(block);
        let (wait, value) = match (inst.op, participants) {
            (Op::Warp(op), Participants::Together) => {
                (self.request_lanes(b, op, &inst.args) | TOGETHER, inst.args.get(1))
            }
            (Op::Warp(op), Participants::Named(mask)) => {
                self.has_masks = true;
                self.mask.set(b, mask);
                (self.request_lanes(b, op, &inst.args), inst.args.get(1))
            }
            (_, Participants::Nobody) => (0, None),
            _ => (AT_BARRIER, inst.args.first()),
        };
        self.has_block_votes |= wait == AT_BARRIER && value.is_some();
        let value = match value {
            Some(&value) => b.resize(value, Type::I32),
            None => b.constant(Type::I32, 0),
        };
        self.value.set(b, value);
        self.walk.labels.insert(after, after.0 | wait);
        if inst.ty != Type::Void {
            self.deliver(function, site, after);
        }
    }

    fn request_lanes(&mut self, b: &mut Builder, mut op: Warp, args: &[Value]) -> u32 {
        if let Warp::Shuffle(mode) = op {
            let source = source_lane(b, self.shape.expect("warp operations fix the block"), mode, args[2], args[3]);
            self.source.set(b, source);
            op = Warp::Shuffle(Shuffle::Index);
        }
        if !self.operations.contains(&op) {
            self.operations.push(op);
        }
        (self.operations.iter().take_while(|&&known| known != op).count() as u32 + 1) << OPERATION_SHIFT
    }

    fn deliver(&self, function: &mut Function, site: Value, after: BlockId) {
        let (ty, zero) = (function[site].ty, function.constant(Type::I64, 0));
        if ty == Type::I64 {
            return deliver_after(function, site, after, self.result);
        }
        let wide = function.add_value(self.result.read());
        function[site] = match ty {
            Type::Bool => kernel_ir::Inst::new(Op::Compare(Compare::Ne), ty, &[wide, zero]),
            _ => kernel_ir::Inst::new(Op::Cast(Cast::Trunc), ty, &[wide]),
        };
        function[after].body.splice(0..0, [wide, site]);
    }

    /// Ends an iteration. Gives whether another is needed, and how many have passed since a thread could go on.
    fn synchronise(&self, b: &mut Builder, shared: &mut Vec<Layout>, stalls: Value) -> (Value, Value) {
        let state = self.walk.next.get(b);
        let shape = self.shape.filter(|_| !self.operations.is_empty());
        let board = shape.map(|shape| self.publish(b, shared, shape, state));
        let is_idle = has_any(b, state, RETURNED | AT_BARRIER);
        let is_busy = b.not(is_idle);
        let any_busy = sites::emit(b, Warp::BlockAny, &[is_busy]);

        let (at_barrier, none_busy) = (has_any(b, state, AT_BARRIER), b.not(any_busy));
        let is_released = b.binary(Binary::And, at_barrier, none_busy);
        let is_running = b.compare_with(Compare::ULe, state, PLACE.into());
        let mut goes_on = b.binary(Binary::Or, is_released, is_running);
        if self.has_block_votes {
            self.count_votes(b, is_released);
        }
        if let Some(board) = board {
            let has_met = self.complete_warp_operation(b, &board, state, stalls);
            goes_on = b.binary(Binary::Or, goes_on, has_met);
        }
        let place = b.binary_with(Binary::And, state, PLACE.into());
        let state = b.select(goes_on, place, state);
        self.walk.next.set(b, state);

        let any_goes_on = sites::emit(b, Warp::BlockAny, &[goes_on]);
        let (none, more) = (b.constant(Type::I32, 0), b.binary_with(Binary::Add, stalls, 1));
        (b.binary(Binary::Or, any_busy, any_goes_on), b.select(any_goes_on, none, more))
    }

    fn count_votes(&self, b: &mut Builder, is_released: Value) {
        let value = self.value.get(b);
        let agrees = b.compare_with(Compare::Ne, value, 0);
        let vote = b.binary(Binary::And, is_released, agrees);
        let count = sites::emit(b, Warp::BlockCount, &[vote]);
        let count = b.resize(count, Type::I64);
        self.result.set(b, count);
    }

    fn publish(&self, b: &mut Builder, shared: &mut Vec<Layout>, shape: Shape, state: Value) -> Board {
        let rank = shape.rank(b);
        let mut column = |b: &mut Builder, entry: Value| {
            let column = Scratch::new(shared, b.ty(entry), shape.lanes());
            column.store(b, rank, entry);
            column
        };
        let (mask, value) = (self.mask.get(b), self.value.get(b));
        let mask = b.resize(mask, Type::int(shape.warp_size));
        let masks = self.has_masks.then(|| column(b, mask));
        Board { shape, states: column(b, state), values: column(b, value), masks, own_mask: mask }
    }

    /// Completes this thread's warp operation if its lanes have all come, and gives whether they have.
    fn complete_warp_operation(&self, b: &mut Builder, board: &Board, state: Value, stalls: Value) -> Value {
        let operation = b.binary_with(Binary::LShr, state, OPERATION_SHIFT.into());
        let is_waiting = b.compare_with(Compare::Ne, operation, 0);
        let look_around = |b: &mut Builder| {
            let (group, is_blocked) = board.find_group(b, state, stalls);
            for (index, &op) in self.operations.iter().enumerate().filter(|&(_, &op)| op != Warp::Sync) {
                let is_this = b.compare_with(Compare::Eq, operation, index as u64 + 1);
                let complete = |b: &mut Builder| {
                    let result = self.result_of(b, board, op, group);
                    self.result.set(b, result);
                    Vec::new()
                };
                b.if_else(is_this, complete, |_| Vec::new());
            }
            vec![b.not(is_blocked)]
        };
        b.if_else(is_waiting, look_around, |_| vec![is_waiting])[0]
    }

    fn result_of(&self, b: &mut Builder, board: &Board, op: Warp, group: Value) -> Value {
        let read = |b: &mut Builder, lane| board.values.load_lane(b, board.shape, lane);
        let result = if let Warp::Shuffle(_) = op {
            let source = self.source.get(b);
            let (takes_part, value, zero) = (has_lane(b, group, source), read(b, source), b.constant(Type::I32, 0));
            b.select(takes_part, value, zero)
        } else {
            let own = self.value.get(b);
            fold_lanes(b, board.shape, op, group, own, read)
        };
        b.resize(result, Type::I64)
    }
}

/// What each thread waits for, in shared memory.
struct Board {
    shape: Shape,
    states: Scratch,
    values: Scratch,
    masks: Option<Scratch>,
    own_mask: Value,
}

impl Board {
    /// The lanes that wait in the same operation as this one, and whether it must wait for more.
    fn find_group(&self, b: &mut Builder, state: Value, stalls: Value) -> (Value, Value) {
        let (present, is_together) = (self.shape.present(b), has_any(b, state, TOGETHER));
        let initial = [Type::I32, Type::I64, Type::Bool].map(|ty| b.constant(ty, 0));
        let last = b.repeat(&initial, |b, so_far| {
            let (lane, other) = (so_far[0], self.states.load_lane(b, self.shape, so_far[0]));
            let mut relation = relation_together(b, state, other, stalls);
            if let Some(masks) = &self.masks {
                let named = self.relation_by_mask(b, masks, lane, [state, other], stalls);
                relation = [0, 1].map(|index| b.select(is_together, relation[index], named[index]));
            }
            let exists = has_lane(b, present, lane);
            let [is_peer, blocks] = relation.map(|holds| b.binary(Binary::And, holds, exists));
            let (peer, shift) = (b.resize(is_peer, Type::I64), b.resize(lane, Type::I64));
            let peer = b.binary(Binary::Shl, peer, shift);
            let next_lane = b.binary_with(Binary::Add, lane, 1);
            let next = vec![next_lane, b.binary(Binary::Or, so_far[1], peer), b.binary(Binary::Or, so_far[2], blocks)];
            (b.compare_with(Compare::ULt, next_lane, self.shape.warp_size.into()), next)
        });
        (last[1], last[2])
    }

    /// Whether a lane is in this thread's operation, and whether it is still to come, going by the mask.
    fn relation_by_mask(
        &self,
        b: &mut Builder,
        masks: &Scratch,
        lane: Value,
        [state, other]: [Value; 2],
        stalls: Value,
    ) -> [Value; 2] {
        let difference = b.binary(Binary::Xor, state, other);
        let same_operation = b.compare_with(Compare::ULe, difference, PLACE.into());
        let other_mask = masks.load_lane(b, self.shape, lane);
        let same_mask = b.compare(Compare::Eq, self.own_mask, other_mask);
        let has_come = b.binary(Binary::And, same_operation, same_mask);

        let (has_returned, is_patient) =
            (has_any(b, other, RETURNED), b.compare_with(Compare::ULt, stalls, STALLS_TO_GIVE_UP));
        let is_settled = b.binary(Binary::Or, has_come, has_returned);
        let is_missing = b.not(is_settled);
        let is_awaited = b.binary(Binary::And, is_missing, is_patient);
        let is_named = has_lane(b, self.own_mask, lane);
        [has_come, is_awaited].map(|holds| b.binary(Binary::And, holds, is_named))
    }
}

/// Whether a lane is at this thread's site, and whether it may still come there.
fn relation_together(b: &mut Builder, state: Value, other: Value, stalls: Value) -> [Value; 2] {
    let [place, other_place] = [state, other].map(|state| b.binary_with(Binary::And, state, PLACE.into()));
    let is_behind = b.compare(Compare::ULt, other_place, place);
    let (is_patient, goes_first) =
        (b.compare_with(Compare::ULt, stalls, STALLS_TO_DIVERGE), has_any(b, other, TOGETHER));
    let counts = b.binary(Binary::Or, is_patient, goes_first);
    [b.compare(Compare::Eq, state, other), b.binary(Binary::And, is_behind, counts)]
}

fn has_any(b: &mut Builder, state: Value, bits: u32) -> Value {
    let found = b.binary_with(Binary::And, state, bits.into());
    b.compare_with(Compare::Ne, found, 0)
}
