//! The code by which the block's first thread does a chain for every warp, in place in shared memory.

use std::collections::BTreeSet;

use kernel_ir::{Binary, BlockId, Builder, Compare, Function, Inst, Op, Terminator, Type, Value, Warp, simplify};
use rustc_hash::FxHashMap;

use super::find::Chain;
use super::{from_words, reuse, to_words, word_count};
use crate::warps::analysis::Analysis;
use crate::warps::exchange::{Scratch, source_of};
use crate::warps::shape::Shape;

pub struct Serial {
    pub code: Function,
    /// How many threads, from the first, it reads the inputs of.
    pub threads: u32,
}

pub fn build(kernel: &Function, analysis: &Analysis, shape: Shape, chain: &Chain, words: &[Scratch]) -> Serial {
    let demand = |&output| ranks_that_use(kernel, analysis, shape, output, &chain.members);
    let demands: Vec<Vec<u32>> = chain.outputs.iter().map(demand).collect();
    let last_rank = demands.iter().flatten().max().copied().unwrap_or(0);

    let mut code = Function::new("chain", Type::Void);
    let b = &mut code.at(BlockId::ENTRY);
    let (rank, zero) = (shape.rank(b), b.constant(Type::I64, 0));
    let is_first = b.compare(Compare::Eq, rank, zero);
    let for_each_warp = |b: &mut Builder| {
        b.repeat(&[zero], |b, first| {
            let (known, computed) = Default::default();
            let warp = OneWarp { kernel, analysis, shape, chain, words, first: first[0], known, computed };
            warp.store_outputs(b, &demands);
            let next = b.binary_with(Binary::Add, first[0], shape.warp_size.into());
            (b.compare_with(Compare::ULe, next, last_rank.into()), vec![next])
        });
        Vec::new()
    };
    b.if_else(is_first, for_each_warp, |_| Vec::new());
    b.terminate(Terminator::Return(None));
    simplify::run(&mut code);
    reuse::extend_prefixes(&mut code);
    simplify::run(&mut code);
    Serial { code, threads: (last_rank + 1).next_multiple_of(shape.warp_size) }
}

/// The threads in which an instruction other than `members` may use `value`.
fn ranks_that_use(kernel: &Function, analysis: &Analysis, shape: Shape, value: Value, members: &[Value]) -> Vec<u32> {
    let uses_value = |&block: &BlockId| {
        let mut others = kernel[block].body.iter().filter(|user| !members.contains(user));
        others.any(|&user| kernel[user].args.contains(&value)) || kernel[block].terminator.uses().any(|it| it == value)
    };
    let threads_at = |block| analysis.flow.threads_at(kernel, &analysis.thread_values, shape, block);
    let ranks: BTreeSet<u32> = kernel.block_ids().filter(uses_value).flat_map(threads_at).collect();
    ranks.into_iter().collect()
}

struct OneWarp<'a> {
    kernel: &'a Function,
    analysis: &'a Analysis,
    shape: Shape,
    chain: &'a Chain,
    words: &'a [Scratch],
    /// The rank of lane 0.
    first: Value,
    known: FxHashMap<(Value, u32), Value>,
    computed: FxHashMap<Inst, Value>,
}

impl OneWarp<'_> {
    fn store_outputs(mut self, b: &mut Builder, demands: &[Vec<u32>]) {
        let mut results = Vec::new();
        for (&output, ranks) in self.chain.outputs.iter().zip(demands) {
            let lanes: BTreeSet<u32> = ranks.iter().map(|rank| rank % self.shape.warp_size).collect();
            results.extend(lanes.into_iter().map(|lane| (output, lane, self.in_lane(b, output, lane))));
        }
        for (output, lane, result) in results {
            let first_word = self.first_word(&self.chain.outputs, output);
            for (&words, word) in self.words[first_word..].iter().zip(to_words(b, result)) {
                let slot = self.slot(b, words, lane);
                b.store(slot, word);
            }
        }
    }

    fn first_word(&self, values: &[Value], value: Value) -> usize {
        values.iter().take_while(|&&other| other != value).map(|&it| word_count(self.kernel[it].ty) as usize).sum()
    }

    fn slot(&self, b: &mut Builder, words: Scratch, lane: u32) -> Value {
        let warp = words.address(b, self.first);
        b.offset_by(warp, (lane * Type::I32.bytes()).into())
    }

    /// What a value of the kernel is in a lane.
    fn in_lane(&mut self, b: &mut Builder, value: Value, lane: u32) -> Value {
        if let Some(&known) = self.known.get(&(value, lane)) {
            return known;
        }
        let (kernel, thread_values) = (self.kernel, &self.analysis.thread_values);
        let mut inst = kernel[value].clone();
        let result = if self.chain.inputs.contains(&value) {
            let mut words = self.words[self.first_word(&self.chain.inputs, value)..].iter();
            from_words(b, inst.ty, |b| {
                let slot = self.slot(b, *words.next().expect("there is an array for each word"), lane);
                b.load(Type::I32, slot)
            })
        } else if thread_values.depends_on_lane_alone(kernel, value) {
            b.constant(inst.ty, thread_values.in_thread(kernel, value, lane).expect("the value is known"))
        } else if let Op::Warp(Warp::Shuffle(mode)) = inst.op {
            let [operand, width] = [2, 3].map(|index| self.in_lane(b, inst.args[index], lane));
            let lane = b.constant(Type::I32, lane.into());
            let source = source_of(b, self.shape, lane, mode, operand, width);
            self.in_lane(b, inst.args[1], folded(b.function, source) as u32)
        } else {
            inst.args.iter_mut().for_each(|arg| *arg = self.in_lane(b, *arg, lane));
            reuse::order_operands(&mut inst);
            *self.computed.entry(inst).or_insert_with_key(|inst| b.push(inst.clone()))
        };
        self.known.insert((value, lane), result);
        result
    }
}

/// The bits of an integer expression of constants.
fn folded(function: &Function, value: Value) -> u64 {
    function.as_constant(value).unwrap_or_else(|| {
        let inst = &function[value];
        let args: Vec<u64> = inst.args.iter().map(|&arg| folded(function, arg)).collect();
        simplify::evaluate(inst.op, function[inst.args[0]].ty, inst.ty, &args).expect("lane arithmetic is defined")
    })
}
