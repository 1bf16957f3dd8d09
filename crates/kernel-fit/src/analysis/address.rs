//! Pointers as `root + Σ value * factor + offset`, so that accesses to neighbouring elements can be recognised.

use kernel_ir::{Binary, Cast, Flags, Function, Op, Value};

/// How far the arithmetic behind a value is followed.
const DEPTH: u32 = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub root: Value,
    /// Sorted. A narrow value comes with the extension that makes it 64 bits wide.
    terms: Vec<(Value, Extension, i64)>,
    pub offset: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Extension {
    None,
    Signed,
    Unsigned,
}

impl Address {
    pub fn new(function: &Function, pointer: Value) -> Self {
        let mut address = Self { root: pointer, terms: Vec::new(), offset: 0 };
        while let Op::Offset { scale } = function[address.root].op {
            let args = &function[address.root].args;
            address.root = args[0];
            address.add(function, args[1], Extension::None, scale.into(), DEPTH);
        }
        address.terms.sort_unstable();
        address
    }

    /// What `load` reads, if it is a plain load at a constant distance from its root.
    pub fn of_fixed_load(function: &Function, load: Value) -> Option<Self> {
        let inst = &function[load];
        let is_plain_load = matches!(inst.op, Op::Load { .. }) && !inst.flags.contains(Flags::VOLATILE);
        is_plain_load.then(|| Self::new(function, inst.args[0])).filter(Self::is_fixed)
    }

    pub fn is_fixed(&self) -> bool {
        self.terms.is_empty()
    }

    /// Whether the two differ by their offsets alone.
    pub fn has_same_base(&self, other: &Self) -> bool {
        self.root == other.root && self.terms == other.terms
    }

    /// How many low bits are certainly zero in what the terms add to the root.
    pub fn aligned_bits(&self, function: &Function) -> u32 {
        let bits =
            self.terms.iter().map(|&(value, _, factor)| trailing_zeros(function, value) + factor.trailing_zeros());
        bits.min().unwrap_or(u64::BITS)
    }

    fn add(&mut self, function: &Function, value: Value, extension: Extension, factor: i64, depth: u32) {
        let inst = &function[value];
        let number = |bits: u64| if extension == Extension::Unsigned { bits as i64 } else { inst.ty.signed(bits) };
        let commutes_with_extension = match extension {
            Extension::None => true,
            Extension::Signed => inst.flags.contains(Flags::NO_SIGNED_WRAP),
            Extension::Unsigned => inst.flags.contains(Flags::NO_UNSIGNED_WRAP),
        };
        let constant = inst.args.get(1).and_then(|&operand| function.as_constant(operand));
        let mut add = |operand: usize, extension, times: i64| {
            self.add(function, inst.args[operand], extension, factor.wrapping_mul(times), depth - 1);
        };
        match (inst.op, constant) {
            (Op::Const(bits), _) => self.offset = self.offset.wrapping_add(number(bits).wrapping_mul(factor)),
            (Op::Cast(Cast::SExt), _) if depth > 0 && extension != Extension::Unsigned => add(0, Extension::Signed, 1),
            (Op::Cast(Cast::ZExt), _) if depth > 0 => add(0, Extension::Unsigned, 1),
            _ if depth == 0 || !commutes_with_extension => self.terms.push((value, extension, factor)),
            (Op::Binary(Binary::Add), _) => (0..2).for_each(|operand| add(operand, extension, 1)),
            (Op::Binary(Binary::Mul), Some(bits)) => add(0, extension, number(bits)),
            (Op::Binary(Binary::Shl), Some(count @ 0..31)) => add(0, extension, 1 << count),
            _ => self.terms.push((value, extension, factor)),
        }
    }
}

/// How many of an integer's lowest bits are certainly zero.
pub fn trailing_zeros(function: &Function, value: Value) -> u32 {
    zeros_within(function, value, DEPTH)
}

fn zeros_within(function: &Function, value: Value, depth: u32) -> u32 {
    let inst = &function[value];
    let of = |operand: usize| zeros_within(function, inst.args[operand], depth - 1);
    let zeros = match inst.op {
        Op::Const(bits) => bits.trailing_zeros(),
        _ if depth == 0 => 0,
        Op::Binary(Binary::Add | Binary::Sub | Binary::Or) => of(0).min(of(1)),
        Op::Binary(Binary::Mul) => of(0) + of(1),
        Op::Binary(Binary::And) => of(0).max(of(1)),
        Op::Binary(Binary::Shl) => of(0) + function.as_constant(inst.args[1]).map_or(0, |count| count.min(64) as u32),
        Op::Cast(Cast::Trunc | Cast::ZExt | Cast::SExt) => of(0),
        _ => 0,
    };
    zeros.min(inst.ty.bits())
}
