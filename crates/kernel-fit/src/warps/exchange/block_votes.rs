//! Barriers that vote, at the price of one barrier each. Votes use two slots in turn, so a fast thread's next vote
//! cannot disturb a slow thread's reading of this one, and neither slot ever needs clearing.

use std::mem::take;

use kernel_ir::ssa::{Variable, promote};
use kernel_ir::{Atomic, Binary, BlockId, Builder, Compare, Function, Layout, Op, Scope, Type, Value, Warp};

use super::Scratch;
use crate::warps::sites::emit_barrier;

/// Assumes that all threads of the block reach each vote together.
pub fn run(function: &mut Function, shared: &mut Vec<Layout>) {
    let (mut any, mut count) = (None, None);
    function.rewrite(|b, value| {
        let (op, predicate) = (b.function[value].op, *b.function[value].args.first()?);
        match op {
            Op::Warp(Warp::BlockAny) => Some(any.get_or_insert_with(|| Slots::new(b, shared)).any(b, predicate)),
            Op::Warp(Warp::BlockCount) => Some(count.get_or_insert_with(|| Slots::new(b, shared)).count(b, predicate)),
            _ => None,
        }
    });
    if any.is_none() && count.is_none() {
        return;
    }
    let rest = take(&mut function[BlockId::ENTRY].body);
    let b = &mut function.at(BlockId::ENTRY);
    any.iter().chain(&count).for_each(|slots| slots.zero(b));
    emit_barrier(b);
    function[BlockId::ENTRY].body.extend(rest);
    promote(function);
}

struct Slots {
    memory: Scratch,
    votes: Variable,
    /// What the last two counts read, the older first.
    totals: [Variable; 2],
}

impl Slots {
    fn new(b: &mut Builder, shared: &mut Vec<Layout>) -> Self {
        let [votes, older, newer] = [(); 3].map(|()| Variable::new(b.function, Type::I32));
        Self { memory: Scratch::new(shared, Type::I32, 2), votes, totals: [older, newer] }
    }

    fn zero(&self, b: &mut Builder) {
        for index in 0..2 {
            let (index, zero) = (b.constant(Type::I64, index), b.constant(Type::I32, 0));
            self.memory.store(b, index, zero);
        }
    }

    /// Lets those that agree `mark` the slot, given its address and the vote's number. Gives the number and the slot.
    fn vote(&self, b: &mut Builder, agrees: Value, mark: fn(&mut Builder, Value, Value)) -> (Value, Value) {
        let earlier = self.votes.get(b);
        let number = b.binary_with(Binary::Add, earlier, 1);
        self.votes.set(b, number);
        let turn = b.binary_with(Binary::And, number, 1);
        let slot = self.memory.address(b, turn);
        let agree = |b: &mut Builder| {
            mark(b, slot, number);
            Vec::new()
        };
        b.if_else(agrees, agree, |_| Vec::new());
        emit_barrier(b);
        (number, b.load(Type::I32, slot))
    }

    fn any(&self, b: &mut Builder, predicate: Value) -> Value {
        let (number, found) = self.vote(b, predicate, |b, slot, number| _ = b.store(slot, number));
        b.compare(Compare::Eq, found, number)
    }

    fn count(&self, b: &mut Builder, predicate: Value) -> Value {
        let (_, total) = self.vote(b, predicate, |b, slot, _| {
            let one = b.constant(Type::I32, 1);
            b.emit(Op::Atomic(Atomic::Add, Scope::Block), Type::I32, &[slot, one]);
        });
        let [older, newer] = self.totals.map(|variable| variable.get(b));
        self.totals[0].set(b, newer);
        self.totals[1].set(b, total);
        b.binary(Binary::Sub, total, older)
    }
}
