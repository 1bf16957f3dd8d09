//! The compiler for Intel's GPUs can follow a pointer to shared memory for ever, if it goes round a loop through joins
//! alone. A step of a hidden zero on the way back ends its search.

use kernel_ir::analysis::Cfg;
use kernel_ir::{Function, Op, Space, Type};

use crate::opaque::hidden_zero;

pub fn run(function: &mut Function) {
    let cfg = Cfg::new(function);
    for &block in cfg.order() {
        let mut terminator = function[block].terminator.clone();
        let back_edges = terminator.edges_mut().iter_mut().filter(|it| cfg.position(it.target) <= cfg.position(block));
        for arg in back_edges.flat_map(|edge| &mut edge.args) {
            if function[*arg].ty == Type::Ptr(Space::Shared) && function[*arg].op == Op::Param {
                let b = &mut function.at(block);
                let zero = hidden_zero(b, Type::I64);
                *arg = b.offset(*arg, zero, 16);
            }
        }
        function[block].terminator = terminator;
    }
}
