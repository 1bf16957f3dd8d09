//! On a CPU a barrier costs far more than an addition, so a reduction or scan should not pay one for each shuffle.
//!
//! A chain is a run of shuffles between fixed lanes, with arithmetic in between. All threads write its inputs to shared
//! memory, one thread works out each lane's results by the very operations that the lanes would have done, and all
//! read theirs. That takes two barriers, gives the same bits, and skips the lanes whose results nobody uses.

mod find;
mod reuse;
mod serial;

use kernel_ir::{Binary, Builder, Cast, Compare, Function, Layout, Op, Type, Value, Warp};
use rustc_hash::{FxHashMap, FxHashSet};

use super::analysis::Analysis;
use super::exchange::Scratch;
use super::shape::Shape;
use super::sites::{emit_barrier, emit_together};
use find::Chain;
use serial::Serial;

/// The most 32-bit words of input, and of output, for each thread.
const MOST_WORDS: u32 = 4;
/// The most instructions that a chain may add. A kernel may have any number of chains, since drivers take longer to build
/// the barriers that each saves.
const MOST_FOR_CHAIN: usize = 1000;

/// Until the control passes have run, each chain is one `Sync` site, with its words of input as further operands.
#[derive(Default)]
pub struct Chains {
    /// One array for each word, indexed by rank.
    words: Vec<Scratch>,
    serial_code: FxHashMap<Value, Serial>,
}

impl Chains {
    /// Takes at most `room` bytes of shared memory.
    pub fn fuse(
        function: &mut Function,
        shared: &mut Vec<Layout>,
        analysis: &Analysis,
        shape: Shape,
        room: u32,
    ) -> Self {
        let mut chains = Self::default();
        let most_words = MOST_WORDS.min(room / (shape.threads() * Type::I32.bytes()));
        let (mut fused, mut dropped) = (FxHashMap::default(), FxHashSet::default());
        for chain in find::chains(function, analysis).into_iter().filter(|chain| chain.words(function) <= most_words) {
            let (mut words, mut grown) = (chains.words.clone(), shared.clone());
            let needed = words.len().max(chain.words(function) as usize);
            words.resize_with(needed, || Scratch::new(&mut grown, Type::I32, shape.threads()));
            let serial = serial::build(function, analysis, shape, &chain, &words);
            if serial.code.body().count() <= MOST_FOR_CHAIN {
                (chains.words, *shared) = (words, grown);
                dropped.extend(chain.members.iter().copied());
                fused.insert(chain.place, (chain, serial));
            }
        }
        let mut results = FxHashMap::default();
        function.rewrite(|b, value| {
            if let Some((chain, serial)) = fused.remove(&value) {
                results.extend(chains.replace(b, shape, &chain, serial));
            }
            dropped.contains(&value).then_some(value)
        });
        function.substitute(&results);
        chains
    }

    pub fn count(&self) -> usize {
        self.serial_code.len()
    }

    /// Gives the value that takes the place of each output.
    fn replace(&mut self, b: &mut Builder, shape: Shape, chain: &Chain, serial: Serial) -> Vec<(Value, Value)> {
        let inputs: Vec<Value> = chain.inputs.iter().flat_map(|&input| to_words(b, input)).collect();
        self.serial_code.insert(emit_together(b, Warp::Sync, &inputs), serial);
        let (rank, mut words) = (shape.rank(b), self.words.iter());
        let mut read = |b: &mut Builder| words.next().expect("there is an array for each word").load(b, rank);
        chain.outputs.iter().map(|&output| (output, from_words(b, b.ty(output), &mut read))).collect()
    }

    /// Assumes that all threads of the block reach each site together.
    pub fn expand(&self, function: &mut Function, shape: Shape) {
        function.rewrite(|b, value| {
            let (serial, rank) = (self.serial_code.get(&value)?, shape.rank(b));
            let inputs = b.function[value].args[1..].to_vec();
            let offer = |b: &mut Builder| {
                self.words.iter().zip(inputs).for_each(|(words, input)| words.store(b, rank, input));
                Vec::new()
            };
            let is_read = if serial.threads < shape.threads() {
                b.compare_with(Compare::ULt, rank, serial.threads.into())
            } else {
                b.constant(Type::Bool, 1)
            };
            b.if_else(is_read, offer, |_| Vec::new());
            emit_barrier(b);
            b.inline(&serial.code, &[]);
            Some(emit_barrier(b))
        });
    }
}

fn word_count(ty: Type) -> u32 {
    ty.bits().div_ceil(32)
}

fn to_words(b: &mut Builder, mut value: Value) -> Vec<Value> {
    let ty = b.ty(value);
    if ty.is_float() {
        value = b.cast(Cast::Bitcast, value, Type::int(ty.bits()));
    }
    let mut words = vec![b.resize(value, Type::I32)];
    if word_count(ty) == 2 {
        let high = b.binary_with(Binary::LShr, value, 32);
        words.push(b.resize(high, Type::I32));
    }
    words
}

fn from_words(b: &mut Builder, ty: Type, mut next_word: impl FnMut(&mut Builder) -> Value) -> Value {
    let integer = if ty.is_float() { Type::int(ty.bits()) } else { ty };
    let low = next_word(b);
    let mut value = b.resize(low, integer);
    if word_count(ty) == 2 {
        let high = next_word(b);
        let high = b.resize(high, integer);
        let high = b.binary_with(Binary::Shl, high, 32);
        value = b.binary(Binary::Or, value, high);
    }
    b.cast(Cast::Bitcast, value, ty)
}

fn is_shuffle(function: &Function, value: Value) -> bool {
    matches!(function[value].op, Op::Warp(Warp::Shuffle(_)))
}
