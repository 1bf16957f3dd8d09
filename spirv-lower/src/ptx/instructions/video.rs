//! The video instructions, which work on the bytes or halves of words: `vadd`, `vabsdiff4` and their kin.

use crate::ptx::code::Value;
use crate::ptx::operands::miscounted;
use crate::ptx::parser::Operand;
use crate::ptx::translator::Translator;
use crate::ptx::types::{Modifiers, unsupported};
use crate::ptx::{Result, Ty};

#[derive(Clone, Copy)]
pub struct Operation<'t> {
    name: &'t str,
    lanes: u32,
}

impl<'t> Operation<'t> {
    pub fn from_name(opcode: &'t str) -> Option<Self> {
        let name = opcode.strip_prefix('v')?;
        let (name, lanes) =
            name.strip_suffix(['2', '4']).map_or((name, 1), |it| (it, if name.ends_with('2') { 2 } else { 4 }));
        let only_here = if lanes == 1 { &["shl", "shr"][..] } else { &["avrg"] };
        ["add", "sub", "absdiff", "min", "max", "set"]
            .iter()
            .chain(only_here)
            .any(|&it| it == name)
            .then_some(Self { name, lanes })
    }
}

/// The parts that a suffix such as `.b3210` names, from the last digit.
struct Selection {
    bits: u32,
    parts: Vec<u32>,
}

/// An operand without its suffix, and what that selects.
fn selected<'t>(operand: &Operand<'t>) -> Result<(Operand<'t>, Option<Selection>)> {
    let Some((register, suffix)) = (if let Operand::Name(name) = operand { name.split_once('.') } else { None }) else {
        return Ok((operand.clone(), None));
    };
    let selection = suffix.split_at_checked(1).and_then(|(size, digits)| {
        let bits = [("b", 8), ("h", 16)].into_iter().find(|it| it.0 == size)?.1;
        let parts = digits.chars().rev().map(|it| it.to_digit(64 / bits)).collect::<Option<_>>()?;
        Some(Selection { bits, parts })
    });
    Ok((Operand::Name(register), Some(selection.ok_or_else(|| format!("has no selector '.{suffix}'"))?)))
}

impl Translator<'_, '_> {
    pub(super) fn video(
        &mut self,
        operation: Operation,
        modifiers: &mut Modifiers,
        operands: &[Operand],
    ) -> Result<()> {
        let Operation { name, lanes } = operation;
        let mut take_sign = || modifiers.take_any(&["u32", "s32"]).map(|it| it == "s32").ok_or_else(unsupported);
        let (is_signed, signs) = (name != "set" && take_sign()?, [take_sign()?, take_sign()?]);
        let detail = match name {
            "set" => modifiers.take_any(&["eq", "ne", "lt", "le", "gt", "ge"]),
            "shl" | "shr" => modifiers.take_any(&["clamp", "wrap"]),
            _ => Some(""),
        };
        let (detail, saturates) = (detail.ok_or_else(unsupported)?, name != "shl" && modifiers.take("sat"));
        let secondary = modifiers.take_any(if lanes == 1 { &["add", "min", "max"] } else { &["add"] });

        let operands = operands.iter().map(selected).collect::<Result<Vec<_>>>()?;
        // NVIDIA's GPUs do not do there what the manual says.
        if lanes == 1 && operands.first().is_some_and(|it| it.1.is_some()) {
            return Err("is not supported with a result in a part of a register".into());
        }
        let count = 3 + usize::from(lanes > 1 || secondary.is_some());
        if operands.len() != count {
            return Err(miscounted(count, operands.len()));
        }
        let words = operands[1..].iter().map(|it| self.read(&it.0, Ty::I32)).collect::<Result<Vec<_>>>()?;
        // A lane of a SIMD instruction may come from either word.
        let both = self.code.concatenate(&words[..2]);
        let mut factors = Vec::new();
        for (side, (_, selection)) in (0..).zip(&operands[1..3]) {
            let whole = Selection { bits: 32 / lanes, parts: (0..lanes).map(|it| it + side * lanes).collect() };
            let Selection { bits, parts } = selection.as_ref().unwrap_or(&whole);
            let source = if lanes == 1 && selection.is_some() { &words[side as usize] } else { &both };
            let all = self.code.split(source, Ty::Int(*bits));
            let parts = parts.iter().map(|&it| Some(self.code.resize(all.get(it as usize)?, 64, signs[side as usize])));
            let fits = |parts: &Vec<Value>| parts.len() == lanes as usize && (lanes == 1 || *bits == whole.bits);
            factors.push(parts.collect::<Option<_>>().filter(fits).ok_or("has a selector that does not fit it")?);
        }

        let whole = Selection { bits: 32 / lanes, parts: (0..lanes).collect() };
        let Selection { bits, parts } = operands[0].1.as_ref().unwrap_or(&whole);
        if parts.iter().any(|&it| it >= 32 / bits) || *bits != whole.bits {
            return Err("has a selector that does not fit it".into());
        }
        let rest = words.get(2).cloned().unwrap_or(Ty::I32.constant(0));
        let (mut total, mut merged) = (self.code.resize(&rest, 64, is_signed), self.code.split(&rest, Ty::Int(*bits)));
        for &part in parts {
            let lane = part as usize;
            let mut result = self.video_lane(name, detail, &factors[0][lane], &factors[1][lane]);
            if saturates {
                result = self.code.clamp(&result, *bits, is_signed);
            }
            match secondary {
                Some(secondary) => {
                    let word = self.code.resize(&result, 32, false);
                    let wrapped = self.code.resize(&word, 64, is_signed);
                    total = self.video_lane(secondary, "", &wrapped, &total);
                }
                None => merged[lane] = self.code.resize(&result, *bits, false),
            }
        }
        let result =
            if secondary.is_some() { self.code.resize(&total, 32, false) } else { self.code.concatenate(&merged) };
        self.write(&operands[0].0, &result)
    }

    /// On signed numbers of 64 bits.
    fn video_lane(&mut self, name: &str, detail: &str, x: &Value, y: &Value) -> Value {
        let (code, number) = (&mut self.code, |number: i32| Ty::I64.constant(number));
        match name {
            "min" | "max" => code.intrinsic(x.ty, &format!("s{name}"), &[x.clone(), y.clone()]),
            "absdiff" => {
                let difference = code.binary("sub", x, y);
                code.intrinsic(x.ty, "abs", &[difference, Ty::BOOL.constant(false)])
            }
            // Halves round away from zero.
            "avrg" => {
                let sum = code.binary("add", x, y);
                let is_positive = code.compare("icmp sge", &sum, &number(0));
                let bias = code.resize(&is_positive, 64, false);
                let biased = code.binary("add", &sum, &bias);
                code.binary("ashr", &biased, &number(1))
            }
            "set" => {
                let sign = if detail == "eq" || detail == "ne" { "" } else { "s" };
                let holds = code.compare(&format!("icmp {sign}{detail}"), x, y);
                code.resize(&holds, 64, false)
            }
            "shl" | "shr" => {
                let count = match detail {
                    "wrap" => code.binary("and", y, &number(31)),
                    _ => code.intrinsic(y.ty, "umin", &[y.clone(), number(32)]),
                };
                code.binary(if name == "shl" { "shl" } else { "ashr" }, x, &count)
            }
            _ => code.binary(name, x, y),
        }
    }
}
