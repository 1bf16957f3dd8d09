//! The meaning of each instruction. An error here ends a sentence that names the instruction.

mod compare;
mod convert;
mod matrix;
mod memory;
mod moves;
mod plain;
mod video;

use super::Result;
use super::operands::exactly;
use super::parser::Instruction;
use super::translator::Translator;
use super::types::{Modifiers, unsupported};

impl Translator<'_, '_> {
    pub(super) fn instruction(&mut self, instruction: &Instruction) -> Result<()> {
        let (opcode, operands) = (instruction.opcode, &instruction.operands[..]);
        let modifiers = &mut Modifiers(instruction.modifiers.clone());
        let has = |word| instruction.modifiers.contains(&word);
        let result = match opcode {
            "bra" => {
                modifiers.take("uni");
                let (target, next) = (self.label(&exactly::<1>(operands)?[0])?, self.code.fresh_name());
                self.code.jump(&target, &next);
                Ok(())
            }
            "mov" => self.copy(modifiers, operands),
            "cvta" => self.convert_address(modifiers, operands),
            "isspacep" => self.test_space(modifiers, operands),
            "selp" | "slct" => self.choose(opcode, modifiers, operands),
            "set" | "setp" => self.compare(opcode, modifiers, operands),
            "cvt" if !has("pack") && !has("tf32") => self.convert(modifiers, operands),
            "ld" | "ldu" => self.load(modifiers, operands),
            "st" => self.store(modifiers, operands),
            "atom" | "red" => self.atomic(opcode, modifiers, operands),
            "fence" | "membar" => self.fence(modifiers),
            "cp" if has("ca") || has("cg") => self.copy_async(modifiers, operands),
            "prefetch" | "prefetchu" | "discard" | "applypriority" | "createpolicy" if !has("tensormap") => {
                return self.cache_hint(opcode, operands);
            }
            "mma" => self.multiply_matrices(modifiers, operands),
            "ldmatrix" => self.load_matrices(modifiers, operands),
            _ if let Some(operation) = video::Operation::from_name(opcode) => {
                self.video(operation, modifiers, operands)
            }
            _ => self.plain(opcode, modifiers, operands),
        };
        result.and_then(|()| if modifiers.0.is_empty() { Ok(()) } else { Err(unsupported()) })
    }
}
