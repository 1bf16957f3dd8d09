//! Printing one instruction. A result is assigned to a variable of its type, which truncates it.

use kernel_ir::{Atomic, Binary, Cast, Compare, Flags, Inst, Math, Op, Query, Scope, SubGroup, Type, Unary, Value};

use crate::opencl_c::function::Printer;
use crate::opencl_c::types;

const ALL_MEMORY: &str = "CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE";

impl Printer<'_> {
    pub fn statement(&self, value: Value) -> String {
        match self.function[value] {
            Inst { op: Op::Ptx { text, pure }, .. } => self.inline_ptx(value, text, pure),
            Inst { op: Op::SineAndCosine, ref args, .. } => {
                let [sine, cosine] = [0, 1].map(|index| self.member(value, index));
                format!("{sine} = sincos({}, &{cosine});", self.operand(args[0]))
            }
            Inst { ty: Type::Void, .. } => self.expression(value) + ";",
            _ => format!("{} = {};", self.operand(value), self.expression(value)),
        }
    }

    fn expression(&self, value: Value) -> String {
        let inst = &self.function[value];
        let args: Vec<String> = inst.args.iter().map(|&arg| self.operand(arg)).collect();
        let is_volatile = inst.flags.contains(Flags::VOLATILE);
        match inst.op {
            Op::Unary(op) => unary(op, inst.ty, &args[0]),
            Op::Binary(op) => {
                self.signed_arithmetic(inst, op).unwrap_or_else(|| binary(op, inst.ty, &args[0], &args[1]))
            }
            Op::Compare(op) => compare(op, self.ty(inst.args[0]), &args[0], &args[1]),
            Op::Cast(op) => cast(op, self.ty(inst.args[0]), inst.ty, &args[0]),
            Op::Select => format!("{} ? {} : {}", args[0], args[1], args[2]),
            Op::Math(function @ (Math::Ldexp | Math::Pown)) => {
                format!("{}({}, (int){})", function.name(), args[0], args[1])
            }
            Op::Math(function) => format!("{}({})", function.name(), args.join(", ")),
            Op::Pack => format!("({})({})", types::name(inst.ty), args.join(", ")),
            Op::Lane(lane) => format!("{}.s{lane}", args[0]),
            Op::Result(index) => self.member(inst.args[0], index.into()),
            Op::Offset { scale } => self.offset(inst, scale),
            Op::Alloca(_) => format!("memory{}", value.0),
            Op::SharedVariable(index) => format!("shared{index}"),
            Op::Load { .. } => self.place(inst.args[0], inst.ty, is_volatile),
            Op::Store { .. } => self.assignment(inst, is_volatile),
            Op::Atomic(op, _) => self.atomic(inst, op),
            Op::Fence(Scope::Block) => format!("mem_fence({ALL_MEMORY})"),
            Op::Fence(_) => "device_fence()".into(),
            Op::Barrier if inst.flags.contains(Flags::SHARED_ONLY) => "barrier(CLK_LOCAL_MEM_FENCE)".into(),
            Op::Barrier => format!("barrier({ALL_MEMORY})"),
            Op::SubGroup { op: SubGroup::Shuffle, .. } => format!("intel_sub_group_shuffle({})", args.join(", ")),
            Op::SubGroup { op: SubGroup::NonUniformShuffle, .. } => format!("sub_group_shuffle({})", args.join(", ")),
            Op::SubGroup { op: SubGroup::Ballot, .. } => format!("as_ulong(sub_group_ballot({}).xy)", args[0]),
            Op::SubGroup { op: SubGroup::Sum, .. } => format!("sub_group_reduce_add({})", args[0]),
            Op::SubGroup { op: SubGroup::Barrier, .. } => format!("sub_group_barrier({ALL_MEMORY})"),
            Op::Query(query, dimension) => format!("{}({dimension})", query_function(query)),
            Op::Call(callee) => {
                let args: Vec<String> = args.into_iter().chain(self.shared_arguments()).collect();
                format!("{}({})", self.module[callee].name, args.join(", "))
            }
            op => panic!("OpenCL C cannot hold {op:?}"),
        }
    }

    /// C's signed arithmetic is the only way to tell a driver's optimiser that a result does not wrap.
    fn signed_arithmetic(&self, inst: &Inst, op: Binary) -> Option<String> {
        if !inst.flags.contains(Flags::NO_SIGNED_WRAP) || inst.ty.bits() < 32 {
            return None;
        }
        let (symbol, y) = match (op, self.function.as_constant(inst.args[1])) {
            (Binary::Add | Binary::Sub | Binary::Mul, _) => (symbol(op), self.operand(inst.args[1])),
            (Binary::Shl, Some(count @ 0..31)) => ("*", types::constant(inst.ty, 1 << count)),
            _ => return None,
        };
        Some(signed_operator(inst.ty, &self.operand(inst.args[0]), symbol, &y))
    }

    fn pointer_to(&self, pointer: Value, pointee: &str) -> String {
        let space = self.ty(pointer).space().expect("the operand is a pointer");
        format!("({}){}", types::pointer(space, pointee), self.operand(pointer))
    }

    /// Steps over elements where a type has the size: vectorisers see a unit stride best that way.
    fn offset(&self, inst: &Inst, scale: u32) -> String {
        let (pointer, index) = (inst.args[0], self.operand(inst.args[1]));
        match scale {
            1 => format!("{} + (long){index}", self.operand(pointer)),
            2 | 4 | 8 => {
                let elements = self.pointer_to(pointer, &types::name(Type::int(scale * 8)));
                format!("({})({elements} + (long){index})", types::name(inst.ty))
            }
            _ => format!("{} + (long){index} * {scale}", self.operand(pointer)),
        }
    }

    fn place(&self, pointer: Value, ty: Type, is_volatile: bool) -> String {
        let qualifier = if is_volatile { "volatile " } else { "" };
        format!("*{}", self.pointer_to(pointer, &format!("{qualifier}{}", types::aliasing(ty))))
    }

    fn assignment(&self, inst: &Inst, is_volatile: bool) -> String {
        format!("{} = {}", self.place(inst.args[0], self.ty(inst.args[1]), is_volatile), self.operand(inst.args[1]))
    }

    fn atomic(&self, inst: &Inst, op: Atomic) -> String {
        let name = match op {
            // OpenCL 1.2 has neither. An aligned volatile access is relaxed and atomic on every device.
            Atomic::Load => return self.place(inst.args[0], inst.ty, true),
            Atomic::Store => return self.assignment(inst, true),
            Atomic::Exchange => "xchg",
            Atomic::CompareExchange => "cmpxchg",
            Atomic::Add => "add",
            Atomic::And => "and",
            Atomic::Or => "or",
            Atomic::Xor => "xor",
            Atomic::UMin | Atomic::SMin => "min",
            Atomic::UMax | Atomic::SMax => "max",
            Atomic::FAdd | Atomic::Increment | Atomic::Decrement => panic!("OpenCL C 1.2 has no atomic {op}"),
        };
        let is_signed = matches!(op, Atomic::SMin | Atomic::SMax);
        let ty = if is_signed { types::signed(inst.ty).into() } else { types::name(inst.ty) };
        let prefix = if inst.ty == Type::I64 { "atom" } else { "atomic" };
        let operands: Vec<String> = inst.args[1..].iter().map(|&arg| format!("({ty}){}", self.operand(arg))).collect();
        format!(
            "{prefix}_{name}({}, {})",
            self.pointer_to(inst.args[0], &format!("volatile {ty}")),
            operands.join(", ")
        )
    }

    fn inline_ptx(&self, value: Value, text: &str, pure: bool) -> String {
        let bind = |prefix: &str, (ty, name): (Type, String)| {
            let cast = if ty.space().is_some() { "(ulong)" } else { "" };
            format!("\"{prefix}{}\"({cast}{name})", ptx_constraint(ty))
        };
        let output = Vec::from_iter(self.variables_of(value).into_iter().map(|result| bind("=", result))).join(", ");
        let input = |&arg: &Value| bind("", (self.ty(arg), self.operand(arg)));
        let inputs: Vec<String> = self.function[value].args.iter().map(input).collect();
        let (qualifier, clobbers) = if pure { ("", "") } else { (" volatile", " : \"memory\"") };
        format!("asm{qualifier}({text:?} : {output} : {}{clobbers});", inputs.join(", "))
    }
}

fn ptx_constraint(ty: Type) -> char {
    match ty {
        Type::I16 => 'h',
        Type::I32 => 'r',
        Type::I64 | Type::Ptr(_) => 'l',
        Type::F32 => 'f',
        Type::F64 => 'd',
        _ => panic!("PTX has no register for {ty:?}"),
    }
}

fn query_function(query: Query) -> &'static str {
    match query {
        Query::ThreadIndex => "get_local_id",
        Query::BlockIndex => "get_group_id",
        Query::BlockSize => "get_local_size",
        Query::GridSize => "get_num_groups",
        Query::GlobalIndex => "get_global_id",
    }
}

fn unary(op: Unary, ty: Type, x: &str) -> String {
    match op {
        Unary::FNeg => format!("-{x}"),
        Unary::Popcount => format!("popcount({x})"),
        Unary::LeadingZeros => format!("clz({x})"),
        // `ctz` came with OpenCL 2.0.
        Unary::TrailingZeros => format!("popcount(({})(~{x} & ({x} - 1)))", types::name(ty)),
    }
}

/// The operator, or the name of the built-in function.
fn symbol(op: Binary) -> &'static str {
    match op {
        Binary::Add | Binary::FAdd => "+",
        Binary::Sub | Binary::FSub => "-",
        Binary::Mul | Binary::FMul => "*",
        Binary::UDiv | Binary::SDiv | Binary::FDiv => "/",
        Binary::URem | Binary::SRem => "%",
        Binary::And => "&",
        Binary::Or => "|",
        Binary::Xor => "^",
        Binary::Shl => "<<",
        Binary::LShr | Binary::AShr => ">>",
        Binary::UMulHigh | Binary::SMulHigh => "mul_hi",
        Binary::UMin | Binary::SMin => "min",
        Binary::UMax | Binary::SMax => "max",
        Binary::SDot | Binary::UDot | Binary::SUDot => unreachable!("only SPIR-V keeps dot products"),
    }
}

fn binary(op: Binary, ty: Type, x: &str, y: &str) -> String {
    let symbol = symbol(op);
    match op {
        Binary::UMulHigh | Binary::UMin | Binary::UMax => format!("{symbol}({x}, {y})"),
        Binary::SMulHigh | Binary::SMin | Binary::SMax => format!("{symbol}(({0}){x}, ({0}){y})", types::signed(ty)),
        Binary::SDiv | Binary::SRem | Binary::AShr => signed_operator(ty, x, symbol, y),
        // Narrow integers would be promoted to `int`, which must not overflow.
        _ if matches!(ty, Type::I8 | Type::I16) => format!("(uint){x} {symbol} {y}"),
        _ => format!("{x} {symbol} {y}"),
    }
}

fn signed_operator(ty: Type, x: &str, symbol: &str, y: &str) -> String {
    format!("({0}){x} {symbol} ({0}){y}", types::signed(ty))
}

fn compare(op: Compare, ty: Type, x: &str, y: &str) -> String {
    let symbol = match op {
        Compare::Eq | Compare::FEq => "==",
        Compare::Ne | Compare::FNe => "!=",
        Compare::ULt | Compare::SLt | Compare::FLt => "<",
        Compare::ULe | Compare::SLe | Compare::FLe => "<=",
    };
    if matches!(op, Compare::SLt | Compare::SLe) {
        signed_operator(ty, x, symbol, y)
    } else {
        format!("{x} {symbol} {y}")
    }
}

fn cast(op: Cast, from: Type, to: Type, x: &str) -> String {
    let name = types::name(to);
    match op {
        Cast::SExt | Cast::SignedToFloat => format!("({name})({}){x}", types::signed(from)),
        Cast::FloatToSigned => format!("convert_{}_sat({x})", types::signed(to)),
        Cast::FloatToUnsigned => format!("convert_{name}_sat({x})"),
        Cast::Bitcast => format!("as_{name}({x})"),
        Cast::Trunc | Cast::ZExt | Cast::FloatResize | Cast::UnsignedToFloat | Cast::PtrToInt | Cast::IntToPtr => {
            format!("({name}){x}")
        }
    }
}
