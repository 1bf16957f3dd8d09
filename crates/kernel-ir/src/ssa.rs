//! Mutable per-thread variables for passes that rewire control flow, and the way back to SSA form.

use std::collections::BTreeMap;
use std::mem::take;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{Cfg, Definitions, Dominators};
use crate::{BlockId, Builder, Function, Inst, Op, Type, Value};

/// Starts as zero. Its reads and writes are pseudo-operations until [`promote`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Variable {
    id: u32,
    ty: Type,
}

impl Variable {
    pub fn new(function: &mut Function, ty: Type) -> Self {
        Self { id: function.add_value(Inst::new(Op::Param, ty, &[])).0, ty }
    }

    pub fn read(self) -> Inst {
        Inst::new(Op::GetVariable(self.id), self.ty, &[])
    }

    pub fn get(self, b: &mut Builder) -> Value {
        b.push(self.read())
    }

    pub fn set(self, b: &mut Builder, value: Value) {
        b.emit(Op::SetVariable(self.id), Type::Void, &[value]);
    }

    /// Ends the life of its value, which would otherwise seem to last around every enclosing loop.
    pub fn clear(self, b: &mut Builder) {
        let zero = b.constant(self.ty, 0);
        self.set(b, zero);
    }
}

/// The variable that an instruction accesses, and the value if it writes one.
fn access(function: &Function, value: Value) -> Option<(Variable, Option<Value>)> {
    let inst = &function[value];
    match inst.op {
        Op::GetVariable(id) => Some((Variable { id, ty: inst.ty }, None)),
        Op::SetVariable(id) => Some((Variable { id, ty: function[inst.args[0]].ty }, Some(inst.args[0]))),
        _ => None,
    }
}

/// Turns variables into block parameters, by Cytron's construction. Simplification drops those that nothing reads.
pub fn promote(function: &mut Function) {
    let cfg = Cfg::new(function);
    let dominators = Dominators::new(&cfg);
    let merged = merged_variables(function, &cfg, &dominators);
    let (mut current, mut replacements) = (FxHashMap::default(), FxHashMap::default());
    // What each write has hidden, with its block. It holds again once the walk leaves what that block dominates.
    let mut hidden: Vec<(BlockId, Variable, Option<Value>)> = Vec::new();
    for block in dominators.preorder(&cfg) {
        while let Some((_, variable, before)) = hidden.pop_if(|it| !dominators.dominates(it.0, block)) {
            current.insert(variable, before);
        }
        let mut write = |current: &mut FxHashMap<_, _>, variable, value| {
            hidden.push((block, variable, current.insert(variable, Some(value)).flatten()));
        };
        let read = |function: &mut Function, current: &FxHashMap<_, Option<Value>>, variable: Variable| {
            current.get(&variable).copied().flatten().unwrap_or_else(|| function.constant(variable.ty, 0))
        };
        for &variable in &merged[block.index()] {
            write(&mut current, variable, function.add_param(block, variable.ty));
        }
        for value in take(&mut function[block].body) {
            match access(function, value) {
                Some((variable, Some(written))) => write(&mut current, variable, written),
                Some((variable, None)) => drop(replacements.insert(value, read(function, &current, variable))),
                None => function[block].body.push(value),
            }
        }
        let mut terminator = take(&mut function[block].terminator);
        for edge in terminator.edges_mut() {
            edge.args.extend(merged[edge.target.index()].iter().map(|&variable| read(function, &current, variable)));
        }
        function[block].terminator = terminator;
    }
    function.substitute(&replacements);
}

/// For each block, the variables of which different writes may reach it: it lies in their iterated dominance frontier.
fn merged_variables(function: &Function, cfg: &Cfg, dominators: &Dominators) -> Vec<Vec<Variable>> {
    let (mut writers, mut leave_a_block) = (BTreeMap::<Variable, Vec<BlockId>>::new(), FxHashSet::default());
    for &block in cfg.order() {
        for (variable, written) in function[block].body.iter().filter_map(|&value| access(function, value)) {
            let writers = writers.entry(variable).or_default();
            match written {
                _ if writers.last() == Some(&block) => {}
                Some(_) => writers.push(block),
                None => _ = leave_a_block.insert(variable),
            }
        }
    }
    let (frontiers, mut merged) = (dominators.frontiers(cfg), vec![Vec::new(); function.blocks.len()]);
    for (variable, mut pending) in writers.into_iter().filter(|(variable, _)| leave_a_block.contains(variable)) {
        while let Some(block) = pending.pop() {
            for &join in &frontiers[block.index()] {
                if merged[join.index()].last() != Some(&variable) {
                    merged[join.index()].push(variable);
                    pending.push(join);
                }
            }
        }
    }
    merged
}

/// How [`carry`] brings a value from its definition to a use.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Carrier {
    /// A variable for this value alone. No thread passes the block, if there is one, between definition and use.
    Own(Option<BlockId>),
    /// The variable of this number and of the value's type. No thread needs two values of one at the same time.
    Shared(u32),
}

/// Does [`carry`], and promotes all variables.
pub fn repair(function: &mut Function, carrier: &dyn Fn(Value, BlockId, BlockId) -> Carrier) {
    carry(function, carrier);
    promote(function);
}

/// Brings values, in variables, to the uses that their definitions no longer dominate.
///
/// `carrier` gets a value, and the blocks of its definition and its use.
pub fn carry(function: &mut Function, carrier: &dyn Fn(Value, BlockId, BlockId) -> Carrier) {
    let cfg = Cfg::new(function);
    let (dominators, definitions) = (Dominators::new(&cfg), Definitions::new(function));
    let original = function.clone();
    let (carried, shared) = Default::default();
    let mut repairer = Repairer { original, dominators, definitions, carrier, carried, shared };
    for &block in cfg.order() {
        let (body, mut terminator) = (take(&mut function[block].body), take(&mut function[block].terminator));
        let b = &mut function.at(block);
        for value in body {
            let args = b.function[value].args.clone().into_iter().map(|arg| repairer.fetch(b, arg)).collect();
            b.function[value].args = args;
            b.function[block].body.push(value);
        }
        terminator.map_uses(|value| repairer.fetch(b, value));
        b.terminate(terminator);
    }
    for (&(value, carrier), &variable) in &repairer.carried {
        variable.set(&mut function.at(repairer.definitions.block(value).expect("constants are not carried")), value);
        if let Carrier::Own(Some(start)) = carrier {
            variable.clear(&mut function.at(start));
        }
    }
}

/// How deep an expression is computed again at its use. That hides nothing from the driver, as a variable would: an
/// address stays a plain function of the thread index.
const RECOMPUTED_DEPTH: u32 = 8;

struct Repairer<'a> {
    /// The instructions, before any operand was replaced.
    original: Function,
    dominators: Dominators,
    definitions: Definitions,
    carrier: &'a dyn Fn(Value, BlockId, BlockId) -> Carrier,
    carried: FxHashMap<(Value, Carrier), Variable>,
    shared: FxHashMap<(Type, u32), Variable>,
}

impl Repairer<'_> {
    /// The block of a value's definition, if that does not dominate `block`.
    fn distant_definition(&self, value: Value, block: BlockId) -> Option<BlockId> {
        self.definitions.block(value).filter(|&defining| !self.dominators.dominates(defining, block))
    }

    fn can_compute(&self, block: BlockId, value: Value, depth: u32) -> bool {
        self.distant_definition(value, block).is_none()
            || depth > 0
                && self.original.is_cheap_to_speculate(value)
                && self.original[value].args.iter().all(|&arg| self.can_compute(block, arg, depth - 1))
    }

    fn fetch(&mut self, b: &mut Builder, value: Value) -> Value {
        let Some(defining) = self.distant_definition(value, b.block) else { return value };
        if self.can_compute(b.block, value, RECOMPUTED_DEPTH) {
            let mut copy = self.original[value].clone();
            copy.args.iter_mut().for_each(|arg| *arg = self.fetch(b, *arg));
            return b.push(copy);
        }
        let (carrier, ty) = ((self.carrier)(value, defining, b.block), b.ty(value));
        let variable = self.carried.entry((value, carrier)).or_insert_with(|| match carrier {
            Carrier::Own(_) => Variable::new(b.function, ty),
            Carrier::Shared(slot) => *self.shared.entry((ty, slot)).or_insert_with(|| Variable::new(b.function, ty)),
        });
        variable.get(b)
    }
}
