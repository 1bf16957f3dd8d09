//! Warp operations through shared memory: every thread of the block writes its value, all come to a barrier, and each
//! reads what it needs. Where there is room, two buffers take turns, which saves the barrier after the reads.

use kernel_ir::ssa::{Variable, promote};
use kernel_ir::{Binary, Builder, Compare, Function, Layout, Op, Shuffle, Type, Value, Warp};

use super::{Scratch, fold_lanes, source_lane, zero_if_absent};
use crate::warps::shape::Shape;
use crate::warps::sites::{emit_barrier, lanes_of};

/// Multiplying eight bytes of 0 or 1 by this gathers them in the top byte.
const GATHER_BYTES: u64 = 0x0102_0408_1020_4080;
const LOW_BIT_OF_BYTES: u64 = 0x0101_0101_0101_0101;

/// Assumes that all threads of the block reach each site together. Takes more than `room` bytes only if it must.
pub fn run(function: &mut Function, shared: &mut Vec<Layout>, shape: Shape, room: u32) {
    let mut buffers = None;
    function.rewrite(|b, value| {
        let inst = b.function[value].clone();
        let op = match inst.op {
            Op::Warp(Warp::Sync) => return Some(emit_barrier(b)),
            Op::Warp(op @ (Warp::Shuffle(_) | Warp::Ballot | Warp::Match | Warp::Reduce(_))) => op,
            _ => return None,
        };
        Some(buffers.get_or_insert_with(|| Buffers::new(b, shared, shape, room)).exchange(b, op, &inst.args))
    });
    promote(function);
}

struct Buffers {
    shape: Shape,
    /// A warp of padding lies at each end, for reads whose result is dropped.
    memory: Scratch,
    /// How far the next buffer lies behind the first, if there are two.
    turn: Option<Variable>,
}

impl Buffers {
    fn new(b: &mut Builder, shared: &mut Vec<Layout>, shape: Shape, room: u32) -> Self {
        let length = |buffers| buffers * shape.lanes() + 2 * shape.warp_size;
        let turn = (length(2) * Type::I32.bytes() <= room).then(|| Variable::new(b.function, Type::I64));
        Self { shape, memory: Scratch::new(shared, Type::I32, length(if turn.is_some() { 2 } else { 1 })), turn }
    }

    fn next_buffer(&self, b: &mut Builder) -> Value {
        let mut start = b.constant(Type::I64, self.shape.warp_size.into());
        if let Some(turn) = self.turn {
            let distance = turn.get(b);
            let other = b.binary_with(Binary::Xor, distance, self.shape.lanes().into());
            turn.set(b, other);
            start = b.binary(Binary::Add, start, distance);
        }
        self.memory.address(b, start)
    }

    fn exchange(&self, b: &mut Builder, op: Warp, args: &[Value]) -> Value {
        let (shape, buffer) = (self.shape, self.next_buffer(b));
        let own = if op == Warp::Ballot { b.resize(args[1], Type::I8) } else { args[1] };
        let (rank, first, size) = (shape.rank(b), shape.first_rank(b), b.ty(own).bytes());
        let (own_slot, warp_slots) = (b.offset(buffer, rank, size), b.offset(buffer, first, size));
        b.store(own_slot, own);
        emit_barrier(b);

        let (named, present) = (lanes_of(b, args[0]), shape.present(b));
        let group = b.binary(Binary::And, named, present);
        let result = match op {
            Warp::Shuffle(mode) => self.shuffle(b, mode, args, own_slot, warp_slots),
            Warp::Ballot => {
                let votes = self.gather_votes(b, warp_slots);
                b.binary(Binary::And, votes, group)
            }
            _ => fold_lanes(b, shape, op, group, own, |b, lane| load_word(b, warp_slots, lane)),
        };
        if self.turn.is_none() {
            emit_barrier(b);
        }
        result
    }

    fn shuffle(&self, b: &mut Builder, mode: Shuffle, args: &[Value], own_slot: Value, warp_slots: Value) -> Value {
        let source = source_lane(b, self.shape, mode, args[2], args[3]);
        let value = match self.fixed_distances(b.function, mode, args[2]) {
            // Neighbouring threads then read neighbouring words, which a CPU does in one instruction.
            Some(distances) => distances.into_iter().fold(args[1], |otherwise, distance| {
                let (lane, distance) = (self.shape.lane(b), b.constant(Type::I32, distance as u64));
                let (candidate, value) = (b.binary(Binary::Add, lane, distance), load_word(b, own_slot, distance));
                let is_source = b.compare(Compare::Eq, source, candidate);
                b.select(is_source, value, otherwise)
            }),
            None => load_word(b, warp_slots, source),
        };
        zero_if_absent(b, self.shape, source, value)
    }

    /// How far from a lane its source can lie, if that is one or two constants.
    fn fixed_distances(&self, function: &Function, mode: Shuffle, operand: Value) -> Option<Vec<i64>> {
        let distance = function.as_constant(operand).filter(|&it| it < self.shape.warp_size.into())? as i64;
        match mode {
            Shuffle::Up => Some(vec![-distance]),
            Shuffle::Down => Some(vec![distance]),
            Shuffle::Xor if distance.count_ones() == 1 => Some(vec![-distance, distance]),
            _ => None,
        }
    }

    fn gather_votes(&self, b: &mut Builder, warp_slots: Value) -> Value {
        (0..self.shape.warp_size).step_by(8).fold(b.constant(Type::I64, 0), |votes, lane| {
            let address = b.offset_by(warp_slots, lane.into());
            let bytes = b.load(Type::I64, address);
            let steps = [
                (Binary::And, LOW_BIT_OF_BYTES),
                (Binary::Mul, GATHER_BYTES),
                (Binary::LShr, 56),
                (Binary::Shl, lane.into()),
            ];
            let bits = steps.into_iter().fold(bytes, |bits, (op, operand)| b.binary_with(op, bits, operand));
            b.binary(Binary::Or, votes, bits)
        })
    }
}

fn load_word(b: &mut Builder, words: Value, index: Value) -> Value {
    let address = b.offset(words, index, Type::I32.bytes());
    b.load(Type::I32, address)
}
