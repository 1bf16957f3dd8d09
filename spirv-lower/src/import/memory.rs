//! Addresses, and loads and stores of any type and alignment. Layout is LLVM's, expressed in byte offsets.

use kernel_ir::{Binary, Builder, Cast, Flags, Inst, Layout, Op, Type, Value};
use smallvec::smallvec;

use super::Result;
use super::function::Translator;
use super::int::Int;
use super::parts::{self, Parts};
use crate::error::Refusal;
use crate::llvm::{self, DataLayout, Opcode, Shape, Ty};
use crate::scalar::FLAT;

/// No device has a wider access, and not every driver aligns by-value arguments further.
const MAX_ALIGN: u32 = 16;
/// Far more than any device gives a thread.
const MAX_PRIVATE_BYTES: u64 = 1 << 24;

/// A place in memory, and how it may be accessed.
#[derive(Clone, Copy)]
pub struct Access {
    pub pointer: Value,
    pub align: u32,
    pub flags: Flags,
}

impl Access {
    pub fn aligned(pointer: Value, align: u32) -> Self {
        Self { pointer, align: align.min(MAX_ALIGN), flags: Flags::empty() }
    }

    pub fn further(self, b: &mut Builder, bytes: u64) -> Self {
        let pointer = b.offset_by(self.pointer, bytes as i64);
        if bytes != 0 {
            b.function[pointer].flags = Flags::IN_BOUNDS;
        }
        Self { pointer, align: 1 << (bytes | u64::from(self.align)).trailing_zeros(), ..self }
    }

    pub fn load(self, b: &mut Builder, ty: Type) -> Value {
        b.push(Inst { flags: self.flags, ..Inst::new(Op::Load { align: self.align }, ty, &[self.pointer]) })
    }

    pub fn store(self, b: &mut Builder, value: Value) {
        let store = Inst::new(Op::Store { align: self.align }, Type::Void, &[self.pointer, value]);
        b.push(Inst { flags: self.flags, ..store });
    }
}

/// Covers `size` bytes with the widest aligned integers: their offsets and types.
pub fn pieces(size: u64, align: u32) -> impl Iterator<Item = (u64, Type)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let bytes = 1 << (size - next).min(align.min(8).into()).checked_ilog2()?;
        next += u64::from(bytes);
        Some((next - u64::from(bytes), Type::int(8 * bytes)))
    })
}

/// Whether each member has an address of its own; a vector of bits is one integer in memory.
fn is_composite(ty: Ty) -> bool {
    match ty.shape() {
        Shape::Vector(lane, _) => !matches!(lane.shape(), Shape::Int(bits) if bits % 8 != 0),
        shape => matches!(shape, Shape::Struct | Shape::Array(..)),
    }
}

/// What a getelementptr adds: a constant, and each variable index times its scale.
pub fn decompose<'m>(layout: DataLayout, gep: llvm::Value<'m>) -> (i64, Vec<(llvm::Value<'m>, u64)>) {
    let (mut constant, mut indices, mut ty) = (0_i64, Vec::new(), gep.indexed_type());
    for (position, index) in gep.operands().skip(1).enumerate() {
        if position > 0 && ty.shape() == Shape::Struct {
            let member = index.as_u64().expect("a member's index is constant");
            constant = constant.wrapping_add(layout.member_offset(ty, member) as i64);
            ty = ty.member(member);
            continue;
        }
        ty = if position > 0 { ty.member(0) } else { ty };
        match index.as_i64() {
            Some(index) => constant = constant.wrapping_add(index.wrapping_mul(layout.size(ty) as i64)),
            None => indices.push((index, layout.size(ty))),
        }
    }
    (constant, indices)
}

impl<'m> Translator<'_, 'm> {
    pub fn alloca(&mut self, inst: llvm::Value<'m>) -> Result<Parts> {
        let Some(count) = inst.operand(0).as_u64().filter(|_| !super::dynamic_allocas::is_dynamic(inst)) else {
            return self.dynamic_alloca(inst);
        };
        let size = count.saturating_mul(self.importer.layout.size(inst.allocated_type()));
        if size > MAX_PRIVATE_BYTES {
            return Err(Refusal::new(format!("a local of {size} bytes is over the limit of {MAX_PRIVATE_BYTES}")));
        }
        Ok(smallvec![self.allocate(Layout::new(size as u32, inst.align()))])
    }

    /// getelementptr: one `Offset` for each variable index, then one for all constant ones.
    pub fn address(&mut self, inst: llvm::Value<'m>) -> Result<Parts> {
        let (constant, indices) = decompose(self.importer.layout, inst);
        let mut steps: Vec<(Value, u64)> = Vec::new();
        for (index, scale) in indices {
            steps.push((self.int(index)?.resize_as(&mut self.b, 64, true).limbs[0], scale));
        }
        if constant != 0 {
            steps.push((self.b.constant(Type::I64, constant as u64), 1));
        }
        let flags = if inst.is_in_bounds() { Flags::IN_BOUNDS } else { Flags::empty() };
        let base = self.scalar(inst.operand(0))?;
        let b = &mut self.b;
        Ok(smallvec![steps.into_iter().fold(base, |pointer, (index, scale)| step(b, pointer, index, scale, flags))])
    }

    /// A load or a store that is not atomic.
    pub fn access(&mut self, inst: llvm::Value<'m>) -> Result<Parts> {
        let mut access = Access::aligned(self.scalar(inst.operand(inst.operands().len() - 1))?, inst.align());
        access.flags.set(Flags::VOLATILE, inst.is_volatile());
        if inst.is(Opcode::LLVMLoad) {
            return self.load(inst.ty(), access);
        }
        let value = self.parts(inst.operand(0))?;
        self.store(inst.operand(0).ty(), access, &value)?;
        Ok(Parts::new())
    }

    pub fn load(&mut self, ty: Ty<'m>, access: Access) -> Result<Parts> {
        let layout = self.importer.layout;
        if is_composite(ty) {
            let mut parts = Parts::new();
            for index in 0..ty.member_count() {
                let member = access.further(&mut self.b, layout.member_offset(ty, index));
                parts.extend(self.load(ty.member(index), member)?);
            }
            return Ok(parts);
        }
        let b = &mut self.b;
        if let [part] = parts::types(ty)?[..]
            && part.is_float()
            && access.align >= part.bytes()
        {
            return Ok(smallvec![access.load(b, part)]);
        }
        let load_piece = |(offset, piece)| {
            let value = access.further(b, offset).load(b, piece);
            Int::of(b, value)
        };
        let pieces: Vec<Int> = pieces(layout.bits(ty).div_ceil(8).into(), access.align).map(load_piece).collect();
        let bits = parts::concatenate(b, &pieces);
        parts::from_bits(b, ty, &bits)
    }

    fn store(&mut self, ty: Ty<'m>, access: Access, mut value: &[Value]) -> Result<()> {
        let layout = self.importer.layout;
        if is_composite(ty) {
            for index in 0..ty.member_count() {
                let member = access.further(&mut self.b, layout.member_offset(ty, index));
                let (own, rest) = value.split_at(parts::types(ty.member(index))?.len());
                self.store(ty.member(index), member, own)?;
                value = rest;
            }
            return Ok(());
        }
        let b = &mut self.b;
        if let &[part] = value
            && b.ty(part).is_float()
            && access.align >= b.ty(part).bytes()
        {
            access.store(b, part);
            return Ok(());
        }
        let bits = parts::to_bits(b, ty, value);
        for (offset, piece) in pieces(bits.bits.div_ceil(8).into(), access.align) {
            let value = bits.field(b, 8 * offset as u32, piece.bits()).limbs[0];
            access.further(b, offset).store(b, value);
        }
        Ok(())
    }
}

fn step(b: &mut Builder, pointer: Value, index: Value, scale: u64, flags: Flags) -> Value {
    // LLVM writes some conversions of an integer to a pointer as an offset from null.
    let from_null = b.function.as_constant(pointer).is_some();
    let (index, scale) = match u32::try_from(scale) {
        Ok(scale) if !from_null => (index, scale),
        _ => (b.binary_with(Binary::Mul, index, scale), 1),
    };
    if from_null {
        return b.cast(Cast::IntToPtr, index, FLAT);
    }
    b.push(Inst { flags, ..Inst::new(Op::Offset { scale }, FLAT, &[pointer, index]) })
}
