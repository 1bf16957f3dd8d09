//! Only NVIDIA's GPUs can pause a thread. There it keeps those that poll from crowding out the one that they wait for.

use kernel_ir::{Module, Op};
use opencl_devices::Target;

const OLDEST: u32 = 70;

pub fn run(module: &mut Module, target: &Target) {
    for function in &mut module.functions {
        if target.ptx.is_some_and(|capability| capability >= OLDEST) {
            let sleeps = function.values.iter_mut().filter(|inst| inst.op == Op::Sleep);
            sleeps.for_each(|inst| inst.op = Op::Ptx { text: "nanosleep.u32 %0;", pure: false });
        } else {
            function.rewrite(|b, value| (b.function[value].op == Op::Sleep).then(|| b.function[value].args[0]));
        }
    }
}
