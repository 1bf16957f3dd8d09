//! Atomic instructions become relaxed ones between fences. Operations that OpenCL lacks become loops.

use kernel_ir::{Atomic, Binary, Builder, Cast, Compare, Math, Op, Scope, Type, Unary, Value};
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::function::Translator;
use super::int::Int;
use super::parts::{self, Parts};
use super::{Result, float};
use crate::error::Refusal;
use crate::llvm::{self, Module, Opcode, Ordering, Update};
use crate::passes::atomics::AtomicObject;

/// The scopes narrower than the system, by LLVM's number for them.
pub fn scopes(module: &Module) -> FxHashMap<u32, Option<Scope>> {
    let names = [
        ("singlethread", None),
        ("subgroup", Some(Scope::Block)),
        ("wavefront", Some(Scope::Block)),
        ("workgroup", Some(Scope::Block)),
        ("device", Some(Scope::Device)),
        ("agent", Some(Scope::Device)),
    ];
    names.into_iter().map(|(name, scope)| (module.scope_id(name), scope)).collect()
}

impl<'m> Translator<'_, 'm> {
    pub fn atomic(&mut self, inst: llvm::Value<'m>) -> Result<Parts> {
        use Ordering::*;
        let scope = self.importer.scopes.get(&inst.scope_id()).copied().unwrap_or(Some(Scope::System));
        let fence = |b: &mut Builder, wanted: bool| {
            scope.filter(|_| wanted).map(|scope| b.emit(Op::Fence(scope), Type::Void, &[]));
        };
        if inst.is(Opcode::LLVMFence) {
            fence(&mut self.b, true);
            return Ok(Parts::new());
        }
        let orderings = match inst.is(Opcode::LLVMAtomicCmpXchg) {
            true => [inst.success_ordering(), inst.failure_ordering()],
            false => [inst.ordering(); 2],
        };
        let includes = |half: Ordering| {
            let enough = [half, LLVMAtomicOrderingAcquireRelease, LLVMAtomicOrderingSequentiallyConsistent];
            orderings.iter().any(|ordering| enough.contains(ordering))
        };
        fence(&mut self.b, includes(LLVMAtomicOrderingRelease));
        let result = self.relaxed(inst, scope.unwrap_or(Scope::Block))?;
        fence(&mut self.b, includes(LLVMAtomicOrderingAcquire));
        Ok(result)
    }

    fn relaxed(&mut self, inst: llvm::Value<'m>, scope: Scope) -> Result<Parts> {
        let (pointer, ty) = match inst.opcode() {
            Some(Opcode::LLVMLoad) => (inst.operand(0), inst.ty()),
            Some(Opcode::LLVMStore) => (inst.operand(1), inst.operand(0).ty()),
            _ => (inst.operand(0), inst.operand(1).ty()),
        };
        let bits = self.importer.layout.bits(ty);
        if bits > 64 {
            return Err(Refusal::new(format!("no device has atomic operations on {bits} bits")));
        }
        let object = AtomicObject { pointer: self.scalar(pointer)?, ty: Type::int(bits), scope };
        let mut word = |index: usize| Ok(self.int(inst.operand(index))?.limbs[0]);
        let (old, succeeded) = match inst.opcode() {
            Some(Opcode::LLVMLoad) => (object.emit(&mut self.b, Atomic::Load, &[]), None),
            Some(Opcode::LLVMStore) => {
                let value = word(0)?;
                object.emit(&mut self.b, Atomic::Store, &[value]);
                return Ok(Parts::new());
            }
            Some(Opcode::LLVMAtomicCmpXchg) => {
                let (expected, new) = (word(1)?, word(2)?);
                let old = object.emit(&mut self.b, Atomic::CompareExchange, &[expected, new]);
                (old, Some(self.b.compare(Compare::Eq, old, expected)))
            }
            _ => (self.update(inst, object)?, None),
        };
        let old = Int::of(&self.b, old);
        Ok(parts::from_bits(&mut self.b, ty, &old)?.into_iter().chain(succeeded).collect())
    }

    /// atomicrmw. Gives the bits of the old value.
    fn update(&mut self, inst: llvm::Value<'m>, object: AtomicObject) -> Result<Value> {
        let (ty, update) = (inst.ty(), inst.update());
        let mut operand = self.parts(inst.operand(1))?;
        let b = &mut self.b;
        if update == Update::LLVMAtomicRMWBinOpSub {
            let zero = b.constant(object.ty, 0);
            operand = smallvec![b.binary(Binary::Sub, zero, operand[0])];
        }
        match direct_form(update) {
            Some(Atomic::FAdd) if operand.len() > 1 || object.ty.bits() < 32 => {}
            Some(Atomic::FAdd) => {
                let ty = b.ty(operand[0]);
                let negate = update == Update::LLVMAtomicRMWBinOpFSub;
                let addend = if negate { b.emit(Op::Unary(Unary::FNeg), ty, &operand) } else { operand[0] };
                let old = AtomicObject { ty, ..object }.emit(b, Atomic::FAdd, &[addend]);
                return Ok(b.cast(Cast::Bitcast, old, object.ty));
            }
            Some(op @ (Atomic::Increment | Atomic::Decrement)) if object.ty != Type::I32 => {
                return Ok(object.update_in_loop(b, |b, old| b.atomic_effect(op, old, &operand)));
            }
            Some(op) => {
                let word = parts::to_bits(b, ty, &operand).limbs[0];
                return Ok(object.emit(b, op, &[word]));
            }
            None => {}
        }
        Ok(object.update_in_loop(b, |b, old| {
            let old = Int::of(b, old);
            let lanes = parts::from_bits(b, ty, &old).expect("the operand has this type");
            let new: Parts =
                lanes.iter().zip(&operand).map(|(&old, &operand)| updated(b, update, old, operand)).collect();
            parts::to_bits(b, ty, &new).limbs[0]
        }))
    }
}

fn direct_form(update: Update) -> Option<Atomic> {
    use Update::*;
    Some(match update {
        LLVMAtomicRMWBinOpXchg => Atomic::Exchange,
        LLVMAtomicRMWBinOpAdd | LLVMAtomicRMWBinOpSub => Atomic::Add,
        LLVMAtomicRMWBinOpAnd => Atomic::And,
        LLVMAtomicRMWBinOpOr => Atomic::Or,
        LLVMAtomicRMWBinOpXor => Atomic::Xor,
        LLVMAtomicRMWBinOpMax => Atomic::SMax,
        LLVMAtomicRMWBinOpMin => Atomic::SMin,
        LLVMAtomicRMWBinOpUMax => Atomic::UMax,
        LLVMAtomicRMWBinOpUMin => Atomic::UMin,
        LLVMAtomicRMWBinOpUIncWrap => Atomic::Increment,
        LLVMAtomicRMWBinOpUDecWrap => Atomic::Decrement,
        LLVMAtomicRMWBinOpFAdd | LLVMAtomicRMWBinOpFSub => Atomic::FAdd,
        _ => return None,
    })
}

/// The new value of one lane, for the operations that have no direct form.
fn updated(b: &mut Builder, update: Update, old: Value, operand: Value) -> Value {
    use Update::*;
    match update {
        LLVMAtomicRMWBinOpNand => {
            let both = b.binary(Binary::And, old, operand);
            b.not(both)
        }
        LLVMAtomicRMWBinOpUSubCond => {
            let (fits, difference) = (b.compare(Compare::ULe, operand, old), b.binary(Binary::Sub, old, operand));
            b.select(fits, difference, old)
        }
        LLVMAtomicRMWBinOpUSubSat => {
            let taken = b.binary(Binary::UMin, old, operand);
            b.binary(Binary::Sub, old, taken)
        }
        _ => {
            let [x, y] = [old, operand].map(|value| float::at_least_float(b, value));
            let result = match update {
                LLVMAtomicRMWBinOpFAdd => b.binary(Binary::FAdd, x, y),
                LLVMAtomicRMWBinOpFSub => b.binary(Binary::FSub, x, y),
                LLVMAtomicRMWBinOpFMax => b.math(Math::Fmax, &[x, y]),
                LLVMAtomicRMWBinOpFMin => b.math(Math::Fmin, &[x, y]),
                _ => super::math_intrinsics::strict_extreme(b, x, y, update == LLVMAtomicRMWBinOpFMaximum),
            };
            float::resize(b, result, b.ty(old))
        }
    }
}
