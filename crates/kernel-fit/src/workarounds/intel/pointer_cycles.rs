//! The compiler for Intel's GPUs follows a load's address back through joins and selects, and can do so for ever if a
//! value goes round a loop through those alone. A hidden zero on the way back ends its search.
//!
//! ```text
//! for (…) { x = *p; if (c) p += n; }   →   for (…) { x = *p; if (c) p += n; p += zero; }
//! ```

use kernel_ir::analysis::{Cfg, Sources};
use kernel_ir::{Binary, Builder, Compare, Function, Op, Type, Value};

use crate::opaque::{hidden_zero, opaque};

pub fn run(function: &mut Function) {
    // That compiler first inlines calls, and folds much of the arithmetic that lies between.
    let loads = function.body().filter(|&it| matches!(function[it].op, Op::Load { .. } | Op::Call(_)));
    let addresses = loads.flat_map(|it| &function[it].args).filter(|&&it| matches!(function[it].ty, Type::Ptr(_)));
    let feeds_address = Sources::new(function).behind(addresses.copied().collect(), |inst| inst.op.is_pure());
    let cfg = Cfg::new(function);
    for &block in cfg.order() {
        let mut terminator = function[block].terminator.clone();
        for edge in terminator.edges_mut().iter_mut().filter(|it| cfg.position(it.target) <= cfg.position(block)) {
            for (index, arg) in edge.args.iter_mut().enumerate() {
                let param = function[edge.target].params[index];
                if feeds_address[param.index()] && matches!(function[*arg].op, Op::Param | Op::Select) {
                    *arg = hide(&mut function.at(block), *arg);
                }
            }
        }
        function[block].terminator = terminator;
    }
}

fn hide(b: &mut Builder, value: Value) -> Value {
    match b.ty(value) {
        Type::Ptr(_) => {
            let zero = hidden_zero(b, Type::I64);
            b.offset(value, zero, 16)
        }
        Type::Bool => {
            let zero = hidden_zero(b, Type::I32);
            let never = b.compare_with(Compare::Ne, zero, 0);
            b.binary(Binary::Xor, value, never)
        }
        ty if ty.is_int() => opaque(b, value),
        // A conversion or a comparison ends the search.
        _ => value,
    }
}
