//! Intel's vectoriser reads a thread's own array without a mask, also in a branch that no thread has taken. An index
//! that the branch would have loaded is then whatever a register held, and `if (rare) counts[bin[i]]++` faults.
//! Cutting such an index to the bits that a valid one can have keeps the read on the stack.

use kernel_ir::analysis::Sources;
use kernel_ir::{Binary, Function, Module, Op, Value};

/// The address `variable + index * scale + bytes`.
struct Element {
    variable: Value,
    size: u32,
    index: Option<(Value, u32)>,
    bytes: i64,
}

pub fn run(module: &mut Module) {
    for function in &mut module.functions {
        let is_loaded =
            Sources::new(function).derived_from(|inst| matches!(inst.op, Op::Load { .. }), |inst| inst.op.is_pure());
        function.rewrite(|b, value| {
            let Op::Load { .. } = b.function[value].op else { return None };
            let Element { variable, size, index, bytes } = element(b.function, b.function[value].args[0])?;
            let (index, scale) = index.filter(|(index, _)| is_loaded[index.index()])?;
            let largest = (u64::from(size) + bytes.unsigned_abs()) / u64::from(scale.max(1));
            let unused_bits = largest.leading_zeros().checked_sub(1)?.into();
            let raised = b.binary_with(Binary::Shl, index, unused_bits);
            let cut = b.binary_with(Binary::AShr, raised, unused_bits);
            let pointer = b.offset(variable, cut, scale);
            b.function[value].args[0] = b.offset_by(pointer, bytes);
            None
        });
    }
}

fn element(function: &Function, pointer: Value) -> Option<Element> {
    let inst = &function[pointer];
    match inst.op {
        Op::Alloca(layout) => Some(Element { variable: pointer, size: layout.size, index: None, bytes: 0 }),
        Op::Offset { scale } => {
            let base = element(function, inst.args[0])?;
            let Some(step) = function.as_constant(inst.args[1]) else {
                return base.index.is_none().then_some(Element { index: Some((inst.args[1], scale)), ..base });
            };
            Some(Element { bytes: base.bytes.checked_add((step as i64).checked_mul(scale.into())?)?, ..base })
        }
        _ => None,
    }
}
