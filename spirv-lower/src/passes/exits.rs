//! A failed assert ends its thread, and OpenCL has no way to do that but to return from the kernel. So a function that
//! ends the thread sets a flag and returns, and its callers look at the flag. Assumes that nothing recurses.

use kernel_ir::{Builder, Compare, Op, Symbol, Terminator, Type};

use crate::program::Program;
use crate::scalar;

pub fn run(program: &mut Program) {
    let mut is_kernel = vec![false; program.functions.len()];
    program.kernels.iter().for_each(|kernel| is_kernel[kernel.function.index()] = true);
    let mut may_exit = vec![false; program.functions.len()];
    for index in program.components().into_iter().flatten() {
        let mut exits = false;
        program.functions[index].rewrite(|b, value| {
            let exited = match b.function[value].op {
                Op::Call(callee) if may_exit[callee.index()] => {
                    b.function[b.block].body.push(value);
                    let flag = scalar::address_of(b, Symbol::Exited);
                    let state = b.load(Type::I32, flag);
                    b.compare_with(Compare::Ne, state, 0)
                }
                Op::Exit => {
                    if !is_kernel[index] {
                        let (flag, one) = (scalar::address_of(b, Symbol::Exited), b.constant(Type::I32, 1));
                        b.store(flag, one);
                    }
                    b.constant(Type::Bool, 1)
                }
                _ => return None,
            };
            return_if(b, exited);
            exits = true;
            Some(value)
        });
        may_exit[index] = exits;
        if exits {
            kernel_ir::simplify::run(&mut program.functions[index]);
        }
    }
}

fn return_if(b: &mut Builder, condition: kernel_ir::Value) {
    let (leave, stay) = (b.function.add_block(), b.function.add_block());
    b.branch(condition, leave, stay);
    let result = (b.function.result != Type::Void).then(|| b.constant(b.function.result, 0));
    b.function[leave].terminator = Terminator::Return(result);
    b.block = stay;
}
