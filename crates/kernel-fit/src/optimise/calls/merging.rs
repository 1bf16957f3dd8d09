//! For a driver that inlines every call: a function's calls of one long callee become a single call in a loop, so the
//! callee is inlined once. All its callees share that loop, since overlapping ones would nest dozens deep.
//!
//! ```text
//! a = f(x)            state = 0
//! b = f(a + 1)        loop:  state 0:              argument = x;      state = 1
//!                            state 1: a = result;  argument = a + 1;  state = 2
//!                            state 2: b = result;  leave the loop
//!                            result = f(argument)
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::iter::{once, successors};
use std::mem::take;

use kernel_ir::analysis::{Cfg, Dominators, LoopForest};
use kernel_ir::canonicalise::add_latches;
use kernel_ir::ssa::{self, Carrier};
use kernel_ir::{BlockId, Function, FunctionId, Inst, Module, Op, Type, Value, simplify};
use rustc_hash::FxHashMap;

use super::{callees_first, frame, inlined_size, open_calls};

/// The instructions that merging must save to be worth its loop.
const LEAST_SAVING: usize = 1000;
/// A function with a callee of so many instructions keeps in memory what its new loop carries.
const LEAST_WORTH_A_FRAME: usize = 5000;

pub fn run(module: &mut Module) {
    let mut sizes = vec![0usize; module.functions.len()];
    for id in callees_first(module) {
        let mut counts = BTreeMap::<FunctionId, usize>::new();
        open_calls(module, &module[id]).for_each(|callee| *counts.entry(callee).or_default() += 1);
        let uses_frame = counts.keys().any(|callee| sizes[callee.index()] >= LEAST_WORTH_A_FRAME);
        counts.retain(|callee, count| sizes[callee.index()].saturating_mul(*count - 1) >= LEAST_SAVING);
        if !counts.is_empty() && !is_convergent(&module[id]) {
            merge(&mut module[id], &counts.into_keys().collect(), uses_frame);
        }
        sizes[id.index()] = inlined_size(module, &module[id], &sizes);
    }
}

/// Threads that make different calls would reach such an operation in different iterations.
fn is_convergent(function: &Function) -> bool {
    function.body().any(|value| matches!(function[value].op, Op::Barrier | Op::SubGroup { .. } | Op::Cut))
}

/// A call that has been taken out from between two blocks. The second takes its result, if there is one.
struct Site {
    block: BlockId,
    call: Value,
    after: BlockId,
}

fn merge(function: &mut Function, callees: &BTreeSet<FunctionId>, uses_frame: bool) {
    add_latches(function);
    let sites = take_calls(function, callees);
    let Some((top, latches)) = enclose(function, &sites) else { return };

    let first_state = function.constant(Type::I32, 0);
    let (header, state) = function.at(top).block_like(&[first_state]);
    let (latch, next_state) = function.at(top).block_like(&state);
    function.at(latch).jump(header, &next_state);

    let (mut callers, mut detours) = (FxHashMap::default(), Vec::new());
    for site in &sites {
        let call = function[site.call].clone();
        let &mut (caller, result) = callers.entry(call.op).or_insert_with(|| add_caller(function, &call, latch));
        function.at(site.block).jump(site.after, result.as_slice());
        detours.push((site.block, caller, call.args.to_vec()));
    }
    detours.extend(latches.into_iter().map(|block| (block, latch, Vec::new())));

    let mut resume_points = Vec::new();
    for (state, (block, target, args)) in (1..).zip(detours) {
        let args = Vec::from_iter(once(function.constant(Type::I32, state)).chain(args));
        resume_points.push(divert(function, block, target, &args));
    }
    resume_points.insert(0, divert(function, top, header, &[first_state]));
    function.at(header).switch(state[0], &resume_points);

    if uses_frame {
        ssa::carry(function, &|_, _, _| Carrier::Own(None));
        frame::demote(function);
    } else {
        ssa::carry(function, &|_, _, _| Carrier::Own(Some(top)));
    }
    ssa::promote(function);
    simplify::run(function);
}

/// Gives a block that takes the next state and the arguments of a call like this one, and the result of its call.
fn add_caller(function: &mut Function, call: &Inst, latch: BlockId) -> (BlockId, Option<Value>) {
    let like = [&function[latch].params[..], &call.args].concat();
    let (caller, passed) = function.at(latch).block_like(&like);
    let b = &mut function.at(caller);
    let result = b.push(Inst { args: passed[1..].into(), ..*call });
    b.jump(latch, &passed[..1]);
    (caller, (call.ty != Type::Void).then_some(result))
}

fn take_calls(function: &mut Function, callees: &BTreeSet<FunctionId>) -> Vec<Site> {
    let mut sites = Vec::new();
    function.rewrite(|b, call| {
        matches!(b.function[call].op, Op::Call(callee) if callees.contains(&callee)).then(|| {
            let (block, result) = (b.block, b.resume_after(call));
            sites.push(Site { block, call, after: b.block });
            result
        })
    });
    sites
}

/// Gives the block after which the new loop starts, and the latches of the loops within it that hold a site. Those must
/// go round by the new header too, or they would have two entries.
fn enclose(function: &Function, sites: &[Site]) -> Option<(BlockId, BTreeSet<BlockId>)> {
    let cfg = Cfg::new(function);
    let (dominators, loops) = (Dominators::new(&cfg), LoopForest::new(&cfg));
    let mut above = successors(Some(sites.first()?.block), |&block| dominators.parent(block));
    let top = above.find(|&block| sites.iter().all(|site| dominators.dominates(block, site.block)))?;
    let headers = sites.iter().flat_map(|site| loops.around(site.block)).map(|it| it.header);
    let within = headers.filter(|&header| !dominators.dominates(header, top));
    Some((top, within.flat_map(|header| cfg.latches(header)).collect()))
}

/// Ends the block with this jump, and gives a new one that does what the block would have done next.
fn divert(function: &mut Function, block: BlockId, target: BlockId, args: &[Value]) -> BlockId {
    let rest = function.add_block();
    function[rest].terminator = take(&mut function[block].terminator);
    function.at(block).jump(target, args);
    rest
}
