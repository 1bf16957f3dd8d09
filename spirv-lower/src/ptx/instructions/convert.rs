//! `cvt`.

use crate::ptx::code::Value;
use crate::ptx::operands::miscounted;
use crate::ptx::parser::Operand;
use crate::ptx::translator::Translator;
use crate::ptx::types::{Kind, Modifiers, Type, unsupported};
use crate::ptx::{Result, Ty};

const SINGLE: Type = Type { kind: Kind::Float, bits: 32, lanes: 1 };

fn rounding_to_integer(modifier: &str) -> Option<&'static str> {
    [("rni", "rint"), ("rzi", "trunc"), ("rmi", "floor"), ("rpi", "ceil")]
        .iter()
        .find(|it| it.0 == modifier)
        .map(|it| it.1)
}

struct Conversion<'t> {
    to: Type,
    from: Type,
    /// LLVM's intrinsic.
    to_integer: Option<&'static str>,
    /// `None` is to nearest.
    direction: Option<&'t str>,
    flush: Option<&'t str>,
    /// In the order in which they apply.
    clamps: [Option<&'t str>; 3],
}

impl Translator<'_, '_> {
    pub(super) fn convert(&mut self, modifiers: &mut Modifiers, operands: &[Operand]) -> Result<()> {
        let (to, from) = (modifiers.take_type()?, modifiers.take_type()?);
        if to.kind == Kind::Bits || from.kind == Kind::Bits || from.lanes > 1 {
            return Err(unsupported());
        }
        let float_clamp = |modifiers: &mut Modifiers<'_>, word| (to.is_float() && modifiers.take(word)).then_some(word);
        let conversion = Conversion {
            to,
            from,
            to_integer: from.is_float().then(|| modifiers.take_if(rounding_to_integer)).flatten(),
            clamps: [float_clamp(modifiers, "relu"), float_clamp(modifiers, "satfinite"), modifiers.take_any(&["sat"])],
            direction: to
                .is_float()
                .then(|| modifiers.take_any(&["rn", "rz", "rm", "rp"]))
                .flatten()
                .filter(|&it| it != "rn"),
            flush: modifiers.take_any(&["ftz"]),
        };
        if operands.len() != 1 + to.lanes as usize {
            return Err(miscounted(1 + to.lanes as usize, operands.len()));
        }
        // The first of a pair goes to the upper half.
        let lanes =
            operands[1..].iter().rev().map(|it| self.convert_one(&conversion, it)).collect::<Result<Vec<_>>>()?;
        let result = self.code.concatenate(&lanes);
        self.write_extended(&operands[0], &result, to.is_signed())
    }

    fn convert_one(&mut self, conversion: &Conversion, operand: &Operand) -> Result<Value> {
        let &Conversion { to, from, to_integer, flush, clamps, .. } = conversion;
        let x = self.read(operand, from.lane())?;
        let mut x = self.adjust(flush.filter(|_| from == SINGLE), from, &x)?;
        if from.is_float() && from.bits == 16 {
            x = self.code.cast("fpext", &x, Ty::Float(32));
        }
        if let Some(function) = to_integer {
            x = self.code.intrinsic(x.ty, function, &[x.clone()]);
        }
        match (from.is_float(), to.is_float()) {
            (false, false) if clamps[2].is_some() => {
                let wide = self.code.resize(&x, 2 * from.bits.max(to.bits), from.is_signed());
                let clamped = self.code.clamp(&wide, to.bits, to.is_signed());
                Ok(self.code.resize(&clamped, to.bits, false))
            }
            (false, false) => Ok(self.code.resize(&x, to.bits, from.is_signed())),
            (true, false) if to_integer.is_none() => Err("needs a rounding to an integer".into()),
            (true, false) => Ok(self.float_to_integer(&x, to)),
            (_, true) => {
                let rounded = self.round_to_float(conversion, &x)?;
                let flush = flush.filter(|_| to == SINGLE);
                [flush].into_iter().chain(clamps).try_fold(rounded, |x, modifier| self.adjust(modifier, to, &x))
            }
        }
    }

    /// It saturates. NaN gives 0, or the top bit if either type has 64 bits.
    fn float_to_integer(&mut self, x: &Value, to: Type) -> Value {
        let intrinsic = if to.is_signed() || to.bits < 32 { "fptosi.sat" } else { "fptoui.sat" };
        let mut integer = self.code.intrinsic(Ty::Int(to.bits.max(32)), intrinsic, std::slice::from_ref(x));
        if to.bits < 32 {
            integer = self.code.clamp(&integer, to.bits, to.is_signed());
        }
        let (integer, is_nan) = (self.code.resize(&integer, to.bits, false), self.code.compare("fcmp uno", x, x));
        let of_nan = if to.bits == 64 || x.ty.bits() == 64 { -1_i128 << (to.bits - 1) } else { 0 };
        self.code.select(&is_nan, &integer.ty.constant(of_nan), &integer)
    }

    fn round_to_float(&mut self, &Conversion { to, from, direction, .. }: &Conversion, x: &Value) -> Result<Value> {
        let x = if from.is_float() { x.clone() } else { self.code.resize(x, from.bits.max(32), from.is_signed()) };
        let is_exact = from.is_float() && to.bits >= x.ty.bits();
        let Some(direction) = direction.filter(|_| !is_exact) else {
            let op = match from.kind {
                Kind::Signed => "sitofp",
                Kind::Unsigned => "uitofp",
                _ if is_exact => "fpext",
                _ => "fptrunc",
            };
            return Ok(self.code.cast(op, &x, to.lane()));
        };
        let source = if x.ty == SINGLE.lane() { SINGLE } else { Type { bits: x.ty.bits(), ..from } };
        let mut path = vec![source, if to.bits == 16 { SINGLE } else { to }, to];
        path.dedup();
        let step = |x, pair: &[Type]| {
            self.step(&format!("cvt.{direction}.{}.{}", pair[1].lane_name(), pair[0].lane_name()), &[x])
        };
        path.windows(2).try_fold(x, step)
    }
}
