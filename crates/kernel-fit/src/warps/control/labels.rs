//! Where a branch alone decides a thread's next label, the label is computed from its condition. Later pieces then
//! test that condition again, which shows which threads run them, and is often cheaper to compute than to keep.

use kernel_ir::analysis::{Cfg, Dominators};
use kernel_ir::{BlockId, Function, Inst, Op, Terminator, Type};
use rustc_hash::FxHashMap;

pub fn select(function: &mut Function) {
    let cfg = Cfg::new(function);
    let dominators = Dominators::new(&cfg);
    let mut replacements = FxHashMap::default();
    for &join in cfg.order() {
        let (&[x, y], Some(fork)) = (cfg.predecessors(join), dominators.parent(join)) else { continue };
        let Terminator::Branch(condition, [if_true, if_false]) = &function[fork].terminator else { continue };
        let leads = |side: BlockId, to| cfg.predecessors(side) == [fork] && dominators.dominates(side, to);
        let orders = [[x, y], [y, x]].into_iter();
        let mut orders = orders.filter(|&[x, y]| leads(if_true.target, x) && leads(if_false.target, y));
        let (condition, Some(sources)) = (*condition, orders.next()) else { continue };
        for (index, param) in function[join].params.clone().into_iter().enumerate() {
            let passed = sources.map(|source| {
                let edge = function[source].terminator.edges().iter().find(|edge| edge.target == join);
                edge.expect("it is a predecessor").args[index]
            });
            if function[param].ty == Type::I32 && passed.iter().all(|&it| function.as_constant(it).is_some()) {
                let label = function.add_value(Inst::new(Op::Select, Type::I32, &[condition, passed[0], passed[1]]));
                function[join].body.insert(0, label);
                replacements.insert(param, label);
            }
        }
    }
    function.substitute(&replacements);
}
