//! Gives the cache modifiers of hipCUB and rocPRIM their meaning. Without AMD's assembly, their headers make each such
//! access a `memcpy`, which may leave the loop that polls with it:
//!
//! ```text
//! memcpy(&result, p, sizeof(T))   →   result = *(volatile T *)p
//! ```

use crate::llvm::{Builder, Module, Place, Value};

/// The numbers of `ca`, `cg`, `cv` and `volatile`. The other modifiers are only hints.
const COHERENT_LOADS: &str = "1246";
/// Those of `wb`, `cg`, `wt` and `volatile`.
const COHERENT_STORES: &str = "1245";

/// The templates that make the accesses, as mangled names have them, with the modifier's type and its values.
const TEMPLATES: [(&str, &str, &str); 6] = [
    ("13AsmThreadLoadIL", "17CacheLoadModifierE", COHERENT_LOADS),
    ("13AsmThreadLoadIL", "19cache_load_modifierE", COHERENT_LOADS),
    ("15asm_thread_loadIL", "19cache_load_modifierE", COHERENT_LOADS),
    ("14AsmThreadStoreIL", "18CacheStoreModifierE", COHERENT_STORES),
    ("14AsmThreadStoreIL", "20cache_store_modifierE", COHERENT_STORES),
    ("16asm_thread_storeIL", "20cache_store_modifierE", COHERENT_STORES),
];

/// Before anything is inlined.
pub fn make_volatile(module: &Module) {
    let copies = module.functions().filter(|function| function.name().starts_with("llvm.memcpy."));
    for copy in Vec::from_iter(copies.flat_map(Value::calls)) {
        // Only the library's own copy goes through the `void *`, of which clang knows no alignment.
        let [to, from] = [0, 1].map(|index| copy.align_attribute(Place::Param(index)).unwrap_or(1));
        let Some(is_load) = is_coherent_load(&copy.function().name()) else { continue };
        let (align, unknown) = if is_load { (to, from) } else { (from, to) };
        let Some(bytes) = copy.operand(2).as_u64().filter(|&it| it > 0 && unknown == 1) else { continue };
        let lane = align.min(8);
        let ty = copy.operand(2).ty().with_int_lanes(8 * lane).repeated(bytes as u32 / lane);
        let b = Builder::before(module, copy);
        let load = b.load(ty, copy.operand(1));
        b.store(copy.operand(0), load);
        load.set_access(align, is_load);
        load.next().expect("the store follows").set_access(align, !is_load);
        copy.erase();
    }
}

/// `None` unless the function is a load or a store that other blocks must see at once.
fn is_coherent_load(name: &str) -> Option<bool> {
    TEMPLATES.into_iter().find_map(|(template, modifier, coherent)| {
        let number = name.split_once(template)?.1.split_once(modifier)?.1.split_once('E')?.0;
        (number.len() == 1 && coherent.contains(number)).then_some(coherent == COHERENT_LOADS)
    })
}
