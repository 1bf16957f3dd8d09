//! The instructions that are functions of the device library.

use super::memory::take_space;
use crate::ptx::code::Value;
use crate::ptx::library::Function;
use crate::ptx::operands::{NEEDS_32_LANES, miscounted};
use crate::ptx::parser::{Number, Operand};
use crate::ptx::translator::Translator;
use crate::ptx::types::{Modifiers, Type, unsupported};
use crate::ptx::{Result, Ty};

const OF_WARPS: [&str; 6] = ["shfl", "vote", "match", "redux", "activemask", "movmatrix"];

/// What is done around a floating-point function.
#[derive(Default)]
struct Steps<'t> {
    /// Its type, if it is one.
    ty: Option<Type>,
    flushes: bool,
    clamp: Option<&'t str>,
}

impl Translator<'_, '_> {
    pub(super) fn plain(&mut self, opcode: &str, modifiers: &mut Modifiers, operands: &[Operand]) -> Result<()> {
        let opcode = if opcode == "barrier" { "bar" } else { opcode };
        let has_32_lanes = self.context.options.warp_size == 32;
        let ensure_32_lanes = || if has_32_lanes { Ok(()) } else { Err(NEEDS_32_LANES) };
        if OF_WARPS.contains(&opcode) || modifiers.0.contains(&"warp") {
            ensure_32_lanes()?;
        }
        self.uses_carry |= ["addc", "subc", "madc"].contains(&opcode) || modifiers.0.contains(&"cc");
        let is_shared = ["mbarrier", "cp"].contains(&opcode) && take_space(modifiers) == Some("shared");
        if ["bar", "mbarrier", "movmatrix"].contains(&opcode) {
            modifiers.0.retain(|word| !["aligned", "cta", "release", "acquire", "relaxed"].contains(word));
        }
        let ty =
            modifiers.0.iter().find_map(|word| Type::from_name(word)).filter(|ty| ty.is_float() && opcode != "cvt");
        let steps = ty.map_or_else(Steps::default, |_| Steps {
            ty,
            flushes: modifiers.take("ftz"),
            clamp: modifiers.take_any(&["sat", "relu"]),
        });
        let words = std::mem::take(&mut modifiers.0)
            .into_iter()
            .map(|it| it.strip_suffix("x2").filter(|_| ty.is_some()).unwrap_or(it));
        let mut name = Vec::from_iter([opcode].into_iter().chain(words)).join(".");
        if name == "bar.arrive"
            || name == "bar.sync" && operands.len() == 2
            || name.starts_with("bar.red") && operands.len() == 4
        {
            ensure_32_lanes()?;
            name += "|counted";
        }
        let library = self.context.library;
        let function = library.find(&name).filter(|_| !opcode.starts_with('%')).ok_or_else(unsupported)?;

        let mut operands = operands.to_vec();
        if name.starts_with("mbarrier.arrive") && operands.len() == 2 {
            operands.push(Operand::Number(Number::Integer(1)));
        }
        let results = usize::from(function.result != Ty::Void);
        if operands.len() != results + function.params.len() {
            return Err(miscounted(results + function.params.len(), operands.len()));
        }
        let lanes = ty.map_or(1, |ty| ty.lanes);
        let read = |(operand, &param): (&Operand, &Ty)| match param {
            Ty::Pointer => self.address(operand, is_shared),
            _ => self.read(operand, if lanes > 1 { Ty::I32 } else { param }),
        };
        let args = operands[results..].iter().zip(&function.params).map(read).collect::<Result<Vec<_>>>()?;
        let result = self.apply(function, &steps, &args)?;
        match operands[..results] {
            [Operand::Pair(first, second)] => {
                let other = library.find(&format!("{name}|p")).ok_or("has no second result")?;
                let predicate = self.code.call(other.result, &other.symbol, &args);
                self.write(&Operand::Name(first), &result)?;
                self.write(&Operand::Name(second), &predicate)
            }
            [ref only] => self.write(only, &result),
            _ => Ok(()),
        }
    }

    fn apply(&mut self, function: &Function, steps: &Steps, args: &[Value]) -> Result<Value> {
        let Some(ty) = steps.ty.filter(|_| function.result != Ty::BOOL) else {
            return Ok(self.code.call(function.result, &function.symbol, args));
        };
        let lanes = Vec::from_iter(args.iter().map(|arg| self.code.split(arg, function.result)));
        let flush = steps.flushes.then_some("ftz");
        let mut results = Vec::new();
        for lane in 0..ty.lanes as usize {
            let args = lanes.iter().map(|arg| self.adjust(flush, ty, &arg[lane])).collect::<Result<Vec<_>>>()?;
            let result = self.code.call(function.result, &function.symbol, &args);
            let result = self.adjust(flush, ty, &result)?;
            results.push(self.adjust(steps.clamp, ty, &result)?);
        }
        Ok(self.code.concatenate(&results))
    }

    /// Applies a modifier such as `ftz` to one lane.
    pub(super) fn adjust(&mut self, modifier: Option<&str>, ty: Type, x: &Value) -> Result<Value> {
        let Some(modifier) = modifier else { return Ok(x.clone()) };
        let bits = self.step(&format!("{modifier}.{}", ty.lane_name()), std::slice::from_ref(x))?;
        Ok(self.code.reinterpret(&bits, x.ty))
    }
}
