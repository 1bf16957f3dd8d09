//! Computes the indices that step with the thread in 64 bits, for CPU drivers.
//!
//! Those run neighbouring threads as the lanes of a vector. Where they can tell that the lanes' addresses are
//! consecutive they load a vector at once; elsewhere they gather, at several times the cost. They lose track at a zero
//! extension, at a 32-bit loop counter, and at a 32-bit value that lives across a barrier. HIP's indices are all that.
//!
//! ```text
//! zext(block * 256 + thread)   becomes   sext(block * 256) + thread64
//! ```

use kernel_ir::analysis::{Definitions, Sources};
use kernel_ir::{Binary, BlockId, Cast, Flags, Function, Inst, Op, Query, Type, Value, simplify};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::Ranges;
use crate::specialise::Facts;

pub fn run(function: &mut Function, facts: &Facts) {
    make_extensions_signed(function, facts);
    let is_stepping = stepping_values(function);
    let extensions =
        function.body().filter(|&it| function[it].op == Op::Cast(Cast::SExt) && function[it].ty == Type::I64);
    let extensions: Vec<Value> = extensions.filter(|&value| is_stepping[function[value].args[0].index()]).collect();

    let mut widener = Widener { function, is_stepping, twins: FxHashMap::default(), unfinished: Vec::new() };
    let replacements = extensions.into_iter().map(|it| (it, widener.twin(widener.function[it].args[0]))).collect();
    widener.finish();
    function.substitute(&replacements);
    simplify::run(function);
}

fn make_extensions_signed(function: &mut Function, facts: &Facts) {
    let ranges = Ranges::new(function, facts);
    function.rewrite(|b, value| {
        let inst = &b.function[value];
        if inst.op == Op::Cast(Cast::ZExt) && ranges.at(b.function, inst.args[0], b.block).is_non_negative() {
            b.function[value].op = Op::Cast(Cast::SExt);
        }
        None
    });
}

fn is_thread_x(inst: &Inst) -> bool {
    matches!(inst.op, Op::Query(Query::ThreadIndex | Query::GlobalIndex, 0))
}

/// Whether a sign extension of the result is the same operation on the extended operands.
fn commutes_with_extension(inst: &Inst) -> bool {
    matches!(inst.op, Op::Binary(Binary::Add | Binary::Sub | Binary::Mul | Binary::Shl))
        && inst.flags.contains(Flags::NO_SIGNED_WRAP)
}

/// Marks the values that come from `threadIdx.x` by arithmetic that can be widened.
pub fn stepping_values(function: &Function) -> Vec<bool> {
    Sources::new(function).derived_from(is_thread_x, commutes_with_extension)
}

struct Widener<'f> {
    function: &'f mut Function,
    is_stepping: Vec<bool>,
    /// For a narrow value, the one that holds its sign extension.
    twins: FxHashMap<Value, Value>,
    /// Narrow instructions whose twins have no operands yet, and narrow block parameters whose twins get no arguments.
    unfinished: Vec<Value>,
}

impl Widener<'_> {
    fn twin(&mut self, narrow: Value) -> Value {
        let inst = self.function[narrow].clone();
        if let Op::Const(bits) = inst.op {
            return self.function.constant(Type::I64, inst.ty.signed(bits) as u64);
        }
        *self.twins.entry(narrow).or_insert_with(|| {
            if self.is_stepping[narrow.index()] || matches!(inst.op, Op::Query(Query::ThreadIndex, _)) {
                self.unfinished.push(narrow);
                let flags = inst.flags & Flags::NO_SIGNED_WRAP;
                self.function.add_value(Inst { flags, location: inst.location, ..Inst::new(inst.op, Type::I64, &[]) })
            } else {
                self.function.add_value(Inst::new(Op::Cast(Cast::SExt), Type::I64, &[narrow]))
            }
        })
    }

    fn finish(mut self) {
        let definitions = Definitions::new(self.function);
        let params: FxHashSet<Value> = self.function.blocks.iter().flat_map(|block| &block.params).copied().collect();
        while let Some(narrow) = self.unfinished.pop() {
            let twin = self.twins[&narrow];
            match definitions.place(narrow).filter(|_| params.contains(&narrow)) {
                Some((block, index)) => self.widen_param(block, index as usize, twin),
                None => {
                    self.function[twin].args =
                        self.function[narrow].args.clone().iter().map(|&it| self.twin(it)).collect()
                }
            }
        }
        self.place_twins(&params);
    }

    /// The twin takes the parameter's place, so that a loop keeps one counter.
    fn widen_param(&mut self, block: BlockId, index: usize, twin: Value) {
        let narrow = std::mem::replace(&mut self.function[block].params[index], twin);
        self.function[narrow] = Inst::new(Op::Cast(Cast::Trunc), self.function[narrow].ty, &[twin]);
        self.function[block].body.insert(0, narrow);
        for from in self.function.block_ids() {
            let mut terminator = std::mem::take(&mut self.function[from].terminator);
            for edge in terminator.edges_mut().iter_mut().filter(|edge| edge.target == block) {
                edge.args[index] = self.twin(edge.args[index]);
            }
            self.function[from].terminator = terminator;
        }
    }

    /// Each goes right after its narrow value.
    fn place_twins(&mut self, params: &FxHashSet<Value>) {
        for block in &mut self.function.blocks {
            let mut body: Vec<Value> = block.params.iter().filter_map(|param| self.twins.get(param)).copied().collect();
            for &value in &block.body {
                body.push(value);
                body.extend(self.twins.get(&value).filter(|_| !params.contains(&value)));
            }
            block.body = body;
        }
    }
}
