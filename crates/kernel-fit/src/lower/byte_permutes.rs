//! `__byte_perm` is one instruction on NVIDIA's GPUs, and OpenCL has nothing like it.

use kernel_ir::{Binary, Builder, Module, Op, Type, Value};
use opencl_devices::Target;

pub fn run(module: &mut Module, target: &Target) {
    for function in &mut module.functions {
        function.rewrite(|b, value| {
            let (Op::PermuteBytes, &[low, high, selector]) = (b.function[value].op, &b.function[value].args[..]) else {
                return None;
            };
            // The instruction gives a digit's highest bit a meaning that HIP does not.
            let selector = b.binary_with(Binary::And, selector, 0x7777);
            let instruction = Op::Ptx { text: "prmt.b32 %0, %1, %2, %3;", pure: true };
            Some(match target.ptx {
                Some(_) => b.emit(instruction, Type::I32, &[low, high, selector]),
                None => by_shifts(b, low, high, selector),
            })
        });
    }
}

fn by_shifts(b: &mut Builder, low: Value, high: Value, selector: Value) -> Value {
    let [low, high, selector] = [low, high, selector].map(|it| b.resize(it, Type::I64));
    let high = b.binary_with(Binary::Shl, high, 32);
    let (bytes, mut result) = (b.binary(Binary::Or, low, high), b.constant(Type::I64, 0));
    for place in 0..4 {
        let digit = b.binary_with(Binary::LShr, selector, 4 * place);
        let digit = b.binary_with(Binary::And, digit, 7);
        let start = b.binary_with(Binary::Shl, digit, 3);
        let byte = b.binary(Binary::LShr, bytes, start);
        let byte = b.binary_with(Binary::And, byte, 0xff);
        let byte = b.binary_with(Binary::Shl, byte, 8 * place);
        result = b.binary(Binary::Or, result, byte);
    }
    b.resize(result, Type::I32)
}
