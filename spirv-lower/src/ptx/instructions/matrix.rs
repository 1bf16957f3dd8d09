//! `mma` and `ldmatrix`, which are primitives but for Volta's shape.

use kernel_ir::{Element, Matrix, Mode};

use super::memory::take_space;
use crate::ptx::code::Value;
use crate::ptx::operands::{NEEDS_32_LANES, exactly, members};
use crate::ptx::parser::Operand;
use crate::ptx::translator::Translator;
use crate::ptx::types::{Modifiers, unsupported};
use crate::ptx::{Result, Ty};

impl Translator<'_, '_> {
    pub(super) fn multiply_matrices(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Result<()> {
        modifiers.0.retain(|word| !["sync", "aligned", "popc", "and"].contains(word));
        let mode = match modifiers.take_any(&["satfinite", "xor"]) {
            Some("xor") => Mode::Xor,
            Some(_) => Mode::Saturating,
            None => Mode::Plain,
        };
        if modifiers.0.contains(&"f64") {
            modifiers.take("rn");
        }
        let shape = modifiers.take_if(|word| word.starts_with('m').then_some(word)).ok_or_else(unsupported)?;
        let layouts = [(); 2].map(|()| modifiers.take_any(&["row", "col"]));
        let op = match (layouts, &std::mem::take(&mut modifiers.0)[..]) {
            ([Some(a), Some(b)], &[d, "f16", "f16", c]) if shape == "m8n8k4" && d == c && mode == Mode::Plain => {
                return self.multiply_in_quads([a, b], d, operands);
            }
            ([Some("row"), Some("col")], [d, a, b, c]) if d == c => {
                Matrix::from_name(&format!("mma_{shape}_{a}_{b}_{c}_{mode}"))
            }
            _ => None,
        };
        let Some(op @ Matrix::MultiplyAdd(mma)) = op else { return Err(unsupported()) };
        mma.first_capability().ok_or_else(unsupported)?;

        let [target, sources @ ..] = exactly::<4>(operands)?;
        let (word, mut args) = (Ty::Int(mma.word().bits()), Vec::new());
        for ((source, count), element) in sources.iter().zip(mma.words()).zip([mma.factors[0], mma.factors[1], mma.sum])
        {
            let ty = if matches!(element, Element::F32 | Element::F64) { Ty::Float(word.bits()) } else { word };
            for member in members(source, count)? {
                let value = self.read(member, ty)?;
                args.push(self.code.reinterpret(&value, word));
            }
        }
        self.matrix_primitive(op, &args, target)
    }

    /// See device-library/ptx_volta.hip.
    fn multiply_in_quads(&mut self, layouts: [&str; 2], sum: &str, operands: &[Operand]) -> Result<()> {
        if self.context.options.warp_size != 32 {
            return Err(NEEDS_32_LANES.into());
        }
        let ([target, sources @ ..], sums) = (exactly::<4>(operands)?, if sum == "f32" { 8 } else { 4 });
        let mut args = Vec::new();
        for (source, count) in sources.iter().zip([2, 2, sums]) {
            let words = members(source, count)?.iter().map(|it| self.read(it, Ty::I32)).collect::<Result<Vec<_>>>()?;
            args.push(self.code.vector(&words));
        }
        args.extend(layouts.map(|layout| Ty::BOOL.constant(layout == "row")));
        let result = self.step(&format!("mma.{sum}"), &args)?;
        self.write_vector(target, &result, 32)
    }

    pub(super) fn load_matrices(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Result<()> {
        let (is_shared, is_transposed) = (take_space(modifiers) == Some("shared"), modifiers.take("trans"));
        let tiles = modifiers.take_any(&["x1", "x2", "x4"]).and_then(|word| word[1..].parse().ok());
        let is_known = ["sync", "aligned", "m8n8", "b16"].into_iter().all(|word| modifiers.take(word));
        let (tiles, [target, address]) = (tiles.filter(|_| is_known).ok_or_else(unsupported)?, exactly(operands)?);
        let pointer = self.address(address, is_shared)?;
        self.matrix_primitive(Matrix::Load { tiles, is_transposed }, &[pointer], target)
    }

    fn matrix_primitive(&mut self, op: Matrix, args: &[Value], target: &Operand) -> Result<()> {
        let (word, count) = op.result_words();
        let result = self.code.call(Ty::Vector(word.bits(), count as u32), &format!("__hipspv_{op}"), args);
        self.write_vector(target, &result, word.bits())
    }

    fn write_vector(&mut self, target: &Operand, vector: &Value, bits: u32) -> Result<()> {
        let words = self.code.elements(vector, bits);
        members(target, words.len())?.iter().zip(&words).try_for_each(|(member, word)| self.write(member, word))
    }
}
