//! A module is a whole program: only the host sees into it, and only its kernels and some variables.

use super::library::HOOKS;
use crate::llvm::{Attribute, Module, Place, Value};

pub fn hide_all_but_entry_points(module: &Module) {
    for function in module.definitions() {
        if function.is_kernel() || HOOKS.contains(&function.name().as_str()) {
            function.make_external();
        } else {
            function.make_internal();
        }
        // The library is linked by now, so the optimiser must not invent calls into it, nor tables for switches.
        function.add_attribute(Place::Function, Attribute::Text("no-builtins", ""));
        function.add_attribute(Place::Function, Attribute::Text("no-jump-tables", "true"));
        // Kilobytes that describe AMD's hardware.
        function.remove_text_attribute("target-features");
    }
    for variable in module.variables().filter(|variable| !variable.is_declaration() && !variable.is_local()) {
        if host_can_name(variable) { variable.make_external() } else { variable.make_internal() }
    }
}

fn host_can_name(variable: Value) -> bool {
    // Virtual tables, and clang's mark of the translation unit.
    let is_generated = ["_ZT", "__hip_cuid_"].iter().any(|prefix| variable.name().starts_with(prefix));
    !is_generated && !variable.is_shared()
}
