//! Decides what is inlined: everything, short of recursion and of code that would explode. A pointer's address space
//! is known best, and drivers optimise best, within one function.

use rustc_hash::{FxHashMap, FxHashSet};

use super::assembly::CARRY_ATTRIBUTE;
use crate::llvm::{Attribute, Module, Place, Value};
use crate::program::components_callees_first;

/// Inlining stops where a function would grow past this many instructions.
const CALLER_LIMIT: usize = 20_000;
/// Functions up to this size are always inlined, even against a `noinline`.
const SMALL: usize = 100;

pub fn choose(module: &Module) {
    let functions: Vec<Value> = module.definitions().collect();
    let indices: FxHashMap<Value, usize> = functions.iter().enumerate().map(|(index, &it)| (it, index)).collect();
    let callees_of = |function: &Value| {
        function.body().filter_map(|it| indices.get(&it.called_function()?).copied()).collect::<Vec<usize>>()
    };
    let callees: Vec<Vec<usize>> = functions.iter().map(callees_of).collect();
    let mut call_counts = vec![0; functions.len()];
    callees.iter().flatten().for_each(|&callee| call_counts[callee] += 1);

    let mut sizes = vec![0; functions.len()];
    let mut kept: FxHashSet<usize> = FxHashSet::default();
    for component in components_callees_first(&callees) {
        if component.len() > 1 || callees[component[0]].contains(&component[0]) {
            kept.extend(&component);
        }
        for caller in component {
            let mut growth: FxHashMap<usize, usize> = FxHashMap::default();
            for &callee in callees[caller].iter().filter(|callee| !kept.contains(callee)) {
                *growth.entry(callee).or_default() += sizes[callee];
            }
            sizes[caller] = functions[caller].body().count() + growth.values().sum::<usize>();

            // A function with one call costs the same wherever it stands.
            let mut candidates: Vec<(usize, usize)> = growth.into_iter().map(|(callee, size)| (size, callee)).collect();
            candidates.retain(|&(_, callee)| sizes[callee] > SMALL && call_counts[callee] > 1);
            candidates.retain(|&(_, callee)| functions[callee].text_attribute(CARRY_ATTRIBUTE).is_none());
            candidates.sort_unstable();
            while sizes[caller] > CALLER_LIMIT
                && let Some((size, callee)) = candidates.pop()
            {
                sizes[caller] -= size;
                kept.insert(callee);
            }
            if sizes[caller] > SMALL && functions[caller].has_attribute(Place::Function, "noinline") {
                kept.insert(caller);
            }
        }
    }

    for (index, &function) in functions.iter().enumerate().filter(|(_, function)| !function.is_kernel()) {
        for holder in function.calls().into_iter().chain([function]) {
            ["alwaysinline", "noinline", "optnone"].iter().for_each(|it| holder.remove_attribute(Place::Function, it));
        }
        let choice = if kept.contains(&index) { "noinline" } else { "alwaysinline" };
        function.add_attribute(Place::Function, Attribute::Flag(choice));
    }
}
