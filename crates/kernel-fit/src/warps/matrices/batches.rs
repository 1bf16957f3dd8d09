//! Brings matrix operations side by side, so that they share one exchange and the factors that they have in common.
//!
//! Each is put off, with the arithmetic on its result, until something needs it. An unrolled product of tiles then has
//! a few barriers and not hundreds, which CPU drivers take minutes to build.

use kernel_ir::{Function, Inst, Matrix, Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// What is put off comes out in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Load,
    AfterLoad,
    Product,
    AfterProduct,
}

/// The words of a row that a lane loads.
pub const WORDS_OF_LOAD: usize = 4;

/// Gives the batches. The operations of one are adjacent and independent, and are all loads or all the same product.
/// Unless it has only one, it posts at most `most_bytes` for each thread.
pub fn form(function: &mut Function, most_bytes: usize) -> Vec<Vec<Value>> {
    let mut batches = Vec::new();
    for block in function.block_ids() {
        let mut queue = Queue {
            function,
            body: Vec::new(),
            waiting: Vec::new(),
            stages: FxHashMap::default(),
            batches: &mut batches,
        };
        function[block].body.iter().for_each(|&value| queue.add(value, most_bytes));
        queue.flush();
        function[block].body = queue.body;
    }
    batches
}

/// The words of A and B.
pub fn factors(product: &Inst) -> &[Value] {
    let Op::Matrix(Matrix::MultiplyAdd(mma)) = product.op else { return &[] };
    &product.args[..mma.words()[0] + mma.words()[1]]
}

/// For each thread.
pub fn posted_bytes(function: &Function, batch: &[Value]) -> usize {
    let words = FxHashSet::from_iter(batch.iter().flat_map(|&it| factors(&function[it])));
    let bytes = words.into_iter().map(|&word| function[word].ty.bytes() as usize).sum();
    if bytes > 0 { bytes } else { batch.len() * WORDS_OF_LOAD * 4 }
}

struct Queue<'a> {
    function: &'a Function,
    body: Vec<Value>,
    waiting: Vec<Value>,
    stages: FxHashMap<Value, Stage>,
    batches: &'a mut Vec<Vec<Value>>,
}

impl Queue<'_> {
    fn add(&mut self, value: Value, most_bytes: usize) {
        let inst = &self.function[value];
        let needed = inst.args.iter().filter_map(|arg| self.stages.get(arg).copied()).max();
        let stage = match (inst.op, needed) {
            (Op::Matrix(op), _) => {
                let stage = if let Matrix::Load { .. } = op { Stage::Load } else { Stage::Product };
                let batch = [self.at(stage), vec![value]].concat();
                let differs = stage == Stage::Product && self.function[batch[0]].op != inst.op;
                if needed >= Some(stage) || differs || posted_bytes(self.function, &batch) > most_bytes {
                    self.flush();
                }
                stage
            }
            (op, Some(Stage::Load | Stage::AfterLoad)) if op.is_pure() => Stage::AfterLoad,
            (op, Some(_)) if op.is_pure() => Stage::AfterProduct,
            (op, _) => {
                let may_write = !op.is_pure() && !matches!(op, Op::Load { .. });
                if needed.is_some() || may_write && !self.at(Stage::Load).is_empty() {
                    self.flush();
                }
                return self.body.push(value);
            }
        };
        self.stages.insert(value, stage);
        self.waiting.push(value);
    }

    fn at(&self, stage: Stage) -> Vec<Value> {
        self.waiting.iter().copied().filter(|value| self.stages[value] == stage).collect()
    }

    fn flush(&mut self) {
        let batches = [Stage::Load, Stage::Product].map(|stage| self.at(stage));
        self.batches.extend(batches.into_iter().filter(|batch| !batch.is_empty()));
        self.waiting.sort_by_key(|value| self.stages[value]);
        self.body.append(&mut self.waiting);
        self.stages.clear();
    }
}
