//! Appending instructions to a block, and rewriting a function instruction by instruction.

use std::mem::take;

use rustc_hash::FxHashMap;

use crate::analysis::Cfg;
use crate::function::follow;
use crate::{
    Atomic, Binary, BlockId, Cast, Compare, Edge, Function, Inst, Math, Op, Scope, Terminator, Tuple, Type, Value,
};

pub struct Builder<'f> {
    pub function: &'f mut Function,
    /// Instructions go to the end of this block.
    pub block: BlockId,
}

impl Function {
    pub fn at(&mut self, block: BlockId) -> Builder<'_> {
        Builder { function: self, block }
    }

    /// Builds code that runs before all else in the block but the allocation of private memory. `build` may branch.
    pub fn prepend(&mut self, block: BlockId, build: impl FnOnce(&mut Builder)) {
        let (memory, rest) = self.split_entry_body(block);
        self[block].body = memory;
        let terminator = take(&mut self[block].terminator);
        let mut builder = self.at(block);
        build(&mut builder);
        builder.function[builder.block].body.extend(rest);
        builder.terminate(terminator);
    }

    /// The instructions that only an entry block may hold, and the others.
    pub(crate) fn split_entry_body(&self, block: BlockId) -> (Vec<Value>, Vec<Value>) {
        self[block].body.iter().partition(|&&value| matches!(self[value].op, Op::Alloca(_) | Op::Stack))
    }

    /// Offers each reachable instruction to `expand`, definitions before uses, with a builder in its place.
    ///
    /// `None` keeps the instruction, after whatever was built. `Some(value)` drops it and gives its uses that value
    /// (any value will do for an instruction without a result). `expand` may branch: the rest of the block follows
    /// wherever it leaves the builder. Unreachable blocks are emptied.
    pub fn rewrite(&mut self, mut expand: impl FnMut(&mut Builder, Value) -> Option<Value>) {
        let cfg = Cfg::new(self);
        for block in self.block_ids().filter(|&block| !cfg.is_reachable(block)) {
            self[block] = Default::default();
        }
        // They must stay in the entry block, even if an earlier instruction grows a branch.
        let (memory, rest) = self.split_entry_body(BlockId::ENTRY);
        self[BlockId::ENTRY].body = [memory, rest].concat();
        let mut replacements = FxHashMap::default();
        for &block in cfg.order() {
            let (body, terminator) = (take(&mut self[block].body), take(&mut self[block].terminator));
            let mut builder = self.at(block);
            for value in body {
                for arg in &mut builder.function[value].args {
                    *arg = follow(&replacements, *arg);
                }
                builder.function.location = builder.function[value].location;
                match expand(&mut builder, value) {
                    Some(replacement) if replacement != value => drop(replacements.insert(value, replacement)),
                    Some(_) => {}
                    None => builder.function[builder.block].body.push(value),
                }
            }
            builder.terminate(terminator);
        }
        self.location = None;
        self.substitute(&replacements);
    }
}

impl Builder<'_> {
    pub fn ty(&self, value: Value) -> Type {
        self.function[value].ty
    }

    pub fn push(&mut self, inst: Inst) -> Value {
        let value = self.function.add_value(inst);
        self.function[self.block].body.push(value);
        value
    }

    pub fn emit(&mut self, op: Op, ty: Type, args: &[Value]) -> Value {
        self.push(Inst::new(op, ty, args))
    }

    /// Builds an instruction that has several results, and gives each.
    pub fn emit_several<const N: usize>(&mut self, op: Op, types: [Type; N], args: &[Value]) -> [Value; N] {
        let all = self.emit(op, Type::Tuple(Tuple::new(&types).expect("the results are a few scalars")), args);
        std::array::from_fn(|index| self.emit(Op::Result(index as u8), types[index], &[all]))
    }

    /// A vector of these integers, or the only one.
    pub fn pack(&mut self, lanes: &[Value]) -> Value {
        let ty = Type::Vector { bits: self.ty(lanes[0]).bits() as u8, lanes: lanes.len() as u8 };
        if let &[only] = lanes { only } else { self.emit(Op::Pack, ty, lanes) }
    }

    /// The lanes of a vector. A scalar is one lane.
    pub fn unpack(&mut self, value: Value) -> Vec<Value> {
        let Type::Vector { bits, lanes } = self.ty(value) else { return vec![value] };
        (0..lanes).map(|lane| self.emit(Op::Lane(lane), Type::int(bits.into()), &[value])).collect()
    }

    pub fn constant(&mut self, ty: Type, bits: u64) -> Value {
        self.function.constant(ty, bits)
    }

    pub fn binary(&mut self, op: Binary, x: Value, y: Value) -> Value {
        self.emit(Op::Binary(op), self.ty(x), &[x, y])
    }

    /// `x op bits`, with a constant of `x`'s type.
    pub fn binary_with(&mut self, op: Binary, x: Value, bits: u64) -> Value {
        let y = self.constant(self.ty(x), bits);
        self.binary(op, x, y)
    }

    pub fn compare(&mut self, op: Compare, x: Value, y: Value) -> Value {
        self.emit(Op::Compare(op), Type::Bool, &[x, y])
    }

    /// `x op bits`, with a constant of `x`'s type.
    pub fn compare_with(&mut self, op: Compare, x: Value, bits: u64) -> Value {
        let y = self.constant(self.ty(x), bits);
        self.compare(op, x, y)
    }

    pub fn not(&mut self, x: Value) -> Value {
        self.binary_with(Binary::Xor, x, u64::MAX)
    }

    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.emit(Op::Select, self.ty(if_true), &[condition, if_true, if_false])
    }

    pub fn math(&mut self, function: Math, args: &[Value]) -> Value {
        self.emit(Op::Math(function), self.ty(args[0]), args)
    }

    /// Gives `x` itself if it has the type already.
    pub fn cast(&mut self, op: Cast, x: Value, ty: Type) -> Value {
        if self.ty(x) == ty { x } else { self.emit(Op::Cast(op), ty, &[x]) }
    }

    /// Truncates or zero-extends an integer or a bool.
    pub fn resize(&mut self, x: Value, ty: Type) -> Value {
        self.resize_with(Cast::ZExt, x, ty)
    }

    /// Truncates or sign-extends an integer or a bool.
    pub fn resize_signed(&mut self, x: Value, ty: Type) -> Value {
        self.resize_with(Cast::SExt, x, ty)
    }

    fn resize_with(&mut self, extension: Cast, x: Value, ty: Type) -> Value {
        match (self.ty(x), ty) {
            (from, to) if from == to => x,
            (Type::Bool, _) => {
                let one = self.constant(ty, if extension == Cast::SExt { u64::MAX } else { 1 });
                let zero = self.constant(ty, 0);
                self.select(x, one, zero)
            }
            (_, Type::Bool) => {
                let low_bit = self.binary_with(Binary::And, x, 1);
                self.compare_with(Compare::Ne, low_bit, 0)
            }
            (from, to) => self.cast(if from.bits() < to.bits() { extension } else { Cast::Trunc }, x, ty),
        }
    }

    /// `pointer + index * scale`; a narrower index is sign-extended.
    pub fn offset(&mut self, pointer: Value, index: Value, scale: u32) -> Value {
        let index = self.resize_signed(index, Type::I64);
        self.emit(Op::Offset { scale }, self.ty(pointer), &[pointer, index])
    }

    pub fn offset_by(&mut self, pointer: Value, bytes: i64) -> Value {
        if bytes == 0 {
            return pointer;
        }
        let index = self.constant(Type::I64, bytes as u64);
        self.offset(pointer, index, 1)
    }

    /// A naturally aligned load.
    pub fn load(&mut self, ty: Type, pointer: Value) -> Value {
        self.emit(Op::Load { align: ty.bytes() }, ty, &[pointer])
    }

    /// A naturally aligned store.
    pub fn store(&mut self, pointer: Value, value: Value) -> Value {
        self.emit(Op::Store { align: self.ty(value).bytes() }, Type::Void, &[pointer, value])
    }

    /// Like `load`, but a bool or a pointer comes from the number that [`Type::stored`] names.
    pub fn load_scalar(&mut self, ty: Type, pointer: Value) -> Value {
        let number = self.load(ty.stored(), pointer);
        if ty == Type::Bool { self.resize(number, ty) } else { self.cast(Cast::IntToPtr, number, ty) }
    }

    /// The inverse of [`Self::load_scalar`].
    pub fn store_scalar(&mut self, pointer: Value, value: Value) -> Value {
        let number = match self.ty(value) {
            Type::Bool => self.resize(value, Type::I8),
            ty => self.cast(Cast::PtrToInt, value, ty.stored()),
        };
        self.store(pointer, number)
    }

    /// What an atomic operation leaves in memory.
    pub fn atomic_effect(&mut self, op: Atomic, old: Value, operands: &[Value]) -> Value {
        let binary = match op {
            Atomic::Load => return old,
            Atomic::Store | Atomic::Exchange => return operands[0],
            Atomic::CompareExchange => {
                let matches = self.compare(Compare::Eq, old, operands[0]);
                return self.select(matches, operands[1], old);
            }
            Atomic::Increment => {
                let (is_below, zero) = (self.compare(Compare::ULt, old, operands[0]), self.constant(self.ty(old), 0));
                let next = self.binary_with(Binary::Add, old, 1);
                return self.select(is_below, next, zero);
            }
            // Zero less one is larger than any limit.
            Atomic::Decrement => {
                let previous = self.binary_with(Binary::Sub, old, 1);
                return self.binary(Binary::UMin, previous, operands[0]);
            }
            Atomic::Add => Binary::Add,
            Atomic::And => Binary::And,
            Atomic::Or => Binary::Or,
            Atomic::Xor => Binary::Xor,
            Atomic::UMin => Binary::UMin,
            Atomic::UMax => Binary::UMax,
            Atomic::SMin => Binary::SMin,
            Atomic::SMax => Binary::SMax,
            Atomic::FAdd => Binary::FAdd,
        };
        self.binary(binary, old, operands[0])
    }

    /// Replaces an integer in memory with what `update` makes of it, by a compare-and-swap loop. Gives the old one.
    pub fn atomic_update(
        &mut self,
        (pointer, ty, scope): (Value, Type, Scope),
        update: impl FnOnce(&mut Self, Value) -> Value,
    ) -> Value {
        let first = self.emit(Op::Atomic(Atomic::Load, scope), ty, &[pointer]);
        self.repeat(&[first], |b, state| {
            let new = update(b, state[0]);
            let seen = b.emit(Op::Atomic(Atomic::CompareExchange, scope), ty, &[pointer, state[0], new]);
            (b.compare(Compare::Ne, seen, state[0]), vec![seen])
        })[0]
    }

    pub fn terminate(&mut self, terminator: Terminator) {
        self.function[self.block].terminator = terminator;
    }

    pub fn jump(&mut self, target: BlockId, args: &[Value]) {
        self.terminate(Terminator::Jump(Edge::new(target, args)));
    }

    pub fn branch(&mut self, condition: Value, if_true: impl Into<Edge>, if_false: impl Into<Edge>) {
        self.terminate(Terminator::Branch(condition, [if_true.into(), if_false.into()]));
    }

    /// Goes to the target with this index, by a binary search.
    pub fn switch(&mut self, index: Value, targets: &[BlockId]) {
        self.search(index, 0, targets);
    }

    fn search(&mut self, index: Value, first: u64, targets: &[BlockId]) {
        if let &[only] = targets {
            return self.jump(only, &[]);
        }
        let (low, high) = targets.split_at(targets.len() / 2);
        let (middle, halves) = (first + low.len() as u64, [(); 2].map(|()| self.function.add_block()));
        let is_low = self.compare_with(Compare::ULt, index, middle);
        self.branch(is_low, halves[0], halves[1]);
        self.function.at(halves[0]).search(index, first, low);
        self.function.at(halves[1]).search(index, middle, high);
    }

    /// Adds a block with parameters like these values, and gives both.
    pub fn block_like(&mut self, values: &[Value]) -> (BlockId, Vec<Value>) {
        let block = self.function.add_block();
        (block, values.iter().map(|&value| self.function.add_param(block, self.function[value].ty)).collect())
    }

    /// Goes on in a new block, and gives its parameter, which stands for this call's result. The caller has yet to pass it.
    pub fn resume_after(&mut self, call: Value) -> Value {
        let result = Vec::from_iter((self.ty(call) != Type::Void).then_some(call));
        let (after, params) = self.block_like(&result);
        self.jump(after, &[]);
        self.block = after;
        params.first().copied().unwrap_or(call)
    }

    /// Builds both arms of a conditional, which give values of the same types, and goes on where they join.
    pub fn if_else(
        &mut self,
        condition: Value,
        if_true: impl FnOnce(&mut Self) -> Vec<Value>,
        if_false: impl FnOnce(&mut Self) -> Vec<Value>,
    ) -> Vec<Value> {
        let (true_block, false_block) = (self.function.add_block(), self.function.add_block());
        self.branch(condition, true_block, false_block);
        self.block = true_block;
        let true_results = if_true(self);
        let (join, results) = self.block_like(&true_results);
        self.jump(join, &true_results);
        self.block = false_block;
        let false_results = if_false(self);
        self.jump(join, &false_results);
        self.block = join;
        results
    }

    /// Builds code that runs if the condition holds, and goes on after it.
    pub fn if_then(&mut self, condition: Value, build: impl FnOnce(&mut Self)) {
        let (inside, after) = (self.function.add_block(), self.function.add_block());
        self.branch(condition, inside, after);
        self.block = inside;
        build(self);
        self.jump(after, &[]);
        self.block = after;
    }

    /// Builds a loop that runs at least once. `body` turns the state into whether to iterate again, and the next
    /// state. Gives the last state.
    pub fn repeat(
        &mut self,
        initial: &[Value],
        body: impl FnOnce(&mut Self, &[Value]) -> (Value, Vec<Value>),
    ) -> Vec<Value> {
        let (header, state) = self.block_like(initial);
        self.jump(header, initial);
        self.block = header;
        let (again, next) = body(self, &state);
        let exit = self.function.add_block();
        self.branch(again, Edge::new(header, &next), exit);
        self.block = exit;
        next
    }
}
