//! Keeps LLVM from reordering or dropping accesses to shared memory, by which lanes in step may pass values:
//!
//! ```text
//! s[t] += s[t + 2]; s[t] += s[t + 1];   // To one thread, the first store is dead.
//! ```
//!
//! While LLVM runs, each store is followed by a call that may read and write its variable, and each load by one
//! with a side effect. Both are convergent, so that no access moves into the arms of a branch, which lanes take one after
//! the other. The runtime decides which accesses keep their order, and the driver optimises the others.

use rustc_hash::FxHashSet;

use crate::llvm::{Attribute, Builder, Module, Opcode, Place, Ty, Value};

/// Ends in the type of the pointer that it takes.
const PIN: &str = "__hipspv_pin ";
const SIDE_EFFECT: &str = "llvm.sideeffect";

pub fn pin(module: &Module) {
    let mut pointers: Vec<Value> = module.variables().filter(|variable| variable.is_shared()).collect();
    pointers.extend(module.function("__hipspv_shared_pointer").into_iter().flat_map(Value::calls));
    let mut seen = FxHashSet::default();
    while let Some(pointer) = pointers.pop() {
        for user in pointer.users() {
            use Opcode::*;
            match user.opcode() {
                Some(LLVMGetElementPtr | LLVMAddrSpaceCast | LLVMPHI | LLVMSelect) if seen.insert(user) => {
                    pointers.push(user)
                }
                // Unlike a call, it counts for nothing when LLVM decides what to unroll.
                Some(LLVMLoad) if !user.next().is_some_and(is_pin) => {
                    let marker = Builder::after(module, user).call_intrinsic(SIDE_EFFECT, &[], &[]);
                    marker.add_attribute(Place::Function, Attribute::Flag("convergent"));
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
    let pins = module.functions().filter(|&function| is_pin_function(function));
    pins.flat_map(Value::calls).collect::<Vec<_>>().into_iter().for_each(Value::erase);
}

fn writes_through(inst: Value, pointer: Value) -> bool {
    inst.is(Opcode::LLVMStore) && inst.operand(1) == pointer
        || inst.called_function().is_some_and(|it| it.name().starts_with("llvm.mem")) && inst.operand(0) == pointer
}

fn is_pin(inst: Value) -> bool {
    inst.called_function().is_some_and(is_pin_function)
}

fn is_pin_function(function: Value) -> bool {
    [PIN, SIDE_EFFECT].iter().any(|name| function.name().starts_with(name))
}

fn declare_pin<'m>(module: &'m Module, pointer: Ty) -> Value<'m> {
    let name = format!("{PIN}{}", pointer.to_text());
    module.function(&name).unwrap_or_else(|| {
        let function = module.declare_sink(&name, pointer);
        function.add_attribute(Place::Function, Attribute::ArgumentMemoryOnly);
        for promise in ["convergent", "nounwind", "willreturn", "nosync", "nofree", "nocallback"] {
            function.add_attribute(Place::Function, Attribute::Flag(promise));
        }
        function
    })
}
