//! Picks out the functions that one kernel reaches.

use kernel_ir::{Function, FunctionId, Op};
use rustc_hash::FxHashMap;

use crate::program::{callees, components_callees_first};

/// Copies of `root` and all that it calls, renumbered with callers first. Assumes that nothing recurses.
pub fn extract(functions: &[Function], root: FunctionId) -> Vec<Function> {
    let mut reached = vec![root];
    let mut indices = FxHashMap::from_iter([(root, 0)]);
    let mut edges: Vec<Vec<usize>> = Vec::new();
    while let Some(&caller) = reached.get(edges.len()) {
        let mut index_of = |callee| {
            *indices.entry(callee).or_insert_with(|| {
                reached.push(callee);
                reached.len() - 1
            })
        };
        edges.push(callees(&functions[caller.index()]).map(&mut index_of).collect());
    }
    let order: Vec<FunctionId> = components_callees_first(&edges).iter().rev().map(|it| reached[it[0]]).collect();
    let new_ids: FxHashMap<FunctionId, FunctionId> = order.iter().copied().zip((0..).map(FunctionId)).collect();
    let renumbered = |id: &FunctionId| {
        let mut function = functions[id.index()].clone();
        for value in function.body().collect::<Vec<_>>() {
            if let Op::Call(callee) = &mut function[value].op {
                *callee = new_ids[callee];
            }
        }
        function
    };
    order.iter().map(renumbered).collect()
}
