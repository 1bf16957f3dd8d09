//! Reading one instruction of a block's body.

use kernel_ir::{Atomic, Cast, Flags, FunctionId, Inst, Op, Scope, Type};
use rspirv::spirv::{MemoryAccess, MemorySemantics, Op as Opcode};

use super::function::{FunctionReader, Meaning};
use super::{Id, Instruction, Result};
use crate::spirv::encoding::{ATOMICS, CORE, DOT_PRODUCTS, LOGICAL, SCOPES, decode, decode_extended};

impl FunctionReader<'_> {
    pub fn instruction(&mut self, instruction: &Instruction) -> Result<()> {
        let (op, args, flags) = match (instruction.opcode, instruction.operands) {
            (Opcode::Store, &[pointer, value, access, align]) => {
                (Op::Store { align }, vec![pointer, value], access_flags(access))
            }
            (Opcode::AtomicStore, &[pointer, _, _, value]) => {
                (Op::Atomic(Atomic::Store, self.scope(instruction, 1)?), vec![pointer, value], Flags::empty())
            }
            (Opcode::MemoryBarrier, [_, _]) => (Op::Fence(self.scope(instruction, 0)?), vec![], Flags::empty()),
            (Opcode::ControlBarrier, [_, _, _]) => {
                let semantics = MemorySemantics::from_bits_retain(self.globals.constant_word(instruction, 2)?);
                let is_global = semantics.contains(MemorySemantics::CROSS_WORKGROUP_MEMORY);
                (Op::Barrier, vec![], if is_global { Flags::empty() } else { Flags::SHARED_ONLY })
            }
            _ => {
                let meaning = self.result(instruction)?;
                self.meanings.insert(instruction.word(1)?, meaning);
                return Ok(());
            }
        };
        self.emit(instruction, op, Type::Void, &args, flags).map(drop)
    }

    fn emit(&mut self, instruction: &Instruction, op: Op, ty: Type, args: &[Id], flags: Flags) -> Result<Meaning> {
        let args = args.iter().map(|&id| self.value(instruction, id)).collect::<Result<_>>()?;
        Ok(Meaning::Value(self.function.at(self.block).push(Inst {
            op,
            ty,
            args,
            flags,
            location: instruction.location,
        })))
    }

    fn scope(&self, instruction: &Instruction, index: usize) -> Result<Scope> {
        instruction.need(decode(SCOPES, self.globals.constant_word(instruction, index)?))
    }

    /// An instruction that has a result type and a result id.
    fn result(&mut self, instruction: &Instruction) -> Result<Meaning> {
        let ty = self.globals.result_type(instruction)?;
        let mut flags = self.globals.decorations(instruction.word(1)?).flags;
        let operands = instruction.words_from(2)?;
        let (op, args) = match (instruction.opcode, operands) {
            (Opcode::Variable, [_]) => return Ok(Meaning::Variable(self.globals.layout(instruction)?)),
            (Opcode::Load, &[variable]) => {
                return instruction.need(self.globals.decorations(variable).builtin.map(Meaning::Coordinates));
            }
            (Opcode::Load, &[_, access, align]) => {
                flags = access_flags(access);
                (Op::Load { align }, &operands[..1])
            }
            (Opcode::Bitcast, &[source]) if ty.space().is_some() => match self.variable(source) {
                Some(op) => (op, &[][..]),
                None => return self.value(instruction, source).map(Meaning::Value),
            },
            (Opcode::PtrAccessChain | Opcode::InBoundsPtrAccessChain, _) => {
                flags.set(Flags::IN_BOUNDS, instruction.opcode == Opcode::InBoundsPtrAccessChain);
                (Op::Offset { scale: self.globals.pointee_size(instruction)? }, operands)
            }
            (Opcode::CompositeExtract, &[source, index @ 0..4]) => match self.meanings.get(&source) {
                Some(&Meaning::Coordinates(query)) => (Op::Query(query, index as u8), &[][..]),
                _ => (Op::Lane(index as u8), &operands[..1]),
            },
            (Opcode::UConvert, &[source]) => {
                let source = self.value(instruction, source)?;
                match &self.function[source] {
                    &Inst { op: query @ Op::Query(..), ty: Type::I64, .. } if ty == Type::I32 => (query, &[][..]),
                    source if source.ty.bits() > ty.bits() => (Op::Cast(Cast::Trunc), operands),
                    _ => (Op::Cast(Cast::ZExt), operands),
                }
            }
            (Opcode::ReadClockKHR, [_]) => (Op::Clock, &[][..]),
            (Opcode::ExtInst, [_, number, args @ ..]) => (instruction.need(decode_extended(*number))?, args),
            (Opcode::FunctionCall, [callee, args @ ..]) => (instruction.need(self.callee(*callee))?, args),
            (opcode, [_, _, _]) if let Some(op) = decode(DOT_PRODUCTS, opcode as u32) => (op, &operands[..2]),
            (opcode, _) => match decode(ATOMICS, opcode as u32) {
                Some(op) => return self.atomic(instruction, op, ty),
                None => (instruction.need(decode(CORE, opcode as u32).or(decode(LOGICAL, opcode as u32)))?, operands),
            },
        };
        self.emit(instruction, op, ty, args, flags)
    }

    /// The operation that gives the address of a private or a shared variable.
    fn variable(&self, id: Id) -> Option<Op> {
        match self.meanings.get(&id) {
            Some(&Meaning::Variable(layout)) => Some(Op::Alloca(layout)),
            Some(_) => None,
            None => self.globals.shared_ids.iter().position(|&it| it == id).map(|it| Op::SharedVariable(it as u32)),
        }
    }

    fn callee(&self, id: Id) -> Option<Op> {
        let defined = self.globals.functions.iter().position(|&function| function == id);
        defined.map(|index| Op::Call(FunctionId(index as u32))).or(self.globals.decorations(id).import)
    }

    fn atomic(&mut self, instruction: &Instruction, op: Atomic, ty: Type) -> Result<Meaning> {
        let args = match *instruction.words_from(2)? {
            [pointer, _, _] => vec![pointer],
            [pointer, _, _, operand] => vec![pointer, operand],
            [pointer, _, _, _, new, expected] => vec![pointer, expected, new],
            _ => return Err(instruction.unexpected()),
        };
        self.emit(instruction, Op::Atomic(op, self.scope(instruction, 3)?), ty, &args, Flags::empty())
    }

    /// Each 32-bit query is read by way of a 64-bit one.
    pub fn drop_unused_queries(&mut self) {
        let uses = self.function.use_counts();
        let values = &self.function.values;
        let is_step = |index: usize| matches!(values[index], Inst { op: Op::Query(..), ty: Type::I64, .. });
        for block in &mut self.function.blocks {
            block.body.retain(|value| uses[value.index()] > 0 || !is_step(value.index()));
        }
    }
}

fn access_flags(access: u32) -> Flags {
    if access & MemoryAccess::VOLATILE.bits() == 0 { Flags::empty() } else { Flags::VOLATILE }
}
