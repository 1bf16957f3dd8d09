//! Checks the rules that the documentation of [`crate::Op`] and [`crate::Module`] states, on which writers rely.

use crate::analysis::{Cfg, Definitions, Dominators};
use crate::{AsyncCopy, Matrix, SubGroup, Terminator, Tuple, Type, Unary, Value};
use crate::{Atomic, Binary, BlockId, Cast, Compare, Function, FunctionId, Inst, Math, Module, Op, Space};

/// Gives the first broken rule. Assumes that ids of values and blocks are in range.
pub fn check(module: &Module) -> Result<(), String> {
    if module.functions.first().is_none_or(|kernel| kernel.params().len() != module.parameters.len()) {
        return Err("the entry point does not match the module's parameters".into());
    }
    for (index, function) in module.functions.iter().enumerate() {
        let checker = Checker { module, function, id: FunctionId(index as u32) };
        checker.check().map_err(|fault| format!("in {}: {fault}", function.name))?;
    }
    Ok(())
}

/// As [`check`], for a module that is to be written out: no pseudo-operation is left.
pub fn check_lowered(module: &Module) -> Result<(), String> {
    check(module)?;
    for function in &module.functions {
        if let Some(left) = function.body().find(|&value| function[value].op.is_pseudo()) {
            return Err(format!("in {}: `{}` was not lowered", function.name, module.describe(function, left)));
        }
    }
    Ok(())
}

struct Checker<'m> {
    module: &'m Module,
    function: &'m Function,
    id: FunctionId,
}

impl Checker<'_> {
    fn check(&self) -> Result<(), String> {
        let function = self.function;
        let cfg = Cfg::new(function);
        let (dominators, definitions) = (Dominators::new(&cfg), Definitions::new(function));
        let describe = |value| self.module.describe(function, value);
        for &block in cfg.order() {
            let available = |value: Value, position: u32| match definitions.place(value) {
                Some((defining, earlier)) if defining == block => earlier < position,
                Some((defining, _)) => cfg.is_reachable(defining) && dominators.dominates(defining, block),
                None => function.as_constant(value).is_some(),
            };
            for (&value, position) in function[block].body.iter().zip(function[block].params.len() as u32..) {
                if !function[value].args.iter().all(|&arg| available(arg, position)) {
                    return Err(format!("`{}` uses a value that does not dominate it", describe(value)));
                }
                if definitions.place(value) != Some((block, position)) || !self.is_well_formed(&function[value], block)
                {
                    return Err(format!("`{}` is ill-formed", describe(value)));
                }
            }
            let terminator = &function[block].terminator;
            if !terminator.uses().all(|value| available(value, u32::MAX)) || !self.is_well_ended(terminator) {
                return Err(format!("the end of b{} is ill-formed", block.0));
            }
        }
        Ok(())
    }

    fn types(&self, values: &[Value]) -> Vec<Type> {
        values.iter().map(|&value| self.function[value].ty).collect()
    }

    fn is_well_ended(&self, terminator: &Terminator) -> bool {
        let operand = terminator.operand().map_or(Type::Void, |value| self.function[value].ty);
        let operand_fits = match terminator {
            Terminator::Branch(..) => operand == Type::Bool,
            Terminator::Return(_) => operand == self.function.result,
            Terminator::Jump(_) | Terminator::Unreachable => true,
        };
        operand_fits
            && terminator.edges().iter().all(|edge| {
                edge.target != BlockId::ENTRY
                    && !edge.args.iter().any(|&arg| matches!(self.function[arg].ty, Type::Tuple(_)))
                    && self.types(&edge.args) == self.types(&self.function[edge.target].params)
            })
    }

    fn is_well_formed(&self, inst: &Inst, block: BlockId) -> bool {
        use Type::{Bool, I32, I64, Ptr, Void};
        let (ty, args) = (inst.ty, self.types(&inst.args));
        let in_kernel = self.id == FunctionId::KERNEL;
        let storable =
            |ty: Type, align: u32| !matches!(ty, Void | Bool | Ptr(_) | Type::Tuple(_)) && align >= ty.bytes();
        match (inst.op, &args[..]) {
            (Op::Unary(op), &[x]) => x == ty && if op == Unary::FNeg { ty.is_float() } else { ty.is_int() },
            (Op::Binary(op), &[x, y]) => x == ty && y == ty && binary_takes(op, ty),
            (Op::Compare(op), &[x, y]) => {
                let floats = matches!(op, Compare::FEq | Compare::FNe | Compare::FLt | Compare::FLe);
                ty == Bool && x == y && if floats { x.is_float() } else { x.is_int() }
            }
            (Op::Cast(op), &[from]) => cast_takes(op, from, ty),
            (Op::Select, &[Bool, x, y]) => x == ty && y == ty && !matches!(ty, Type::Tuple(_)),
            (Op::Math(Math::Ldexp | Math::Pown), args) => ty.is_float() && args == [ty, I32],
            (Op::Math(function), args) => ty.is_float() && args == &[ty; 3][..function.arity()],
            (Op::PermuteBytes, [I32, I32, I32]) => ty == I32,
            (Op::SineAndCosine, &[x]) => x.is_float() && Tuple::new(&[x, x]).map(Type::Tuple) == Some(ty),
            (Op::Result(index), &[Type::Tuple(all)]) => all.members().nth(index.into()) == Some(ty),
            (Op::Pack, lanes @ &[lane, ..]) => {
                let vector = Type::Vector { bits: lane.bits() as u8, lanes: lanes.len() as u8 };
                lane.is_int() && ty == vector && lanes.iter().all(|&other| other == lane)
            }
            (Op::Lane(lane), &[Type::Vector { bits, lanes }]) => lane < lanes && ty == Type::int(bits.into()),
            (Op::Ptx { .. }, args) => !args.iter().chain([&ty]).any(|ty| matches!(ty, Bool | Type::I8 | Type::F16)),
            (Op::Offset { .. }, &[pointer @ Ptr(_), I64]) => pointer == ty,
            (Op::Alloca(_) | Op::Stack, []) => ty == Ptr(Space::Private) && block == BlockId::ENTRY,
            (Op::SharedVariable(index), []) => ty == Ptr(Space::Shared) && (index as usize) < self.module.shared.len(),
            (Op::Load { align }, [Ptr(_)]) => storable(ty, align),
            (Op::Store { align }, &[Ptr(_), value]) => ty == Void && storable(value, align),
            (Op::Atomic(op, _), [Ptr(Space::Global | Space::Shared), operands @ ..]) => atomic_takes(op, operands, ty),
            (Op::Fence(_), []) => ty == Void,
            (Op::Barrier, []) => ty == Void && in_kernel,
            (Op::Query(_, dimension), []) => matches!(ty, I32 | I64) && dimension < 3,
            (Op::Call(id), args) => self.module.functions.get(id.index()).is_some_and(|callee| {
                id > self.id
                    && callee.result == ty
                    && callee.params().iter().map(|&param| &callee[param].ty).eq(args.iter())
            }),
            (Op::Warp(op), args) => in_kernel && op.signature() == (args, ty),
            (Op::Matrix(op @ Matrix::Load { .. }), [Ptr(_)]) => in_kernel && ty == op.result(),
            (Op::Matrix(op @ Matrix::MultiplyAdd(mma)), args) => {
                in_kernel && ty == op.result() && args == vec![mma.word(); mma.words().iter().sum()]
            }
            (Op::Copy(AsyncCopy::Start { .. }), [Ptr(_), Ptr(_), I32])
            | (Op::Copy(AsyncCopy::Commit), [])
            | (Op::Copy(AsyncCopy::Wait), [I32]) => ty == Void,
            (Op::SharedAddress, [Ptr(_)]) => ty == I32,
            (Op::SharedPointer, [I32]) => ty == Ptr(Space::Flat),
            (Op::SubGroup { op: SubGroup::Ballot, .. }, args) => in_kernel && args == [Bool] && ty == I64,
            (Op::SubGroup { .. }, args) => in_kernel && args.iter().all(|&arg| arg == ty),
            (Op::Clock, []) => ty == I64,
            (Op::Sleep, [I32]) => ty == Void,
            (Op::StackSize | Op::PtxCapability, []) => ty == I32,
            (Op::Symbol(symbol), []) => [Ptr(Space::Flat), Ptr(symbol.space())].contains(&ty),
            (Op::IsIn(_), [Ptr(_)]) => ty == Bool,
            (Op::GetVariable(_), []) => ty != Void,
            (Op::SetVariable(_), [_]) | (Op::Exit, []) => ty == Void,
            (Op::Cut, []) => ty == Void && in_kernel,
            (Op::Probe(_), args) => in_kernel && (ty == Void || args.first() == Some(&ty)),
            _ => false,
        }
    }
}

fn binary_takes(op: Binary, ty: Type) -> bool {
    match op {
        Binary::FAdd | Binary::FSub | Binary::FMul | Binary::FDiv => ty.is_float(),
        Binary::SDot | Binary::UDot | Binary::SUDot => ty == Type::I32,
        Binary::And | Binary::Or | Binary::Xor => ty.is_int() || ty == Type::Bool,
        _ => ty.is_int(),
    }
}

fn cast_takes(op: Cast, from: Type, to: Type) -> bool {
    let converts = |int, float| matches!(int, Type::I32 | Type::I64) && matches!(float, Type::F32 | Type::F64);
    match op {
        Cast::Trunc => from.is_int() && to.is_int() && from.bits() > to.bits(),
        Cast::ZExt | Cast::SExt => from.is_int() && to.is_int() && from.bits() < to.bits(),
        Cast::FloatResize => from.is_float() && to.is_float() && from != to,
        Cast::FloatToUnsigned | Cast::FloatToSigned => converts(to, from),
        Cast::UnsignedToFloat | Cast::SignedToFloat => converts(from, to),
        Cast::Bitcast => from.bits() == to.bits() && (from.is_int() && to.is_float() || from.is_float() && to.is_int()),
        Cast::PtrToInt => from.space().is_some() && to == Type::I64,
        Cast::IntToPtr => from == Type::I64 && to.space().is_some(),
    }
}

fn atomic_takes(op: Atomic, operands: &[Type], ty: Type) -> bool {
    let is_word = |ty| matches!(ty, Type::I32 | Type::I64);
    match op {
        Atomic::Load => is_word(ty) && operands.is_empty(),
        Atomic::Store => ty == Type::Void && matches!(operands, &[value] if is_word(value)),
        Atomic::CompareExchange => is_word(ty) && operands == [ty, ty],
        Atomic::FAdd => matches!(ty, Type::F32 | Type::F64) && operands == [ty],
        Atomic::Increment | Atomic::Decrement => ty == Type::I32 && operands == [ty],
        _ => is_word(ty) && operands == [ty],
    }
}
