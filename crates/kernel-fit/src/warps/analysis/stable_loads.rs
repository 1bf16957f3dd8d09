//! Which loads give all the threads that pass them with one address the same value.
//!
//! Shared memory does, since a write that is not ordered before all of them or after all of them is a race. Programs
//! do race on global memory on purpose, as with a flag by which one block tells the others to stop, so there a load
//! is trusted only if the kernel writes nothing through the same parameter.

use kernel_ir::analysis::Sources;
use kernel_ir::{Atomic, Flags, Function, Inst, Op, Space, Value};

/// A set of kernel parameters that pointers derive from. Far parameters share bits, which errs on the safe side.
type Origins = u64;

/// Stands for every pointer that derives from no parameter.
const OTHER: Origins = 1 << 63;

pub struct StableLoads {
    origins: Vec<Origins>,
    written: Origins,
}

impl StableLoads {
    pub fn new(function: &Function) -> Self {
        let origins = find_origins(function);
        let mut written = 0;
        for inst in function.body().map(|value| &function[value]) {
            let pointers = match inst.op {
                Op::Atomic(Atomic::Load, _) => continue,
                Op::Store { .. } | Op::Atomic(..) => &inst.args[..1],
                Op::Call(_) => &inst.args[..],
                _ => continue,
            };
            written = pointers.iter().fold(written, |all, value| all | origins[value.index()]);
        }
        Self { origins, written }
    }

    pub fn contains(&self, function: &Function, load: Value) -> bool {
        let pointer = function[load].args[0];
        let origins = self.origins[pointer.index()];
        !function[load].flags.contains(Flags::VOLATILE)
            && match function[pointer].ty.space() {
                Some(Space::Shared) => true,
                Some(Space::Private) => origins & (self.written | OTHER) == 0,
                _ => origins & self.written == 0,
            }
    }
}

fn find_origins(function: &Function) -> Vec<Origins> {
    let is_pointer = |value: &Value| function[*value].ty.space().is_some();
    let mut origins = vec![0; function.values.len()];
    for (index, param) in function.params().iter().enumerate().filter(|(_, param)| is_pointer(param)) {
        origins[param.index()] = 1 << (index % 63);
    }
    let is_derived = |inst: &Inst| matches!(inst.op, Op::Offset { .. } | Op::Select);
    for value in function.body().filter(is_pointer) {
        if !is_derived(&function[value]) && !matches!(function[value].op, Op::SharedVariable(_)) {
            origins[value.index()] = OTHER;
        }
    }
    Sources::new(function).spread(&mut origins, is_derived);
    origins
}
