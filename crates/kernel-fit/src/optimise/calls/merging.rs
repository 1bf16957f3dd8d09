//! For a driver that inlines every call: a function's calls of one long callee become a single call in a loop, so the
//! callee is inlined once.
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

use super::{callees_first, frame, inlined_size, open_calls};

/// The instructions that merging must save to be worth its loop.
const LEAST_SAVING: usize = 1000;
/// A function with a callee of so many instructions keeps in memory what its new loops carry.
const LEAST_WORTH_A_FRAME: usize = 5000;

pub fn run(module: &mut Module) {
    let mut sizes = vec![0usize; module.functions.len()];
    for id in callees_first(module) {
        let mut counts = BTreeMap::<FunctionId, usize>::new();
        open_calls(module, &module[id]).for_each(|callee| *counts.entry(callee).or_default() += 1);
        let uses_frame = counts.keys().any(|callee| sizes[callee.index()] >= LEAST_WORTH_A_FRAME);
        counts.retain(|callee, count| sizes[callee.index()].saturating_mul(*count - 1) >= LEAST_SAVING);
        if !is_convergent(&module[id]) {
            counts.into_keys().for_each(|callee| merge(&mut module[id], callee, uses_frame));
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

fn merge(function: &mut Function, callee: FunctionId, uses_frame: bool) {
    add_latches(function);
    let sites = take_calls(function, callee);
    let Some(model) = sites.first().map(|site| function[site.call].clone()) else { return };
    let (top, latches) = enclose(function, &sites);

    let first_state = function.constant(Type::I32, 0);
    let b = &mut function.at(top);
    let (header, state) = b.block_like(&[first_state]);
    let (latch, next_state) = b.block_like(&state);
    let (caller, passed) = b.block_like(&[&state[..], &model.args].concat());
    b.block = latch;
    b.jump(header, &next_state);
    b.block = caller;
    let result = b.push(Inst { args: passed[1..].into(), ..model });
    b.jump(latch, &passed[..1]);
    let result = Vec::from_iter((model.ty != Type::Void).then_some(result));
    sites.iter().for_each(|site| function.at(site.block).jump(site.after, &result));

    let mut resume_points = Vec::new();
    let calls = sites.iter().map(|site| (site.block, caller, function[site.call].args.to_vec()));
    let detours = Vec::from_iter(calls.chain(latches.into_iter().map(|block| (block, latch, Vec::new()))));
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

fn take_calls(function: &mut Function, callee: FunctionId) -> Vec<Site> {
    let mut sites = Vec::new();
    function.rewrite(|b, call| {
        (b.function[call].op == Op::Call(callee)).then(|| {
            let result = Vec::from_iter((b.ty(call) != Type::Void).then_some(call));
            let (after, params) = b.block_like(&result);
            sites.push(Site { block: b.block, call, after });
            b.jump(after, &[]);
            b.block = after;
            params.first().copied().unwrap_or(call)
        })
    });
    sites
}

/// Gives the block after which the new loop starts, and the latches of the loops within it that hold a site. Those must
/// go round by the new header too, or they would have two entries.
fn enclose(function: &Function, sites: &[Site]) -> (BlockId, BTreeSet<BlockId>) {
    let cfg = Cfg::new(function);
    let (dominators, loops) = (Dominators::new(&cfg), LoopForest::new(&cfg));
    let mut above = successors(Some(sites[0].block), |&block| dominators.parent(block));
    let top = above.find(|&block| sites.iter().all(|site| dominators.dominates(block, site.block)));
    let top = top.expect("the entry dominates all");
    let headers = sites.iter().flat_map(|site| loops.around(site.block)).map(|it| it.header);
    let within = headers.filter(|&header| !dominators.dominates(header, top));
    (top, within.flat_map(|header| cfg.latches(header)).collect())
}

/// Ends the block with this jump, and gives a new one that does what the block would have done next.
fn divert(function: &mut Function, block: BlockId, target: BlockId, args: &[Value]) -> BlockId {
    let rest = function.add_block();
    function[rest].terminator = take(&mut function[block].terminator);
    function.at(block).jump(target, args);
    rest
}
