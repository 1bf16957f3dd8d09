//! How the IR's notions are spelt in SPIR-V. The writer reads these tables from left to right, the reader the other
//! way.

use kernel_ir::{Atomic, Binary, Cast, Compare, Flags, Math, Op, Query, Scope, Space, Unary};
use rspirv::grammar::OPENCL_STD_100_INSTRUCTION_TABLE;
use rspirv::spirv::{self, BuiltIn, Decoration, Op as Opcode, OpenclStd100Op as Std, StorageClass};

pub fn encode<K: PartialEq + Copy, V: Copy>(table: &[(K, V)], key: K) -> Option<V> {
    table.iter().find(|row| row.0 == key).map(|row| row.1)
}

pub fn decode<K: Copy, V: Copy + AsWord>(table: &[(K, V)], word: u32) -> Option<K> {
    table.iter().find(|row| row.1.word() == word).map(|row| row.0)
}

pub trait AsWord {
    fn word(self) -> u32;
}

macro_rules! enums_as_words {
    ($($name:ty),*) => {
        $(impl AsWord for $name {
            fn word(self) -> u32 {
                self as u32
            }
        })*
    };
}

enums_as_words!(Opcode, Std, BuiltIn, Decoration, StorageClass, spirv::Scope);

/// Instructions whose operands are exactly the IR's.
pub const CORE: &[(Op, Opcode)] = &[
    (Op::Unary(Unary::FNeg), Opcode::FNegate),
    (Op::Binary(Binary::Add), Opcode::IAdd),
    (Op::Binary(Binary::Sub), Opcode::ISub),
    (Op::Binary(Binary::Mul), Opcode::IMul),
    (Op::Binary(Binary::UDiv), Opcode::UDiv),
    (Op::Binary(Binary::SDiv), Opcode::SDiv),
    (Op::Binary(Binary::URem), Opcode::UMod),
    (Op::Binary(Binary::SRem), Opcode::SRem),
    (Op::Binary(Binary::And), Opcode::BitwiseAnd),
    (Op::Binary(Binary::Or), Opcode::BitwiseOr),
    (Op::Binary(Binary::Xor), Opcode::BitwiseXor),
    (Op::Binary(Binary::Shl), Opcode::ShiftLeftLogical),
    (Op::Binary(Binary::LShr), Opcode::ShiftRightLogical),
    (Op::Binary(Binary::AShr), Opcode::ShiftRightArithmetic),
    (Op::Binary(Binary::FAdd), Opcode::FAdd),
    (Op::Binary(Binary::FSub), Opcode::FSub),
    (Op::Binary(Binary::FMul), Opcode::FMul),
    (Op::Binary(Binary::FDiv), Opcode::FDiv),
    (Op::Compare(Compare::Eq), Opcode::IEqual),
    (Op::Compare(Compare::Ne), Opcode::INotEqual),
    (Op::Compare(Compare::ULt), Opcode::ULessThan),
    (Op::Compare(Compare::ULe), Opcode::ULessThanEqual),
    (Op::Compare(Compare::SLt), Opcode::SLessThan),
    (Op::Compare(Compare::SLe), Opcode::SLessThanEqual),
    (Op::Compare(Compare::FEq), Opcode::FOrdEqual),
    (Op::Compare(Compare::FNe), Opcode::FUnordNotEqual),
    (Op::Compare(Compare::FLt), Opcode::FOrdLessThan),
    (Op::Compare(Compare::FLe), Opcode::FOrdLessThanEqual),
    // The reader tells these two apart by the widths.
    (Op::Cast(Cast::ZExt), Opcode::UConvert),
    (Op::Cast(Cast::Trunc), Opcode::UConvert),
    (Op::Cast(Cast::SExt), Opcode::SConvert),
    (Op::Cast(Cast::FloatResize), Opcode::FConvert),
    (Op::Cast(Cast::FloatToUnsigned), Opcode::ConvertFToU),
    (Op::Cast(Cast::FloatToSigned), Opcode::ConvertFToS),
    (Op::Cast(Cast::UnsignedToFloat), Opcode::ConvertUToF),
    (Op::Cast(Cast::SignedToFloat), Opcode::ConvertSToF),
    (Op::Cast(Cast::Bitcast), Opcode::Bitcast),
    (Op::Cast(Cast::PtrToInt), Opcode::ConvertPtrToU),
    (Op::Cast(Cast::IntToPtr), Opcode::ConvertUToPtr),
    (Op::Select, Opcode::Select),
    (Op::Pack, Opcode::CompositeConstruct),
];

/// These have one more operand, which says that words hold four bytes.
pub const DOT_PRODUCTS: &[(Op, Opcode)] = &[
    (Op::Binary(Binary::SDot), Opcode::SDot),
    (Op::Binary(Binary::UDot), Opcode::UDot),
    (Op::Binary(Binary::SUDot), Opcode::SUDot),
];

/// These take the place of [`CORE`]'s when the result is a bool.
pub const LOGICAL: &[(Op, Opcode)] = &[
    (Op::Binary(Binary::And), Opcode::LogicalAnd),
    (Op::Binary(Binary::Or), Opcode::LogicalOr),
    (Op::Binary(Binary::Xor), Opcode::LogicalNotEqual),
];

pub const EXTENDED_SET: &str = "OpenCL.std";

const EXTENDED: &[(Op, Std)] = &[
    (Op::Unary(Unary::Popcount), Std::popcount),
    (Op::Unary(Unary::LeadingZeros), Std::clz),
    (Op::Unary(Unary::TrailingZeros), Std::ctz),
    (Op::Binary(Binary::UMulHigh), Std::u_mul_hi),
    (Op::Binary(Binary::SMulHigh), Std::s_mul_hi),
    (Op::Binary(Binary::UMin), Std::u_min),
    (Op::Binary(Binary::UMax), Std::u_max),
    (Op::Binary(Binary::SMin), Std::s_min),
    (Op::Binary(Binary::SMax), Std::s_max),
];

/// The number of an operation in [`EXTENDED_SET`].
pub fn encode_extended(op: Op) -> Option<u32> {
    let Op::Math(function) = op else { return encode(EXTENDED, op).map(AsWord::word) };
    OPENCL_STD_100_INSTRUCTION_TABLE.iter().find(|entry| entry.opname == function.name()).map(|it| it.opcode.into())
}

pub fn decode_extended(number: u32) -> Option<Op> {
    let math = || Math::from_name(OPENCL_STD_100_INSTRUCTION_TABLE.lookup_opcode(number)?.opname).map(Op::Math);
    decode(EXTENDED, number).or_else(math)
}

const IMPORT_PREFIX: &str = "__hipspv_";

const IMPORTS: &[(Op, &str)] = &[
    (Op::Stack, "stack"),
    (Op::StackSize, "stack_size"),
    (Op::PtxCapability, "ptx_capability"),
    (Op::Sleep, "sleep"),
    (Op::PermuteBytes, "permute_bytes"),
    (Op::Atomic(Atomic::Increment, Scope::Block), "atomic_increment_block"),
    (Op::Atomic(Atomic::Increment, Scope::Device), "atomic_increment"),
    (Op::Atomic(Atomic::Increment, Scope::System), "atomic_increment_system"),
    (Op::Atomic(Atomic::Decrement, Scope::Block), "atomic_decrement_block"),
    (Op::Atomic(Atomic::Decrement, Scope::Device), "atomic_decrement"),
    (Op::Atomic(Atomic::Decrement, Scope::System), "atomic_decrement_system"),
];

/// The name of the imported function that stands for an operation.
pub fn encode_import(op: Op) -> Option<String> {
    let name = match op {
        Op::Warp(_) | Op::Matrix(_) | Op::Copy(_) => op.to_string(),
        _ => encode(IMPORTS, op)?.into(),
    };
    Some(format!("{IMPORT_PREFIX}{name}"))
}

/// What follows a dot only tells overloads apart.
pub fn decode_import(name: &str) -> Option<Op> {
    let name = name.strip_prefix(IMPORT_PREFIX)?.split('.').next()?;
    IMPORTS.iter().find(|row| row.1 == name).map(|row| row.0).or_else(|| Op::from_family_name(name))
}

pub const ATOMICS: &[(Atomic, Opcode)] = &[
    (Atomic::Load, Opcode::AtomicLoad),
    (Atomic::Store, Opcode::AtomicStore),
    (Atomic::Exchange, Opcode::AtomicExchange),
    (Atomic::CompareExchange, Opcode::AtomicCompareExchange),
    (Atomic::Add, Opcode::AtomicIAdd),
    (Atomic::And, Opcode::AtomicAnd),
    (Atomic::Or, Opcode::AtomicOr),
    (Atomic::Xor, Opcode::AtomicXor),
    (Atomic::UMin, Opcode::AtomicUMin),
    (Atomic::UMax, Opcode::AtomicUMax),
    (Atomic::SMin, Opcode::AtomicSMin),
    (Atomic::SMax, Opcode::AtomicSMax),
    (Atomic::FAdd, Opcode::AtomicFAddEXT),
];

pub const SCOPES: &[(Scope, spirv::Scope)] = &[
    (Scope::Block, spirv::Scope::Workgroup),
    (Scope::Device, spirv::Scope::Device),
    (Scope::System, spirv::Scope::CrossDevice),
];

pub const SPACES: &[(Space, StorageClass)] = &[
    (Space::Global, StorageClass::CrossWorkgroup),
    (Space::Shared, StorageClass::Workgroup),
    (Space::Private, StorageClass::Function),
];

pub const QUERIES: &[(Query, BuiltIn)] = &[
    (Query::ThreadIndex, BuiltIn::LocalInvocationId),
    (Query::BlockIndex, BuiltIn::WorkgroupId),
    (Query::BlockSize, BuiltIn::WorkgroupSize),
    (Query::GridSize, BuiltIn::NumWorkgroups),
    (Query::GlobalIndex, BuiltIn::GlobalInvocationId),
];

pub const WRAPS: &[(Flags, Decoration)] =
    &[(Flags::NO_SIGNED_WRAP, Decoration::NoSignedWrap), (Flags::NO_UNSIGNED_WRAP, Decoration::NoUnsignedWrap)];
