//! Arithmetic, comparisons and choices.

use kernel_ir::{Binary, Builder, Compare, Flags, Math, Op, Type, Unary, Value};
use smallvec::smallvec;

use super::function::Translator;
use super::parts::{self, Parts};
use super::{Result, float};
use crate::llvm::{self, FastMath, FloatPredicate, IntPredicate, Kind, Opcode, Shape};

impl<'m> Translator<'_, 'm> {
    pub fn int_arithmetic(&mut self, inst: llvm::Value<'m>) -> Result<Parts> {
        let (op, flags) = int_operation(inst);
        self.map_lanes(inst.operands(), |b, lanes| {
            if lanes[0].ty.shape() == Shape::Int(1) && matches!(op, Binary::And | Binary::Or | Binary::Xor) {
                return smallvec![b.binary(op, lanes[0].value(), lanes[1].value())];
            }
            let (x, y) = (lanes[0].int(b), lanes[1].int(b));
            let result = x.binary(b, op, &y);
            if result.is_native() {
                b.function[result.limbs[0]].flags = flags;
            }
            result.into_parts(b)
        })
    }

    pub fn float_arithmetic(&mut self, inst: llvm::Value<'m>) -> Result<Parts> {
        let (opcode, fast) = (inst.opcode(), inst.fast_math());
        self.map_lanes(inst.operands(), |b, lanes| {
            let ty = b.ty(lanes[0].value());
            let args: Parts = lanes.iter().map(|lane| float::for_arithmetic(b, lane.value())).collect();
            let result = match opcode {
                Some(Opcode::LLVMFNeg) => b.emit(Op::Unary(Unary::FNeg), b.ty(args[0]), &args),
                Some(Opcode::LLVMFAdd) => contractible(b, Binary::FAdd, &args, fast),
                Some(Opcode::LLVMFSub) => contractible(b, Binary::FSub, &args, fast),
                Some(Opcode::LLVMFMul) => contractible(b, Binary::FMul, &args, fast),
                Some(Opcode::LLVMFDiv) if ty == Type::F32 && fast.contains(FastMath::APPROXIMATE) => {
                    b.math(Math::NativeDivide, &args)
                }
                Some(Opcode::LLVMFDiv) => b.binary(Binary::FDiv, args[0], args[1]),
                _ => {
                    let args: Parts = args.iter().map(|&arg| float::at_least_float(b, arg)).collect();
                    b.math(Math::Fmod, &args)
                }
            };
            smallvec![float::resize(b, result, ty)]
        })
    }

    pub fn int_comparison(&mut self, inst: llvm::Value<'m>) -> Result<Parts> {
        use IntPredicate::*;
        let (op, [left, right]) = match inst.int_predicate() {
            LLVMIntEQ => (Compare::Eq, [0, 1]),
            LLVMIntNE => (Compare::Ne, [0, 1]),
            LLVMIntULT => (Compare::ULt, [0, 1]),
            LLVMIntULE => (Compare::ULe, [0, 1]),
            LLVMIntUGT => (Compare::ULt, [1, 0]),
            LLVMIntUGE => (Compare::ULe, [1, 0]),
            LLVMIntSLT => (Compare::SLt, [0, 1]),
            LLVMIntSLE => (Compare::SLe, [0, 1]),
            LLVMIntSGT => (Compare::SLt, [1, 0]),
            LLVMIntSGE => (Compare::SLe, [1, 0]),
        };
        self.map_lanes([inst.operand(left), inst.operand(right)], |b, lanes| {
            // Pointers stay pointers until their spaces are known: a comparison lets no address escape.
            if matches!(lanes[0].ty.shape(), Shape::Pointer(_)) {
                return smallvec![b.compare(op, lanes[0].value(), lanes[1].value())];
            }
            let (x, y) = (lanes[0].int(b), lanes[1].int(b));
            smallvec![x.compare(b, op, &y)]
        })
    }

    pub fn float_comparison(&mut self, inst: llvm::Value<'m>) -> Result<Parts> {
        let predicate = inst.float_predicate();
        self.map_lanes(inst.operands(), |b, lanes| {
            let [x, y] = [0, 1].map(|index| float::for_arithmetic(b, lanes[index].value()));
            smallvec![compare_floats(b, predicate, x, y)]
        })
    }

    pub fn select(&mut self, inst: llvm::Value<'m>) -> Result<Parts> {
        self.map_lanes(inst.operands(), |b, lanes| parts::select(b, lanes[0].value(), &lanes[1].parts, &lanes[2].parts))
    }
}

fn int_operation(inst: llvm::Value) -> (Binary, Flags) {
    use Opcode::*;
    let is_instruction = inst.kind() == Kind::LLVMInstructionValueKind;
    let op = match inst.opcode().expect("an instruction") {
        // LLVM writes a sum that cannot carry as an `or`, in which drivers do not see a stride.
        LLVMOr if inst.is_disjoint() && inst.ty().lanes().0.shape() != Shape::Int(1) => {
            return (Binary::Add, Flags::NO_SIGNED_WRAP | Flags::NO_UNSIGNED_WRAP);
        }
        LLVMAdd => Binary::Add,
        LLVMSub => Binary::Sub,
        LLVMMul => Binary::Mul,
        LLVMUDiv => Binary::UDiv,
        LLVMSDiv => Binary::SDiv,
        LLVMURem => Binary::URem,
        LLVMSRem => Binary::SRem,
        LLVMShl => Binary::Shl,
        LLVMLShr => Binary::LShr,
        LLVMAShr => Binary::AShr,
        LLVMAnd => Binary::And,
        LLVMOr => Binary::Or,
        _ => Binary::Xor,
    };
    let mut flags = Flags::empty();
    if is_instruction && matches!(op, Binary::Add | Binary::Sub | Binary::Mul | Binary::Shl) {
        flags.set(Flags::NO_SIGNED_WRAP, inst.has_no_signed_wrap());
        flags.set(Flags::NO_UNSIGNED_WRAP, inst.has_no_unsigned_wrap());
    }
    (op, flags)
}

fn contractible(b: &mut Builder, op: Binary, args: &[Value], fast: FastMath) -> Value {
    let result = b.binary(op, args[0], args[1]);
    b.function[result].flags.set(Flags::CONTRACT, fast.contains(FastMath::CONTRACT));
    result
}

fn compare_floats(b: &mut Builder, predicate: FloatPredicate, x: Value, y: Value) -> Value {
    use FloatPredicate::*;
    let either = |b: &mut Builder, op, first: [Value; 2], second: [Value; 2]| {
        let [first, second] = [first, second].map(|[x, y]| b.compare(op, x, y));
        b.binary(Binary::Or, first, second)
    };
    // Each predicate, and its opposite.
    let result = match predicate {
        LLVMRealUNE => b.compare(Compare::FNe, x, y),
        LLVMRealOEQ => b.compare(Compare::FEq, x, y),
        LLVMRealOLT | LLVMRealUGE => b.compare(Compare::FLt, x, y),
        LLVMRealOLE | LLVMRealUGT => b.compare(Compare::FLe, x, y),
        LLVMRealOGT | LLVMRealULE => b.compare(Compare::FLt, y, x),
        LLVMRealOGE | LLVMRealULT => b.compare(Compare::FLe, y, x),
        LLVMRealONE | LLVMRealUEQ => either(b, Compare::FLt, [x, y], [y, x]),
        LLVMRealUNO | LLVMRealORD => either(b, Compare::FNe, [x, x], [y, y]),
        LLVMRealPredicateFalse | LLVMRealPredicateTrue => b.constant(Type::Bool, 0),
    };
    let is_opposite = matches!(
        predicate,
        LLVMRealUGE | LLVMRealUGT | LLVMRealULE | LLVMRealULT | LLVMRealUEQ | LLVMRealORD | LLVMRealPredicateTrue
    );
    if is_opposite { b.not(result) } else { result }
}
