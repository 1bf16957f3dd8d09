//! memcpy, memmove and memset, as loads and stores: in a row if they are few, else in loops.

use kernel_ir::{Binary, Builder, Compare, Flags, Type, Value};

use super::Result;
use super::function::Translator;
use super::memory::{Access, pieces};
use super::parts::Parts;
use crate::llvm::{self, Place};

const MAX_UNROLLED_PIECES: u64 = 32;

#[derive(Clone, Copy)]
pub enum Source {
    Memory(Access),
    /// An `I8` to repeat.
    Byte(Value),
}

#[derive(Clone, Copy)]
pub struct Transfer {
    pub target: Access,
    pub source: Source,
}

impl<'m> Translator<'_, 'm> {
    pub fn transfer(&mut self, call: llvm::Value<'m>, name: &str) -> Result<Parts> {
        let flags = if call.operand(3).as_u64() == Some(1) { Flags::VOLATILE } else { Flags::empty() };
        let mut access = |index: usize| -> Result<Access> {
            let align = call.align_attribute(Place::Param(index)).unwrap_or(1);
            Ok(Access { flags, ..Access::aligned(self.scalar(call.operand(index))?, align) })
        };
        let (target, second) = (access(0)?, access(1)?);
        let source = if name == "memset" { Source::Byte(second.pointer) } else { Source::Memory(second) };
        let size = self.int(call.operand(2))?.resize(&mut self.b, 64).limbs[0];
        Transfer { target, source }.emit(&mut self.b, size, name == "memmove");
        Ok(Parts::new())
    }
}

impl Transfer {
    pub fn emit(self, b: &mut Builder, size: Value, may_overlap: bool) {
        let align = match self.source {
            Source::Memory(source) => source.align.min(self.target.align).min(8),
            Source::Byte(_) => self.target.align.min(8),
        };
        match (b.function.as_constant(size), self.source) {
            (Some(size), _) if size <= MAX_UNROLLED_PIECES * u64::from(align) => self.unrolled(b, size, align),
            (_, Source::Memory(source)) if may_overlap => {
                let is_upward = b.compare(Compare::ULt, source.pointer, self.target.pointer);
                b.if_else(is_upward, |b| self.in_loops(b, size, align, true), |b| self.in_loops(b, size, align, false));
            }
            _ => drop(self.in_loops(b, size, align, false)),
        }
    }

    fn read(self, b: &mut Builder, ty: Type, place: impl FnOnce(&mut Builder, Access) -> Access) -> Value {
        match self.source {
            Source::Memory(source) => place(b, source).load(b, ty),
            Source::Byte(byte) => {
                let wide = b.resize(byte, ty);
                b.binary_with(Binary::Mul, wide, 0x0101_0101_0101_0101)
            }
        }
    }

    /// Reads everything first, which suits an overlap, and lets neighbouring accesses merge.
    fn unrolled(self, b: &mut Builder, size: u64, align: u32) {
        let read = |(offset, ty)| (offset, self.read(b, ty, |b, source| source.further(b, offset)));
        for (offset, value) in pieces(size, align).map(read).collect::<Vec<_>>() {
            self.target.further(b, offset).store(b, value);
        }
    }

    /// Whole words, and the bytes that are left. Gives no values.
    fn in_loops(self, b: &mut Builder, size: Value, align: u32, backward: bool) -> Vec<Value> {
        let (zero, words_end) = (b.constant(Type::I64, 0), b.binary_with(Binary::And, size, !u64::from(align - 1)));
        let mut ranges = [(Type::int(8 * align), zero, words_end), (Type::I8, words_end, size)];
        if backward {
            ranges.reverse();
        }
        for (ty, start, end) in ranges {
            let is_empty = b.compare(Compare::Eq, start, end);
            b.if_else(is_empty, |_| Vec::new(), |b| self.in_loop(b, ty, [start, end], backward));
        }
        Vec::new()
    }

    fn in_loop(self, b: &mut Builder, ty: Type, [start, end]: [Value; 2], backward: bool) -> Vec<Value> {
        let (first, last, step) = if backward { (end, start, Binary::Sub) } else { (start, end, Binary::Add) };
        b.repeat(&[first], |b, state| {
            let next = b.binary_with(step, state[0], ty.bytes().into());
            let offset = if backward { next } else { state[0] };
            let place = |b: &mut Builder, it: Access| Access {
                pointer: b.offset(it.pointer, offset, 1),
                align: ty.bytes(),
                ..it
            };
            let value = self.read(b, ty, place);
            place(b, self.target).store(b, value);
            (b.compare(Compare::Ne, next, last), vec![next])
        });
        Vec::new()
    }
}
