//! Reading and writing an instruction's operands. An error here ends a sentence that names the instruction.

use super::code::Value;
use super::parser::{Number, Operand};
use super::translator::Translator;
use super::{Result, Ty};

pub const NEEDS_32_LANES: &str = "needs warps of 32 lanes";

/// The memory of a register.
struct Slot {
    name: String,
    ty: Ty,
    is_immediate: bool,
    holds_pointer: bool,
}

/// For an instruction that has exactly this many.
pub fn exactly<'o, 't, const N: usize>(operands: &'o [Operand<'t>]) -> Result<&'o [Operand<'t>; N]> {
    operands.try_into().map_err(|_| miscounted(N, operands.len()))
}

pub fn miscounted(wanted: usize, given: usize) -> String {
    format!("is supported with {wanted} operands, and has {given}")
}

/// The members of `{a, b}`. One may stand without braces.
pub fn members<'o, 't>(operand: &'o Operand<'t>, count: usize) -> Result<&'o [Operand<'t>]> {
    let members = if let Operand::Vector(members) = operand { members } else { std::slice::from_ref(operand) };
    if members.len() == count {
        Ok(members)
    } else {
        Err(format!("needs a vector of {count}, and has {}", members.len()))
    }
}

impl Translator<'_, '_> {
    fn slot(&mut self, name: &str) -> Result<Slot> {
        let index = name.strip_prefix('%').and_then(|digits| digits.parse::<usize>().ok());
        if let Some((index, binding)) = index.and_then(|index| Some((index, self.bindings.get(index)?))) {
            let (is_immediate, holds_pointer) = (binding.is_immediate, binding.ty == Ty::Pointer);
            return Ok(Slot { name: format!("%o{index}"), ty: binding.register(), is_immediate, holds_pointer });
        }
        let register = self.context.scopes.find(name);
        let register = register.ok_or_else(|| format!("names '{name}', which is not declared or not supported"))?;
        self.used.insert(register);
        let (name, ty) = (format!("%r{}", register.number), Ty::Int(register.bits));
        Ok(Slot { name, ty, is_immediate: false, holds_pointer: false })
    }

    /// The bits of a register, special or not, and whether they may be extended.
    fn register(&mut self, name: &str) -> Result<(Value, bool)> {
        if let Some(special) = self.context.library.find(name).filter(|_| name.starts_with('%')) {
            if (name.starts_with("%lane") || name.ends_with("warpid")) && self.context.options.warp_size != 32 {
                return Err(NEEDS_32_LANES.into());
            }
            return Ok((self.code.call(special.result, &special.symbol, &[]), false));
        }
        let Slot { name, ty, is_immediate, .. } = self.slot(name)?;
        Ok((self.code.emit(ty, format!("load {ty}, ptr {name}")), is_immediate))
    }

    /// A wider register gives its low bits.
    pub fn read(&mut self, operand: &Operand, ty: Ty) -> Result<Value> {
        let bits = match *operand {
            Operand::Name(name) => match self.register(name)? {
                (value, false) if !fits(ty.bits(), value.ty.bits()) => {
                    return Err(misfit(name, ty.bits(), value.ty.bits()));
                }
                (value, _) => self.code.resize(&value, ty.bits(), true),
            },
            Operand::Not(name) if ty == Ty::BOOL => {
                let predicate = self.read(&Operand::Name(name), ty)?;
                self.code.binary("xor", &predicate, &ty.constant(true))
            }
            Operand::Number(number) => Ty::Int(ty.bits()).constant(immediate(number, ty)?),
            _ => return Err("needs a register or a number".into()),
        };
        Ok(self.code.reinterpret(&bits, ty))
    }

    pub fn is_predicate(&mut self, operand: &Operand) -> bool {
        matches!(*operand, Operand::Name(name) | Operand::Not(name) if self.slot(name).is_ok_and(|it| it.ty == Ty::BOOL))
    }

    pub fn write(&mut self, operand: &Operand, value: &Value) -> Result<()> {
        self.write_extended(operand, value, false)
    }

    /// Fills a wider register as the sign says.
    pub fn write_extended(&mut self, operand: &Operand, value: &Value, is_signed: bool) -> Result<()> {
        let name = match *operand {
            Operand::Name("_") => return Ok(()),
            Operand::Name(name) => name,
            _ => return Err("needs a register for its result".into()),
        };
        let slot = self.slot(name)?;
        if !fits(value.ty.bits(), slot.ty.bits()) {
            return Err(misfit(name, value.ty.bits(), slot.ty.bits()));
        }
        let bits = self.code.resize(value, slot.ty.bits(), is_signed);
        self.code.lines.push(format!("store {bits}, ptr {}", slot.name));
        Ok(())
    }

    /// Where `[base + offset]` leads. Only shared memory has addresses of its own.
    pub fn address(&mut self, operand: &Operand, is_shared: bool) -> Result<Value> {
        let Operand::Address(terms) = operand else { return Err("needs an address in brackets".into()) };
        let holds_pointer = matches!(terms[0], Operand::Name(name) if self.slot(name)?.holds_pointer);
        let base = if is_shared && !holds_pointer {
            let address = self.read(&terms[0], Ty::I32)?;
            self.step("shared_pointer", &[address])?
        } else {
            self.read(&terms[0], Ty::Pointer)?
        };
        let offset = self.read(&terms[1], Ty::I32)?;
        Ok(self.code.emit(Ty::Pointer, format!("getelementptr i8, {base}, {offset}")))
    }

    /// Calls one of the library's steps, whose parameters have the sizes of `args`.
    pub fn step(&mut self, name: &str, args: &[Value]) -> Result<Value> {
        let function = self.context.library.find(&format!("-{name}")).ok_or_else(super::types::unsupported)?;
        let args = Vec::from_iter(args.iter().zip(&function.params).map(|(arg, &ty)| self.code.reinterpret(arg, ty)));
        Ok(self.code.call(function.result, &function.symbol, &args))
    }
}

fn fits(bits: u32, register: u32) -> bool {
    bits <= register && (bits == 1) == (register == 1)
}

fn misfit(name: &str, wanted: u32, found: u32) -> String {
    let describe = |bits| if bits == 1 { "a predicate".into() } else { format!("{bits} bits") };
    format!("needs {} in '{name}', which has {}", describe(wanted), describe(found))
}

/// The bits that a constant has as this type.
fn immediate(number: Number, ty: Ty) -> Result<i128> {
    let value = match (number, ty) {
        (Number::Integer(integer), Ty::Int(1)) => return Ok((integer != 0).into()),
        (Number::Integer(integer), Ty::Float(32 | 64)) => integer as f64,
        (Number::Integer(integer), _) => {
            let unused = 128_u32.saturating_sub(ty.bits());
            return Ok(i128::from(integer) << unused >> unused);
        }
        (Number::Single(bits), _) if ty.bits() == 32 => return Ok(bits.into()),
        (Number::Single(bits), _) => f32::from_bits(bits).into(),
        (Number::Double(value), _) => value,
    };
    match ty.bits() {
        32 => Ok((value as f32).to_bits().into()),
        64 => Ok(value.to_bits().into()),
        _ => Err("takes no floating-point constant".into()),
    }
}
