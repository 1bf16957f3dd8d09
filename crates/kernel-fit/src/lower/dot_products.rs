//! Dot products of bytes are one instruction on most GPUs. PTX has it with a third operand, which is added.
//!
//! ```text
//! d = sdot x, y            s = ptx.pure "dp4a.s32.s32 %0, %1, %2, %3;" x, y, z
//! s = add d, z
//! ```

use kernel_ir::{Binary, Builder, Function, Module, Op, Type, Value};
use opencl_devices::Target;

const FIRST_CAPABILITY: u32 = 61;

pub fn run(module: &mut Module, target: &Target) {
    for function in &mut module.functions {
        if target.dot_products || !function.body().any(|value| Dot::of(function, value).is_some()) {
            continue;
        }
        if target.ptx >= Some(FIRST_CAPABILITY) {
            function.rewrite(fuse_with_addition);
            function.rewrite(|b, value| {
                let (dot, zero) = (Dot::of(b.function, value)?, b.constant(Type::I32, 0));
                Some(dot.by_ptx(b, zero))
            });
        } else {
            function.rewrite(|b, value| Some(Dot::of(b.function, value)?.by_bytes(b)));
        }
    }
}

/// It costs no more than the addition, so the product may have other uses.
fn fuse_with_addition(b: &mut Builder, value: Value) -> Option<Value> {
    let (Op::Binary(Binary::Add), &[x, y]) = (b.function[value].op, &b.function[value].args[..]) else { return None };
    let (dot, addend) = [(x, y), (y, x)].into_iter().find_map(|(x, y)| Some((Dot::of(b.function, x)?, y)))?;
    Some(dot.by_ptx(b, addend))
}

struct Dot {
    words: [Value; 2],
    are_signed: [bool; 2],
}

impl Dot {
    fn of(function: &Function, value: Value) -> Option<Self> {
        let (Op::Binary(op), &[x, y]) = (function[value].op, &function[value].args[..]) else { return None };
        Some(Self { words: [x, y], are_signed: op.signs_of_dot()? })
    }

    fn by_ptx(&self, b: &mut Builder, addend: Value) -> Value {
        let text = match self.are_signed {
            [true, true] => "dp4a.s32.s32 %0, %1, %2, %3;",
            [true, false] => "dp4a.s32.u32 %0, %1, %2, %3;",
            [false, _] => "dp4a.u32.u32 %0, %1, %2, %3;",
        };
        b.emit(Op::Ptx { text, pure: true }, Type::I32, &[self.words[0], self.words[1], addend])
    }

    fn by_bytes(&self, b: &mut Builder) -> Value {
        let mut sum = b.constant(Type::I32, 0);
        for bits_above in [24, 16, 8, 0] {
            let [x, y] = [0, 1].map(|side| {
                let topmost = b.binary_with(Binary::Shl, self.words[side], bits_above);
                b.binary_with(if self.are_signed[side] { Binary::AShr } else { Binary::LShr }, topmost, 24)
            });
            let product = b.binary(Binary::Mul, x, y);
            sum = b.binary(Binary::Add, sum, product);
        }
        sum
    }
}
