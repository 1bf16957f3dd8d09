//! Lets the optimiser see where kernel arguments go.

use crate::llvm::{Attribute, Module, Opcode, Place, Shape, Value};

/// clang stores each pointer argument as a global pointer and loads it back as a generic one. SROA would turn that
/// into a round trip through an integer, which hides the pointer's origin and its `__restrict__`.
pub fn repair_pointers(module: &Module) {
    for param in module.definitions().filter(|function| function.is_kernel()).flat_map(Value::params) {
        let &[store] = &param.users()[..] else { continue };
        if matches!(param.ty().shape(), Shape::Pointer(_))
            && store.is(Opcode::LLVMStore)
            && let Some(load) = store.operand(1).users().into_iter().find(|user| user.is(Opcode::LLVMLoad))
            && matches!(load.ty().shape(), Shape::Pointer(_))
        {
            store.set_operand(0, module.cast_pointer_before(store, param, load.ty()));
        }
    }
}

/// clang copies each struct argument to a local. SROA removes the copy unless an array in it is indexed at run time;
/// then every thread would copy the whole struct, and the pointers in it would seem to come from memory.
pub fn read_structs_in_place(module: &Module) {
    for kernel in module.definitions().filter(|function| function.is_kernel()) {
        for (index, param) in kernel.params().enumerate() {
            let Some(ty) = kernel.type_attribute(Place::Param(index), "byref") else { continue };
            kernel.add_attribute(Place::Param(index), Attribute::Flag("noalias"));
            let &[copy] = &param.users()[..] else { continue };
            if !is_call_of(copy, "llvm.memcpy.") || copy.operand(2).as_u64() != Some(module.data_layout().size(ty)) {
                continue;
            }
            let local = copy.operand(0).stripped();
            if local.is(Opcode::LLVMAlloca) && is_only_read(local, copy) {
                local.users().into_iter().filter(|&user| is_call_of(user, "llvm.lifetime.")).for_each(Value::erase);
                copy.erase();
                local.replace_uses_with(module.cast_pointer_before(local, param, local.ty()));
                local.erase();
            }
        }
    }
}

fn is_call_of(value: Value, prefix: &str) -> bool {
    value.called_function().is_some_and(|function| function.name().starts_with(prefix))
}

fn is_only_read(pointer: Value, initialisation: Value) -> bool {
    pointer.users().into_iter().all(|user| match user.opcode() {
        Some(Opcode::LLVMLoad) => true,
        Some(Opcode::LLVMGetElementPtr | Opcode::LLVMAddrSpaceCast) => is_only_read(user, initialisation),
        _ => {
            user == initialisation
                || is_call_of(user, "llvm.lifetime.")
                || is_call_of(user, "llvm.memcpy.") && user.operand(0) != pointer
        }
    })
}
