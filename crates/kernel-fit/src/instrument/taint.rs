//! Follows what was read from unwritten memory, to tell whether it matters. Tiled kernels read their padding on purpose,
//! compute with it, and store only the results that are good.
//!
//! Each value that may come from such a read gets a bool, its taint. That passes through arithmetic and through shared
//! memory. Whatever else takes a tainted value *uses* it: a branch, an address, a call, an exchange between lanes, or a
//! store to other memory.
//!
//! ```text
//! x = load p               x, tx = load p
//! y = x * x + z      →     ty = tx | tz
//! if inside: store q, y    if inside: used |= ty
//! ```

use kernel_ir::analysis::Sources;
use kernel_ir::ssa::Variable;
use kernel_ir::{Binary, Builder, Flags, Function, Inst, Op, Terminator, Type, Value};
use rustc_hash::FxHashMap;

use super::buffer::{Header, WORD};
use super::helpers::Runtime;
use super::probes::Probe;

/// Those of one function's values.
pub struct Taints {
    /// A value that is not here is clean.
    known: FxHashMap<Value, Value>,
    /// For each block that the function had, the positions of its parameters that have a taint.
    merged: Vec<Vec<usize>>,
    used: Variable,
}

impl Taints {
    pub fn new(function: &mut Function) -> Self {
        let is_read = |inst: &Inst| matches!(inst.op, Op::Load { .. }) && inst.flags.contains(Flags::CHECKED);
        let may_be_tainted = Sources::new(function).derived_from(is_read, passes_on);
        let (mut known, mut merged) = (FxHashMap::default(), vec![Vec::new(); function.blocks.len()]);
        for block in function.block_ids() {
            for (position, param) in function[block].params.clone().into_iter().enumerate() {
                if may_be_tainted[param.index()] {
                    known.insert(param, function.add_param(block, Type::Bool));
                    merged[block.index()].push(position);
                }
            }
        }
        Self { known, merged, used: Variable::new(function, Type::Bool) }
    }

    pub fn insert(&mut self, value: Value, taint: Value) {
        self.known.insert(value, taint);
    }

    pub fn of(&self, b: &mut Builder, value: Value) -> Value {
        self.of_any(b, &[value])
    }

    fn of_any(&self, b: &mut Builder, values: &[Value]) -> Value {
        let taints = values.iter().filter_map(|value| self.known.get(value).copied());
        taints.reduce(|x, y| b.binary(Binary::Or, x, y)).unwrap_or_else(|| b.constant(Type::Bool, 0))
    }

    pub fn note_use(&self, b: &mut Builder, taint: Value) {
        if b.function.as_constant(taint) != Some(0) {
            let earlier = self.used.get(b);
            let used = b.binary(Binary::Or, earlier, taint);
            self.used.set(b, used);
        }
    }

    pub fn use_values(&self, b: &mut Builder, values: &[Value]) {
        let taint = self.of_any(b, values);
        self.note_use(b, taint);
    }

    /// Follows any instruction but the program's own accesses.
    pub fn follow(&mut self, b: &mut Builder, value: Value) {
        let inst = b.function[value].clone();
        if !inst.args.iter().any(|arg| self.known.contains_key(arg)) {
            return;
        }
        let taint = match (inst.op, &inst.args[..]) {
            _ if !passes_on(&inst) => return self.use_values(b, &inst.args),
            (Op::Probe(_), &[_, model]) => self.of(b, model),
            (Op::Select, &[condition, x, y]) => {
                let [own, x, y] = [condition, x, y].map(|it| self.of(b, it));
                let chosen = b.select(condition, x, y);
                b.binary(Binary::Or, chosen, own)
            }
            // What LLVM makes of `inside && x > 0`. A clean operand may decide alone.
            (Op::Binary(op @ (Binary::And | Binary::Or)), &[x, y]) if inst.ty == Type::Bool => {
                let [x_is_open, y_is_open] = [x, y].map(|operand| {
                    let (taint, is_neutral) =
                        (self.of(b, operand), if op == Binary::And { operand } else { b.not(operand) });
                    b.binary(Binary::Or, is_neutral, taint)
                });
                let (is_open, any) = (b.binary(Binary::And, x_is_open, y_is_open), self.of_any(b, &inst.args));
                b.binary(Binary::And, is_open, any)
            }
            _ => self.of_any(b, &inst.args),
        };
        self.insert(value, taint);
    }

    /// Follows the ends of the blocks. On its return, the function tells the host if it has used a tainted value.
    pub fn finish(&self, function: &mut Function, runtime: Runtime) {
        for block in function.block_ids() {
            let mut terminator = std::mem::take(&mut function[block].terminator);
            let b = &mut function.at(block);
            self.use_values(b, terminator.operand().as_slice());
            for edge in terminator.edges_mut() {
                for &position in self.merged.get(edge.target.index()).into_iter().flatten() {
                    edge.args.push(self.of(b, edge.args[position]));
                }
            }
            if let Terminator::Return(_) = terminator {
                let used = self.used.get(b);
                b.if_then(used, |b| {
                    let flag = b.offset_by(runtime.buffer, (Header::UsesUnwritten as u64 * WORD) as i64);
                    let one = b.constant(Type::I32, 1);
                    b.store(flag, one);
                });
            }
            b.terminate(terminator);
        }
    }
}

/// Inline PTX may exchange values between lanes.
fn passes_on(inst: &Inst) -> bool {
    inst.op.is_pure() && !matches!(inst.op, Op::Ptx { .. }) || inst.op == Op::Probe(Probe::TaintedAs as u8)
}
