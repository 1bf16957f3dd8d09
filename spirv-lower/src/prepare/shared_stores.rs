//! Keeps LLVM from reordering or dropping accesses to shared memory, by which lanes in step may pass values:
//!
//! ```text
//! s[t] += s[t + 2]; s[t] += s[t + 1];   // To one thread, the first store is dead.
//! ```
//!
//! While LLVM runs, each store is followed by a call that may read and write its variable. The runtime decides which
//! accesses keep their order, and the driver optimises the others.

use rustc_hash::FxHashSet;

use crate::llvm::{Attribute, Builder, Module, Opcode, Place, Ty, Value};

/// Ends in the type of the pointer that it takes.
const PIN: &str = "__hipspv_pin ";

pub fn pin(module: &Module) {
    let mut pointers: Vec<Value> = module.variables().filter(|variable| variable.is_shared()).collect();
    let mut seen = FxHashSet::default();
    while let Some(pointer) = pointers.pop() {
        for user in pointer.users() {
            use Opcode::*;
            match user.opcode() {
                Some(LLVMGetElementPtr | LLVMAddrSpaceCast | LLVMPHI | LLVMSelect) if seen.insert(user) => {
                    pointers.push(user)
                }
                _ if writes_through(user, pointer) && !user.next().is_some_and(is_pin) => {
                    Builder::after(module, user).call(declare_pin(module, pointer.ty()), &[pointer]);
                }
                _ => {}
            }
        }
    }
}

pub fn unpin(module: &Module) {
    let pins = module.functions().filter(|function| function.name().starts_with(PIN));
    pins.flat_map(Value::calls).collect::<Vec<_>>().into_iter().for_each(Value::erase);
}

fn writes_through(inst: Value, pointer: Value) -> bool {
    inst.is(Opcode::LLVMStore) && inst.operand(1) == pointer
        || inst.called_function().is_some_and(|it| it.name().starts_with("llvm.mem")) && inst.operand(0) == pointer
}

fn is_pin(inst: Value) -> bool {
    inst.called_function().is_some_and(|function| function.name().starts_with(PIN))
}

fn declare_pin<'m>(module: &'m Module, pointer: Ty) -> Value<'m> {
    let name = format!("{PIN}{}", pointer.to_text());
    module.function(&name).unwrap_or_else(|| {
        let function = module.declare_sink(&name, pointer);
        function.add_attribute(Place::Function, Attribute::ArgumentMemoryOnly);
        for promise in ["nounwind", "willreturn", "nosync", "nofree", "nocallback"] {
            function.add_attribute(Place::Function, Attribute::Flag(promise));
        }
        function
    })
}
