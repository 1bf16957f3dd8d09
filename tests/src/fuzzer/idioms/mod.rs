//! Kernels of short expressions, on the values at which arithmetic wraps or rounds. They try a driver's rewriting of
//! idioms, which can be wrong for one value in billions.

use fastrand::Rng;

use crate::fuzzer::kernel::{Function, Kernel, line};

pub const PRELUDE: &str = include_str!("prelude.h");

/// As `IDIOMS` in the prelude.
const EXPRESSIONS: usize = 48;

#[derive(Clone, Copy)]
enum Number {
    /// Unsigned, of so many bits. An operation may take it as signed.
    Integer(u32),
    Real(u32),
}
use Number::{Integer, Real};

const INTEGERS: [Number; 5] = [Integer(8), Integer(16), Integer(32), Integer(32), Integer(64)];
const REALS: [Number; 2] = [Real(32), Real(64)];

impl Number {
    fn name(self) -> String {
        match self {
            Integer(bits) => format!("uint{bits}_t"),
            Real(32) => "float".into(),
            Real(_) => "double".into(),
        }
    }
}

pub fn generate(seed: u64) -> Kernel {
    let mut generator = Generator { rng: Rng::with_seed(seed) };
    let statement = |place| {
        let (ty, depth) = (generator.any_type(), generator.rng.u32(2..=4));
        line(format!("RESULT({place}) = bits_of({});", generator.expression(ty, depth)))
    };
    let body = (0..EXPRESSIONS).map(statement).collect();
    let signature = format!("SMALL void idioms{seed}(const Edges &in, u64 *results)");
    let function = Function { signature, opening: String::new(), body, ending: String::new() };
    Kernel { seed, functions: vec![function], check: format!("idioms_agree<idioms{seed}>({seed})") }
}

struct Generator {
    rng: Rng,
}

impl Generator {
    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.rng.usize(..all.len())]
    }

    fn any_type(&mut self) -> Number {
        if self.rng.u8(..4) == 0 { self.pick(&REALS) } else { self.pick(&INTEGERS) }
    }

    fn expression(&mut self, ty: Number, depth: u32) -> String {
        let text = match ty {
            // Idioms mostly use one variable more than once.
            Integer(bits) if depth == 0 => format!("in.u{bits}.{}", self.pick(&["x", "x", "x", "y", "y", "z"])),
            Real(bits) if depth == 0 => format!("in.f{bits}.{}", self.pick(&["x", "x", "x", "y", "y", "z"])),
            _ if self.rng.u8(..7) == 0 => {
                let compared = if self.rng.u8(..4) == 0 { self.any_type() } else { ty };
                let (condition, [x, y]) =
                    (self.condition(compared, depth - 1), [(); 2].map(|()| self.minor(ty, depth)));
                format!("{condition} ? {x} : {y}")
            }
            Integer(bits) => self.integer(bits, depth),
            Real(bits) => self.real(bits, depth),
        };
        format!("{}({text})", ty.name())
    }

    /// A constant, or an expression that is likely to be short.
    fn minor(&mut self, ty: Number, depth: u32) -> String {
        if self.rng.bool() {
            let depth = self.rng.u32(..depth.max(1));
            return self.expression(ty, depth);
        }
        let text = match ty {
            Integer(bits) => {
                let power = 1_u64 << self.rng.u32(..bits);
                let size = self.pick(&[0, 0, 1, 1, 2, 3, 1 << (bits - 1), 255, power, power, bits.into()]);
                format!("{}ull", self.pick(&[size, size, size.wrapping_sub(1), size.wrapping_neg()]))
            }
            Real(_) => format!("{:?}", self.pick(&[0.0, 1.0, 0.5, 2.0, 3.0, 0.1]) * self.pick(&[1.0, 1.0, -1.0])),
        };
        format!("{}({text})", ty.name())
    }

    /// In either order.
    fn operands(&mut self, ty: Number, depth: u32) -> (String, String) {
        let (major, minor) = (self.expression(ty, depth), self.minor(ty, depth + 1));
        if self.rng.u8(..3) == 0 { (minor, major) } else { (major, minor) }
    }

    fn condition(&mut self, ty: Number, depth: u32) -> String {
        if depth > 0 && self.rng.u8(..4) == 0 {
            let [first, second] = [(); 2].map(|()| self.condition(ty, depth - 1));
            return format!("({first} {} {second})", self.pick(&["&&", "||", "&", "|", "!="]));
        }
        let ((x, y), operator) = (self.operands(ty, depth), self.pick(&["<", "<=", ">", ">=", "==", "!="]));
        match ty {
            Integer(bits) if self.rng.bool() => format!("(int{bits}_t({x}) {operator} int{bits}_t({y}))"),
            Real(_) if self.rng.u8(..4) == 0 => format!("!({x} {operator} {y})"),
            _ => format!("({x} {operator} {y})"),
        }
    }

    /// An integer of any type, which may be signed.
    fn other_integer(&mut self, depth: u32) -> String {
        let ty = self.pick(&INTEGERS);
        let x = self.expression(ty, depth);
        if self.rng.bool() { format!("{}({x})", &ty.name()[1..]) } else { x }
    }

    fn integer(&mut self, bits: u32, depth: u32) -> String {
        let (ty, below) = (Integer(bits), depth - 1);
        let either = format!("{}int{bits}_t", self.pick(&["", "u"]));
        let (x, y) = self.operands(ty, below);
        match self.rng.u8(..24) {
            0..=7 => format!("{x} {} {y}", self.pick(&["+", "+", "-", "-", "&", "&", "|", "^"])),
            8 => format!("Wide<{either}>({x}) * {y}"),
            9..=10 => format!("{}{}", self.pick(&["-", "-", "~"]), self.expression(ty, below)),
            11..=14 => {
                let (any, x) = (self.rng.u32(..bits), self.expression(ty, below));
                let fixed = self.pick(&[bits - 1, bits - 1, bits / 2, 1, any, any]);
                let count = if self.rng.u8(..7) == 0 { format!("({y} & {})", bits - 1) } else { fixed.to_string() };
                if self.rng.u8(..3) == 0 { format!("{x} << {count}") } else { format!("{either}({x}) >> {count}") }
            }
            15..=16 => format!("{}<{either}>({x}, {y})", self.pick(&["quotient", "rest"])),
            17 => {
                let function = self.pick(&["min", "max", "add_sat", "sub_sat"]);
                format!("__builtin_elementwise_{function}({either}({x}), {either}({y}))")
            }
            18 => format!("{}<{either}>({x}, {y})", self.pick(&["clamped_sum", "clamped_product"])),
            19 => format!("{}{}", self.pick(&["", "-"]), self.condition(ty, below)),
            20 => match self.rng.u8(..4) {
                0 => format!("__builtin_{}g({x}, {bits})", self.pick(&["clz", "ctz"])),
                1 => format!("__builtin_popcountg({x})"),
                2 => format!("__builtin_rotateleft{bits}({x}, {y})"),
                _ => {
                    let real = self.pick(&REALS);
                    format!("whole<{either}>({})", self.expression(real, below))
                }
            },
            _ => self.other_integer(below),
        }
    }

    fn real(&mut self, bits: u32, depth: u32) -> String {
        let (ty, below) = (Real(bits), depth - 1);
        match self.rng.u8(..12) {
            0..=5 => {
                let (x, y) = self.operands(ty, below);
                format!("{x} {} {y}", self.pick(&["+", "-", "*", "+", "-", "*", "/"]))
            }
            6..=8 => {
                let function = self.pick(&["-", "-", "fabs", "fabs", "floor", "ceil", "trunc", "rint", "sqrt"]);
                format!("{function}({})", self.expression(ty, below))
            }
            9 => self.expression(Real(96 - bits), below),
            _ => self.other_integer(below),
        }
    }
}
