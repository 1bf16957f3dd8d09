//! The lowest bits of a kernel's integers and addresses, as far as its arguments' lowest bits decide them.

use kernel_ir::analysis::{Cfg, Sources};
use kernel_ir::{Binary, Cast, Function, Op, Query, Value};

/// Enough for the widest access.
const MOST: u32 = 4;

/// The lowest `known` bits are those of `bits`, whose others are zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LowBits {
    known: u32,
    bits: u64,
}

impl LowBits {
    pub const UNKNOWN: Self = Self { known: 0, bits: 0 };

    pub fn of(number: u64) -> Self {
        Self::new(MOST, number)
    }

    fn new(known: u32, number: u64) -> Self {
        let known = known.min(MOST);
        Self { known, bits: number & ((1 << known) - 1) }
    }

    fn zeros(self) -> u32 {
        self.bits.trailing_zeros().min(self.known)
    }

    /// The bytes of which it is certainly a multiple.
    pub fn alignment(self) -> u32 {
        1 << self.zeros()
    }

    pub fn is_never_a_multiple_of(self, bytes: u32) -> bool {
        !self.bits.is_multiple_of(bytes.into())
    }

    fn either(self, other: Self) -> Self {
        Self::new(self.known.min(other.known).min((self.bits ^ other.bits).trailing_zeros()), self.bits)
    }

    fn binary(op: Binary, x: Self, y: Self) -> Self {
        let both = x.known.min(y.known);
        match op {
            Binary::Add => Self::new(both, x.bits + y.bits),
            Binary::Sub => Self::new(both, x.bits.wrapping_sub(y.bits)),
            Binary::Mul => Self::new((x.known + y.zeros()).min(y.known + x.zeros()), x.bits * y.bits),
            Binary::And => Self::new(both.max(x.zeros()).max(y.zeros()), x.bits & y.bits),
            Binary::Or => Self::new(both, x.bits | y.bits),
            Binary::Xor => Self::new(both, x.bits ^ y.bits),
            Binary::UMin | Binary::UMax | Binary::SMin | Binary::SMax => x.either(y),
            _ => Self::UNKNOWN,
        }
    }
}

/// By the index of each value. `block` is the launch's shape, and `argument` gives what is known of a parameter.
pub fn low_bits(kernel: &Function, block: [u32; 3], argument: impl Fn(usize) -> LowBits) -> Vec<LowBits> {
    let (cfg, sources) = (Cfg::new(kernel), Sources::new(kernel));
    // `None` stands for a value that has not been reached yet, so that a loop keeps what each iteration keeps.
    let constant = |op| if let Op::Const(bits) = op { Some(LowBits::of(bits)) } else { None };
    let mut all = Vec::from_iter(kernel.values.iter().map(|inst| constant(inst.op)));
    kernel.params().iter().enumerate().for_each(|(index, param)| all[param.index()] = Some(argument(index)));
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &value in cfg.order().iter().flat_map(|&it| kernel[it].params.iter().chain(&kernel[it].body)) {
            let of = |source: &Value| all[source.index()];
            let found = match kernel[value].op {
                Op::Param => sources.of(value).iter().filter_map(of).reduce(LowBits::either),
                _ => Some(result(kernel, value, block, |at| of(&kernel[value].args[at]).unwrap_or(LowBits::UNKNOWN))),
            };
            let joined = found.into_iter().chain(of(&value)).reduce(LowBits::either);
            changed |= std::mem::replace(&mut all[value.index()], joined) != joined;
        }
    }
    all.into_iter().map(|it| it.unwrap_or(LowBits::UNKNOWN)).collect()
}

fn result(kernel: &Function, value: Value, block: [u32; 3], operand: impl Fn(usize) -> LowBits) -> LowBits {
    let times = |at: usize, factor: u64| LowBits::binary(Binary::Mul, operand(at), LowBits::of(factor));
    match kernel[value].op {
        Op::Offset { scale } => LowBits::binary(Binary::Add, operand(0), times(1, scale.into())),
        Op::Binary(Binary::Shl) => match kernel.as_constant(kernel[value].args[1]) {
            Some(count) => times(0, 1 << count.min(MOST.into())),
            None => LowBits::new(operand(0).zeros(), 0),
        },
        Op::Binary(op) if kernel[value].ty.is_int() => LowBits::binary(op, operand(0), operand(1)),
        Op::Cast(Cast::Trunc | Cast::ZExt | Cast::SExt | Cast::PtrToInt | Cast::IntToPtr) => operand(0),
        Op::Select => operand(1).either(operand(2)),
        Op::Query(Query::BlockSize, axis) => LowBits::of(block[usize::from(axis)].into()),
        _ => LowBits::UNKNOWN,
    }
}
