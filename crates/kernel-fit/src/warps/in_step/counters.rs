//! Lists the values that the counters of short loops take, such as the stride of a reduction, and works out what
//! depends on them and on the thread alone.

use std::ops::Range;
use std::rc::Rc;

use kernel_ir::analysis::Sources;
use kernel_ir::simplify::evaluate;
use kernel_ir::{BlockId, Function, Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::warps::analysis::Study;

const MOST_ITERATIONS: usize = 33;
/// Of a nest of loops.
const MOST_STATES: usize = 128;
/// How far the arithmetic behind a value is followed.
const DEPTH: u32 = 16;

/// One iteration of a nest of loops: each counter with its loop's depth and its bits, the outer ones first.
pub type State = Rc<[(usize, Value, u64)]>;

pub struct Counters<'a> {
    study: &'a Study<'a>,
    /// By loop header.
    states: FxHashMap<BlockId, Vec<State>>,
    /// The values that are known in each thread and state, with the innermost loop that they are known in.
    known: FxHashMap<Value, Option<Range<BlockId>>>,
}

impl<'a> Counters<'a> {
    pub fn new(study: &'a Study<'a>) -> Self {
        let function = study.function;
        let addresses =
            function.body().filter(|it| study.accesses[it.index()].is_some()).map(|it| function[it].args[0]);
        let matters = Sources::new(function).behind(addresses.collect(), |inst| inst.op.is_pure());
        let mut counters = Self { study, states: FxHashMap::default(), known: FxHashMap::default() };
        for blocks in &study.flow.loops {
            let outer = counters.states_around(blocks.start).to_vec();
            let is_wanted = function[blocks.start].params.iter().any(|param| matters[param.index()]);
            let own = is_wanted.then(|| counters.enumerate(blocks, &outer)).flatten();
            for &(_, counter, _) in own.iter().flatten().take(1).flat_map(|state| &state[outer[0].len()..]) {
                counters.known.insert(counter, Some(blocks.clone()));
            }
            counters.states.insert(blocks.start, own.unwrap_or(outer));
        }
        for value in function.body() {
            counters.classify(value);
        }
        counters
    }

    /// Those of the innermost loop around a block that has been listed.
    pub fn states_around(&self, block: BlockId) -> Vec<State> {
        let listed = self.study.flow.loops_around(block).filter_map(|blocks| self.states.get(&blocks.start));
        listed.last().cloned().unwrap_or_else(|| vec![State::default()])
    }

    /// Whether [`Self::table`] has the value, for the states around a block.
    pub fn is_known(&self, value: Value, block: BlockId) -> bool {
        self.study.function.as_constant(value).is_some()
            || self.known.get(&value).is_some_and(|scope| scope.as_ref().is_none_or(|blocks| blocks.contains(&block)))
    }

    /// The bits of a known value in each thread. `tables` keeps those of one state.
    pub fn table(&self, value: Value, state: &State, tables: &mut FxHashMap<Value, Rc<[u64]>>) -> Rc<[u64]> {
        if let Some(table) = tables.get(&value) {
            return table.clone();
        }
        let (function, inst) = (self.study.function, &self.study.function[value]);
        let (ranks, in_thread) =
            (0..self.study.shape.threads(), |rank| self.study.thread_values().in_thread(function, value, rank));
        let table: Rc<[u64]> = if let Some(bits) = lookup(state, value) {
            ranks.map(|_| bits).collect()
        } else if in_thread(0).is_some() {
            ranks.map_while(in_thread).collect()
        } else {
            let operands: Vec<_> = inst.args.iter().map(|&arg| self.table(arg, state, tables)).collect();
            let compute = |rank: u32| {
                let args: [u64; 3] = std::array::from_fn(|index| operands.get(index).map_or(0, |it| it[rank as usize]));
                // No thread that divides by zero uses the result.
                evaluate(inst.op, function[inst.args[0]].ty, inst.ty, &args[..operands.len()]).unwrap_or(0)
            };
            ranks.map(compute).collect()
        };
        tables.insert(value, table.clone());
        table
    }

    fn classify(&mut self, value: Value) {
        let (function, inst) = (self.study.function, &self.study.function[value]);
        if self.study.thread_values().in_thread(function, value, 0).is_some() {
            self.known.insert(value, None);
        } else if is_integer_arithmetic(function, value) {
            let variables = inst.args.iter().filter(|&&arg| function.as_constant(arg).is_none());
            let Some(scopes) = variables.map(|arg| self.known.get(arg)).collect::<Option<Vec<_>>>() else { return };
            let scope = scopes.into_iter().flatten().cloned().reduce(|x, y| x.start.max(y.start)..x.end.min(y.end));
            self.known.insert(value, scope);
        }
    }

    /// `None` if the loop is long, or its counters are not constants.
    fn enumerate(&self, blocks: &Range<BlockId>, outer: &[State]) -> Option<Vec<State>> {
        let (function, flow, latch) = (self.study.function, self.study.flow, BlockId(blocks.end.0 - 1));
        let mut entries = flow.cfg.predecessors(blocks.start).iter().filter(|&&from| from < blocks.start);
        let entry = *entries.next().filter(|_| entries.next().is_none())?;
        let passed = |from: BlockId| {
            &function[from]
                .terminator
                .edges()
                .iter()
                .find(|it| it.target == blocks.start)
                .expect("it is a predecessor")
                .args
        };
        let (params, depth) = (&function[blocks.start].params, flow.loops_around(blocks.start).count() - 1);
        let (conditions, sources) = (flow.conditions_at(function, latch), Sources::new(function));
        let evaluator = Evaluator { function, sources: &sources };

        // A parameter that turns out not to be known is dropped, and the others are tried again.
        let mut indices: Vec<usize> = (0..params.len()).filter(|&index| function[params[index]].ty.is_int()).collect();
        'attempt: while !indices.is_empty() {
            let mut states = Vec::new();
            for start in outer {
                let (mut state, mut from, mut seen) = (start.clone(), entry, FxHashSet::default());
                loop {
                    let bits = |index: usize| evaluator.bits(passed(from)[index], &state, DEPTH);
                    let Some(own) =
                        indices.iter().map(|&it| Some((depth, params[it], bits(it)?))).collect::<Option<Vec<_>>>()
                    else {
                        indices.retain(|&index| bits(index).is_some());
                        continue 'attempt;
                    };
                    (state, from) = (start.iter().copied().chain(own).collect(), latch);
                    if !seen.insert(state.clone()) {
                        break;
                    }
                    if seen.len() > MOST_ITERATIONS || states.len() == MOST_STATES {
                        return None;
                    }
                    states.push(state.clone());
                    let fails = |&(condition, holds): &(Value, bool)| {
                        evaluator.bits(condition, &state, DEPTH) == Some((!holds).into())
                    };
                    if conditions.iter().any(fails) {
                        break;
                    }
                }
            }
            return Some(states);
        }
        None
    }
}

fn lookup(state: &State, value: Value) -> Option<u64> {
    state.iter().find(|&&(_, counter, _)| counter == value).map(|&(.., bits)| bits)
}

fn is_integer_arithmetic(function: &Function, value: Value) -> bool {
    let is_whole = |&it: &Value| function[it].ty.is_int() || function[it].ty == kernel_ir::Type::Bool;
    matches!(function[value].op, Op::Unary(_) | Op::Binary(_) | Op::Compare(_) | Op::Cast(_) | Op::Select)
        && function[value].args.iter().chain([&value]).all(is_whole)
}

/// For values that are the same in all threads.
struct Evaluator<'a> {
    function: &'a Function,
    sources: &'a Sources<'a>,
}

impl Evaluator<'_> {
    fn bits(&self, value: Value, state: &State, depth: u32) -> Option<u64> {
        let (function, inst) = (self.function, &self.function[value]);
        let operand = |&arg: &Value| self.bits(arg, state, depth.checked_sub(inst.args.len().max(1) as u32)?);
        match (inst.op, self.sources.of(value)) {
            (Op::Const(bits), _) => Some(bits),
            (Op::Param, _) if let Some(bits) = lookup(state, value) => Some(bits),
            (Op::Param, [first, rest @ ..]) if rest.iter().all(|it| it == first) => operand(first),
            (_, args) if is_integer_arithmetic(function, value) => {
                let bits: Vec<u64> = args.iter().map(operand).collect::<Option<_>>()?;
                evaluate(inst.op, function[args[0]].ty, inst.ty, &bits)
            }
            _ => None,
        }
    }
}
