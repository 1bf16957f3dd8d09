//! Copies between registers, and conversions of addresses.

use super::memory::take_space;
use crate::ptx::operands::exactly;
use crate::ptx::parser::Operand;
use crate::ptx::translator::Translator;
use crate::ptx::types::{Modifiers, unsupported};
use crate::ptx::{Result, Ty};

impl Translator<'_, '_> {
    /// `mov`, which also packs and unpacks.
    pub(super) fn copy(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Result<()> {
        let (ty, [target, source]) = (modifiers.take_type()?.whole(), exactly(operands)?);
        let part = |count: usize| match (count, ty.bits() / count as u32) {
            (1 | 2 | 4, bits @ 8..) => Ok(Ty::Int(bits)),
            _ => Err(format!("cannot divide {} bits into {count} registers", ty.bits())),
        };
        let value = match source {
            Operand::Vector(members) => {
                let parts = members.iter().map(|it| self.read(it, part(members.len())?)).collect::<Result<Vec<_>>>()?;
                self.code.concatenate(&parts)
            }
            _ => self.read(source, ty)?,
        };
        let Operand::Vector(members) = target else { return self.write(target, &value) };
        let parts = self.code.split(&value, part(members.len())?);
        members.iter().zip(&parts).try_for_each(|(member, part)| self.write(member, part))
    }

    /// `cvta`. An address in any space but the shared is a generic one already.
    pub(super) fn convert_address(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Result<()> {
        let (is_from_generic, space) = (modifiers.take("to"), take_space(modifiers).ok_or_else(unsupported)?);
        modifiers.take_any(&["u64"]).ok_or_else(unsupported)?;
        let [target, source] = exactly(operands)?;
        let (step, ty) = if is_from_generic { ("shared_address", Ty::Pointer) } else { ("shared_pointer", Ty::I32) };
        let mut address = self.read(source, if space == "shared" { ty } else { Ty::I64 })?;
        if space == "shared" {
            address = self.step(step, &[address])?;
        }
        let wide = self.code.resize(&address, 64, false);
        self.write(target, &wide)
    }

    pub(super) fn test_space(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Result<()> {
        let (space, [target, source]) = (take_space(modifiers).ok_or_else(unsupported)?, exactly(operands)?);
        let pointer = self.read(source, Ty::Pointer)?;
        let answer = self.step(&format!("is.{space}"), &[pointer])?;
        self.write(target, &answer)
    }
}
