//! When Mesa unrolls a loop, it loses a pointer that the loop has computed and that a later join takes. The join then
//! gives the pointer of another path. Integers survive, so such a join passes addresses.

use kernel_ir::analysis::{Cfg, Definitions, LoopForest};
use kernel_ir::{BlockId, Cast, Function, Inst, Op, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::opaque::opaque;

pub fn run(function: &mut Function) {
    let (cfg, definitions) = (Cfg::new(function), Definitions::new(function));
    let loops = LoopForest::new(&cfg);
    let leaves_loop = |arg: Value, target: BlockId| {
        let innermost = definitions.block(arg).and_then(|block| loops.around(block).last());
        matches!(function[arg].ty, Type::Ptr(_)) && innermost.is_some_and(|it| !it.blocks.contains(&target))
    };
    let edges = cfg.order().iter().flat_map(|&block| function[block].terminator.edges());
    let passed = edges.flat_map(|edge| edge.args.iter().enumerate().map(|(place, &arg)| (edge.target, place, arg)));
    let at_risk: FxHashSet<_> =
        passed.filter(|&(target, _, arg)| leaves_loop(arg, target)).map(|(target, place, _)| (target, place)).collect();

    let mut pointers = FxHashMap::default();
    for &block in cfg.order() {
        for place in (0..function[block].params.len()).filter(|&place| at_risk.contains(&(block, place))) {
            let address = function.add_value(Inst::new(Op::Param, Type::I64, &[]));
            let old = std::mem::replace(&mut function[block].params[place], address);
            function.prepend(block, |b| _ = pointers.insert(old, b.cast(Cast::IntToPtr, address, b.ty(old))));
        }
        let mut terminator = function[block].terminator.clone();
        for edge in terminator.edges_mut() {
            for place in (0..edge.args.len()).filter(|&place| at_risk.contains(&(edge.target, place))) {
                // To Mesa, the bare address is still the pointer.
                let b = &mut function.at(block);
                let address = b.cast(Cast::PtrToInt, edge.args[place], Type::I64);
                edge.args[place] = opaque(b, address);
            }
        }
        function[block].terminator = terminator;
    }
    function.substitute(&pointers);
}
