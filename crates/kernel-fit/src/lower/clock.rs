//! Gives each thread a 64-bit clock that never goes back, so that a loop that waits for it ends.

use kernel_ir::{Binary, BlockId, Builder, Function, FunctionId, Inst, Layout, Module, Op, Space, Type, Value};
use opencl_devices::{Clock, Target};

/// About the cycles that a loop around a reading takes on a GPU.
const TICKS_PER_READING: u64 = 32;

const COUNTER: Type = Type::Ptr(Space::Private);

pub fn run(module: &mut Module, target: &Target) {
    if target.ptx.is_some() {
        let clocks = module.functions.iter_mut().flat_map(|it| &mut it.values).filter(|inst| inst.op == Op::Clock);
        clocks.for_each(|inst| inst.op = Op::Ptx { text: "mov.u64 %0, %%clock64;", pure: false });
    } else if target.clock != Clock::Full && module.instructions().any(|inst| inst.op == Op::Clock) {
        for (index, function) in module.functions.iter_mut().enumerate() {
            keep_time(function, index == FunctionId::KERNEL.index(), target.clock);
        }
    }
}

/// The kernel owns a counter, and every call passes it on.
fn keep_time(function: &mut Function, is_kernel: bool, clock: Clock) {
    let counter = if is_kernel {
        let counter = function.add_to_entry(Op::Alloca(Layout::new(8, 8)), COUNTER);
        let zero = function.constant(Type::I64, 0);
        let clear = function.add_value(Inst::new(Op::Store { align: 8 }, Type::Void, &[counter, zero]));
        function[BlockId::ENTRY].body.insert(1, clear);
        counter
    } else {
        function.add_param(BlockId::ENTRY, COUNTER)
    };
    function.rewrite(|b, value| match b.function[value].op {
        Op::Clock => {
            let before = b.load(Type::I64, counter);
            let ticks = ticks_since(b, before, clock);
            let now = b.binary(Binary::Add, before, ticks);
            b.store(counter, now);
            Some(now)
        }
        Op::Call(_) => {
            b.function[value].args.push(counter);
            None
        }
        _ => None,
    });
}

fn ticks_since(b: &mut Builder, before: Value, clock: Clock) -> Value {
    if clock == Clock::Missing {
        return b.constant(Type::I64, TICKS_PER_READING);
    }
    let reading = b.emit(Op::Clock, Type::I64, &[]);
    let difference = b.binary(Binary::Sub, reading, before);
    b.binary_with(Binary::And, difference, u32::MAX.into())
}
