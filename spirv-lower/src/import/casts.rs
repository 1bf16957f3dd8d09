//! Conversions, and moving members and lanes in and out of values.

use kernel_ir::{Cast, Compare};
use smallvec::smallvec;

use super::function::Translator;
use super::parts::{self, Parts};
use super::{Result, float};
use crate::llvm::{self, Opcode};

impl<'m> Translator<'_, 'm> {
    pub fn conversion(&mut self, inst: llvm::Value<'m>) -> Result<Parts> {
        use Opcode::*;
        let opcode = inst.opcode().expect("an instruction");
        let target = inst.ty().lanes().0;
        let (bits, part) = (self.importer.layout.bits(target), parts::types(target)?[0]);
        // CPU drivers see a stride in a signed index only, so prefer the signed form where both are right.
        let signed = matches!(opcode, LLVMSExt | LLVMFPToSI | LLVMSIToFP)
            || matches!(opcode, LLVMZExt | LLVMUIToFP) && inst.is_non_negative();
        self.map_lanes(inst.operands(), |b, lanes| match opcode {
            LLVMFPTrunc | LLVMFPExt => smallvec![float::resize(b, lanes[0].value(), part)],
            LLVMFPToUI | LLVMFPToSI => float::to_int(b, lanes[0].value(), signed, bits).into_parts(b),
            LLVMUIToFP | LLVMSIToFP => {
                let int = lanes[0].int(b);
                smallvec![float::from_int(b, &int, signed, part)]
            }
            LLVMIntToPtr => {
                let address = lanes[0].int(b).resize(b, 64).limbs[0];
                smallvec![b.cast(Cast::IntToPtr, address, part)]
            }
            _ if b.ty(lanes[0].value()) == kernel_ir::Type::Bool && bits == part.bits() => {
                let flag = lanes[0].value();
                smallvec![if signed { b.resize_signed(flag, part) } else { b.resize(flag, part) }]
            }
            _ => lanes[0].int(b).resize_as(b, bits, signed).into_parts(b),
        })
    }

    pub fn bitcast(&mut self, inst: llvm::Value<'m>) -> Result<Parts> {
        let (lane, count) = inst.ty().lanes();
        if count != inst.operand(0).ty().lanes().1 {
            let bits = self.int(inst.operand(0))?;
            return parts::from_bits(&mut self.b, inst.ty(), &bits);
        }
        parts::types(lane)?;
        self.map_lanes(inst.operands(), |b, lanes| {
            let bits = lanes[0].int(b);
            parts::from_bits(b, lane, &bits).expect("the type was checked")
        })
    }

    /// extractvalue and insertvalue.
    pub fn member_access(&mut self, inst: llvm::Value<'m>) -> Result<Parts> {
        let mut whole = self.parts(inst.operand(0))?;
        let range = parts::member_range(inst.operand(0).ty(), &inst.indices())?;
        if inst.is(Opcode::LLVMExtractValue) {
            return Ok(whole[range].into());
        }
        whole[range].copy_from_slice(&self.parts(inst.operand(1))?);
        Ok(whole)
    }

    /// extractelement and insertelement, as choices among the lanes, which fold away if the index is constant.
    pub fn lane_access(&mut self, inst: llvm::Value<'m>) -> Result<Parts> {
        let vector = self.parts(inst.operand(0))?;
        let width = vector.len() / inst.operand(0).ty().lanes().1;
        let index = self.int(inst.operand(inst.operands().len() - 1))?.resize(&mut self.b, 32).limbs[0];
        let inserted = inst.is(Opcode::LLVMInsertElement).then(|| self.parts(inst.operand(1))).transpose()?;
        let mut result = if inserted.is_some() { Parts::new() } else { vector[..width].into() };
        for (position, lane) in vector.chunks(width).enumerate() {
            let is_chosen = self.b.compare_with(Compare::Eq, index, position as u64);
            match &inserted {
                Some(inserted) => result.extend(parts::select(&mut self.b, is_chosen, inserted, lane)),
                None => result = parts::select(&mut self.b, is_chosen, lane, &result),
            }
        }
        Ok(result)
    }

    pub fn shuffle(&mut self, inst: llvm::Value<'m>) -> Result<Parts> {
        let both = self.flatten(inst.operands())?;
        let open = parts::zero(&mut self.b, inst.ty().lanes().0)?;
        let lanes: Vec<_> = both.chunks(open.len()).collect();
        Ok(inst.shuffle_mask().flat_map(|source| source.map_or(&open[..], |index| lanes[index])).copied().collect())
    }
}
