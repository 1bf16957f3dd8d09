//! Undoes clang's bookkeeping around variables.

use crate::llvm::{Module, Opcode};

/// What clang appends to the name of the storage of a `__managed__` variable.
pub const MANAGED_SUFFIX: &str = ".managed";

/// For one translation unit, before linking.
pub fn tidy(module: &Module) {
    // The lists come first, since they use the others.
    for name in ["llvm.compiler.used", "llvm.used", "llvm.cmdline", "llvm.embedded.module"] {
        if let Some(variable) = module.variable(name) {
            variable.erase();
        }
    }
    // Those lists were all that kept a templated or inline variable which only the host uses.
    module.variables().filter(|it| it.is_externally_initialised()).for_each(|it| it.keep_if_on_demand());
    // Under -fgpu-rdc, a static variable that the host names after a kernel did comes out twice: as an undefined
    // `sv`, and as `sv.static.HASH`.
    for variable in module.variables() {
        if let Some((plain, _)) = variable.name().split_once(".static.")
            && let Some(twin) = module.variable(plain).filter(|twin| twin.is_declaration())
        {
            twin.replace_uses_with(variable);
        }
    }
}

/// Device code reaches a `__managed__` variable `m` by loading its address from `@m`. We know that address: it is
/// that of `@m.managed`.
pub fn resolve_managed(module: &Module) {
    for storage in module.variables() {
        let name = storage.name();
        let Some(pointer) = name.strip_suffix(MANAGED_SUFFIX).and_then(|name| module.variable(name)) else { continue };
        for load in pointer.users().into_iter().filter(|user| user.is(Opcode::LLVMLoad)) {
            load.replace_uses_with(module.cast_pointer_before(load, storage, load.ty()));
            load.erase();
        }
        if !pointer.is_declaration() {
            pointer.make_internal();
        }
    }
}
