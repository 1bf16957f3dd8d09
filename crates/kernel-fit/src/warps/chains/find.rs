//! Finding chains in straight-line code that whole warps run.

use kernel_ir::{Binary, BlockId, Function, Math, Op, Terminator, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{is_shuffle, word_count};
use crate::warps::analysis::{Analysis, Variation};
use crate::warps::sites::participants;

/// A chain costs two barriers, and so do two shuffles.
const FEWEST_SHUFFLES: usize = 3;

pub struct Chain {
    /// In order.
    pub members: Vec<Value>,
    /// The member by which all inputs are there, and before which nothing else uses a member.
    pub place: Value,
    pub inputs: Vec<Value>,
    /// The members that are used outside the chain.
    pub outputs: Vec<Value>,
}

impl Chain {
    pub fn words(&self, function: &Function) -> u32 {
        words_of(function, &self.inputs).max(words_of(function, &self.outputs))
    }
}

fn words_of(function: &Function, values: &[Value]) -> u32 {
    values.iter().map(|&value| word_count(function[value].ty)).sum()
}

pub fn chains(function: &Function, analysis: &Analysis) -> Vec<Chain> {
    let mut finder = Finder { function, analysis, uses: function.use_counts(), run: Vec::new(), chains: Vec::new() };
    let parts_warps = |block| {
        analysis
            .divergences
            .iter()
            .any(|divergence| divergence.variation == Variation::ByLane && divergence.region.contains(block))
    };
    for block in function.block_ids().filter(|&block| !parts_warps(block)) {
        function[block].body.iter().for_each(|&value| finder.visit(value));
        let next = BlockId(block.0 + 1);
        if function[block].terminator != Terminator::Jump(next.into())
            || analysis.flow.cfg.predecessors(next) != [block]
        {
            finder.end_run();
        }
    }
    finder.chains
}

struct Finder<'a> {
    function: &'a Function,
    analysis: &'a Analysis,
    uses: Vec<u32>,
    /// The fixed shuffles since the last other site, and the arithmetic on their results.
    run: Vec<Value>,
    chains: Vec<Chain>,
}

impl Finder<'_> {
    fn visit(&mut self, value: Value) {
        let (function, args) = (self.function, &self.function[value].args);
        let uses_run = args.iter().any(|arg| self.run.contains(arg));
        let is_fixed_shuffle = is_shuffle(function, value) && args[2..].iter().all(|&arg| self.is_known(arg));
        if is_fixed_shuffle || uses_run && self.is_arithmetic(value) {
            self.run.push(value);
        } else if uses_run || participants(function, value).is_some() {
            self.end_run();
        }
    }

    fn is_known(&self, value: Value) -> bool {
        self.analysis.thread_values.depends_on_lane_alone(self.function, value)
    }

    fn is_arithmetic(&self, value: Value) -> bool {
        let (function, inst) = (self.function, &self.function[value]);
        let is_cheap = function.is_cheap_to_speculate(value)
            || matches!(inst.op, Op::Math(Math::Fmin | Math::Fmax | Math::Fabs | Math::Fma | Math::Mad));
        is_cheap && inst.args.iter().chain([&value]).all(|&value| function[value].ty.space().is_none())
    }

    fn end_run(&mut self) {
        for mut members in connected_parts(self.function, &std::mem::take(&mut self.run)) {
            let shuffles: Vec<usize> =
                (0..members.len()).filter(|&it| is_shuffle(self.function, members[it])).collect();
            if shuffles.len() < FEWEST_SHUFFLES {
                continue;
            }
            let end_of_run = members.len() - 1;
            self.add_sunk_arithmetic(&mut members);
            // Arithmetic after the last shuffle belongs to the chain as far as it lessens what is exchanged.
            let candidates = (shuffles[shuffles.len() - 1]..members.len())
                .map(|last| self.chain_of(&members[..=last], members[last.min(end_of_run)]));
            let traffic =
                |chain: &Chain| words_of(self.function, &chain.inputs) + words_of(self.function, &chain.outputs);
            self.chains.extend(candidates.min_by_key(traffic));
        }
    }

    /// LLVM moves a reduction's last addition to where the sum is used.
    fn add_sunk_arithmetic(&self, members: &mut Vec<Value>) {
        for value in self.function.body() {
            let args = &self.function[value].args;
            let is_of_members = !args.is_empty() && args.iter().all(|arg| members.contains(arg));
            if is_of_members && self.is_arithmetic(value) && !members.contains(&value) {
                members.push(value);
            }
        }
    }

    fn chain_of(&self, members: &[Value], place: Value) -> Chain {
        let mut inner_uses: FxHashMap<Value, u32> = members.iter().map(|&member| (member, 0)).collect();
        let mut inputs = Vec::new();
        for &member in members {
            let args = &self.function[member].args;
            for &arg in if is_shuffle(self.function, member) { &args[1..2] } else { &args[..] } {
                match inner_uses.get_mut(&arg) {
                    Some(count) => *count += 1,
                    None if self.is_known(arg) => {}
                    None => inputs.push(self.whole_of(arg)),
                }
            }
        }
        inputs.sort();
        inputs.dedup();
        let outputs = members.iter().copied().filter(|it| self.uses[it.index()] > inner_uses[it]).collect();
        Chain { members: members.to_vec(), place, inputs, outputs }
    }

    /// The value that this one is just some bits of, as a word that a shuffle carries is of a float or a double.
    fn whole_of(&self, value: Value) -> Value {
        let inst = &self.function[value];
        let takes_bits = match inst.op {
            Op::Cast(_) => self.is_arithmetic(value),
            Op::Binary(Binary::LShr) => self.function.as_constant(inst.args[1]).is_some(),
            _ => false,
        };
        let is_output = self.chains.iter().any(|chain| chain.outputs.contains(&value));
        if takes_bits && !is_output { self.whole_of(inst.args[0]) } else { value }
    }
}

/// Splits instructions into the groups that use each other, each in order.
fn connected_parts(function: &Function, run: &[Value]) -> Vec<Vec<Value>> {
    let mut parts: Vec<FxHashSet<Value>> = Vec::new();
    for &value in run {
        let used = parts.extract_if(.., |part| function[value].args.iter().any(|arg| part.contains(arg)));
        let joined = used.flatten().chain([value]).collect();
        parts.push(joined);
    }
    parts.iter().map(|part| run.iter().copied().filter(|value| part.contains(value)).collect()).collect()
}
