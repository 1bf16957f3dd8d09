//! What an instruction can do. Operands are listed in brackets.

use strum::{Display, EnumString};

use crate::{FunctionId, Layout, Math, Matrix, Space, Symbol, Warp};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// A parameter of a block; those of the entry block are the function's. Listed in no block's body.
    Param,
    /// The bits of a number or a bool, zero-extended, a null pointer, or a vector of zeros. Listed in no block's body.
    Const(u64),
    /// `[x]`
    Unary(Unary),
    /// `[x, y]`, both of the result's type, also for shifts.
    Binary(Binary),
    /// `[x, y]`: integers or floats. Pointers are compared through `PtrToInt`, and bools with `Xor`.
    Compare(Compare),
    /// `[x]`, to the result's type. Never from or to `Bool`.
    Cast(Cast),
    /// `[condition, if true, if false]`
    Select,
    Math(Math),
    /// `[low, high, selector]`, all `I32`: `__byte_perm`. The runtime replaces it.
    PermuteBytes,
    /// `[x]`: two results. Only the runtime makes these, for OpenCL C.
    SineAndCosine,
    /// `[lanes…]`, as a vector.
    Pack,
    /// `[vector]`
    Lane(u8),
    /// `[tuple]`: one result of an instruction that has several.
    Result(u8),
    /// `[pointer, index: I64]`: the address `index * scale` bytes further.
    Offset {
        scale: u32,
    },
    /// Private memory for the duration of the call. Only in the entry block.
    Alloca(Layout),
    /// The address of this element of [`crate::Module::shared`].
    SharedVariable(u32),
    /// `[pointer]`. The alignment is at least the size of the type.
    Load {
        align: u32,
    },
    /// `[pointer, value]`. The alignment is at least the size of the type.
    Store {
        align: u32,
    },
    /// `[pointer, operands…]`, in global or shared memory. Relaxed: ordering comes from `Fence`.
    Atomic(Atomic, Scope),
    /// Orders this thread's accesses to global and shared memory, for observers in the scope.
    Fence(Scope),
    /// `__syncthreads`: waits for the threads of the block that have not returned, and fences at block scope.
    Barrier,
    /// A launch coordinate in dimension 0, 1 or 2, as `I32` or `I64`.
    Query(Query, u8),
    /// `[arguments…]`. The call graph has no cycle.
    Call(FunctionId),
    /// Warp operations with HIP's meaning, which the runtime replaces as the device allows. They and `Barrier` appear
    /// in the entry point only.
    Warp(Warp),
    /// Like `Warp`, an operation of the entry point that the runtime replaces. All the warp's lanes reach it together.
    Matrix(Matrix),
    /// A step of copying into shared memory in the background. The runtime replaces it.
    Copy(AsyncCopy),
    /// The compute capability of a device that takes inline PTX, and 0 for others, as `I32`. It lets code choose what is
    /// fast or right only there. The runtime replaces it with a constant.
    PtxCapability,
    /// An `I64` counter that never goes back and advances while a thread runs. The runtime replaces it where
    /// the device has none.
    Clock,
    /// `[nanoseconds: I32]`: a pause of any length from none to twice that. The runtime replaces it.
    Sleep,
    /// The private memory of an explicit call stack, 16-byte aligned. Only in the entry block. The runtime replaces
    /// it with an `Alloca`.
    Stack,
    /// The size of each `Stack` in bytes, as `I32`. The runtime replaces it with a constant.
    StackSize,
    /// Inline PTX, in which the results are numbered from `%0`, and the operands follow. It takes no `Bool`, `I8` or
    /// `F16`. Only the runtime makes these.
    Ptx {
        text: &'static str,
        pure: bool,
    },
    /// An operation that all work-items of an OpenCL sub-group reach together. The kernel requires sub-groups of this
    /// size. Only the runtime makes these.
    SubGroup {
        op: SubGroup,
        size: u32,
    },

    // The rest are pseudo-operations, which one pass makes and a later one removes.
    /// The address of memory that is not placed yet.
    Symbol(Symbol),
    /// `[pointer]`: whether a flat pointer leads into this space.
    IsIn(Space),
    /// `[pointer]`: the `I32` that stands for a place in shared memory in PTX.
    SharedAddress,
    /// `[address: I32]`: the inverse.
    SharedPointer,
    /// Ends the thread.
    Exit,
    /// Reads a [`crate::ssa::Variable`].
    GetVariable(u32),
    /// `[value]`: writes one.
    SetVariable(u32),
    /// Ends a work-item loop as a barrier does, but nobody waits at it. All threads reach it.
    Cut,
    /// `[operands…]`: marks a place at which a checked kernel notes something. The number says what.
    Probe(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Unary {
    FNeg,
    Popcount,
    /// The width for zero.
    LeadingZeros,
    /// The width for zero.
    TrailingZeros,
}

/// Integer arithmetic wraps. `And`, `Or` and `Xor` also take bools. A shift by the width or more gives some value.
/// Floating-point operations are correctly rounded, and never contracted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Binary {
    Add,
    Sub,
    Mul,
    UMulHigh,
    SMulHigh,
    UDiv,
    SDiv,
    URem,
    SRem,
    And,
    Or,
    Xor,
    Shl,
    LShr,
    AShr,
    UMin,
    UMax,
    SMin,
    SMax,
    /// The sum of the products of the four bytes in two `I32`s, which are signed.
    SDot,
    UDot,
    /// Only the first operand's bytes are signed.
    SUDot,
    FAdd,
    FSub,
    FMul,
    FDiv,
}

impl Binary {
    /// For a dot product, whether each operand's bytes are signed.
    pub fn signs_of_dot(self) -> Option<[bool; 2]> {
        matches!(self, Self::SDot | Self::UDot | Self::SUDot).then_some([self != Self::UDot, self == Self::SDot])
    }
}

/// For "greater", swap the operands; for the other unordered comparisons, negate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Compare {
    Eq,
    Ne,
    ULt,
    ULe,
    SLt,
    SLe,
    /// False if either is NaN, as are `FLt` and `FLe`.
    FEq,
    /// True if either is NaN.
    FNe,
    FLt,
    FLe,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Cast {
    #[strum(serialize = "truncate")]
    Trunc,
    #[strum(serialize = "zext")]
    ZExt,
    #[strum(serialize = "sext")]
    SExt,
    /// Between floating-point types, to nearest even.
    FloatResize,
    /// `F32` or `F64` to `I32` or `I64`, toward zero. Saturates, and NaN gives 0, as on a GPU.
    FloatToUnsigned,
    /// Like `FloatToUnsigned`.
    FloatToSigned,
    /// `I32` or `I64` to `F32` or `F64`, to nearest even.
    UnsignedToFloat,
    /// Like `UnsignedToFloat`.
    SignedToFloat,
    /// Between an integer and a float of one size.
    Bitcast,
    /// To `I64`.
    PtrToInt,
    /// From `I64`. Only the runtime makes one that gives a shared or a private pointer.
    IntToPtr,
}

/// On `I32` or `I64`, except `FAdd`, which takes `F32` or `F64`. All but `Store` give the old value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Atomic {
    Load,
    Store,
    Exchange,
    /// `[pointer, expected, new]`; strong.
    CompareExchange,
    Add,
    And,
    Or,
    Xor,
    UMin,
    UMax,
    SMin,
    SMax,
    FAdd,
    /// `[pointer, limit]`, on `I32`: `atomicInc`, which wraps to zero from the limit.
    Increment,
    /// `[pointer, limit]`, on `I32`: `atomicDec`, which wraps to the limit from zero and from above it.
    Decrement,
}

/// PTX's `cp.async`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AsyncCopy {
    /// `[source, target, size: I32]`: fills 4, 8 or 16 aligned bytes with `size` bytes from the source, then zeros.
    Start { bytes: u8, is_cached: bool },
    /// Makes a group of the copies that the thread has started since the last one.
    Commit,
    /// `[count: I32]`: waits for all the thread's groups but the last `count`.
    Wait,
}

impl AsyncCopy {
    /// Each operation, with the name that follows `__hipspv_` in its primitive.
    const NAMED: [(Self, &'static str); 6] = [
        (Self::Start { bytes: 4, is_cached: true }, "start_copy_4"),
        (Self::Start { bytes: 8, is_cached: true }, "start_copy_8"),
        (Self::Start { bytes: 16, is_cached: true }, "start_copy_16"),
        (Self::Start { bytes: 16, is_cached: false }, "start_uncached_copy_16"),
        (Self::Commit, "commit_copies"),
        (Self::Wait, "wait_for_copies"),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED.iter().find(|row| row.0 == self).expect("every copy is named").1
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|row| row.1 == name).map(|row| row.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Scope {
    Block,
    Device,
    System,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Query {
    ThreadIndex,
    BlockIndex,
    BlockSize,
    GridSize,
    /// `BlockIndex * BlockSize + ThreadIndex`. Only the runtime makes these.
    GlobalIndex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum SubGroup {
    /// `[value: I32, lane: I32]`
    Shuffle,
    /// `[integer]`
    Sum,
    /// A `Shuffle` that a part of the sub-group may reach by itself.
    NonUniformShuffle,
    /// `[predicate: Bool]`: of the lanes that reach it, those that passed true, as `I64`.
    Ballot,
    /// Also orders global and shared memory.
    Barrier,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u8 {
        /// On `Add`, `Sub`, `Mul` and `Shl`: the result is not used if it overflows as a signed number.
        const NO_SIGNED_WRAP = 1;
        /// Likewise, as an unsigned number.
        const NO_UNSIGNED_WRAP = 1 << 1;
        /// On `Offset`: the pointer and the result lie in one allocation.
        const IN_BOUNDS = 1 << 2;
        /// On `Load` and `Store`.
        const VOLATILE = 1 << 3;
        /// On `FAdd`, `FSub` and `FMul`: the compiler may form a `Mad`. Not kept in stored SPIR-V.
        const CONTRACT = 1 << 4;
        /// On `Barrier`: it need not order accesses to global memory.
        const SHARED_ONLY = 1 << 5;
        /// On an access to memory: the program's own, in a kernel that is yet to get its checks.
        const CHECKED = 1 << 6;
    }
}

impl Binary {
    pub fn is_integer_division(self) -> bool {
        matches!(self, Self::UDiv | Self::SDiv | Self::URem | Self::SRem)
    }
}

impl Op {
    pub fn symbol(self) -> Option<Symbol> {
        if let Self::Symbol(symbol) = self { Some(symbol) } else { None }
    }

    /// The operations of a family, by the names that their primitives, their text and their SPIR-V share.
    pub fn from_family_name(name: &str) -> Option<Self> {
        let matrix = || Matrix::from_name(name).map(Self::Matrix);
        Warp::from_name(name).map(Self::Warp).or_else(matrix).or_else(|| AsyncCopy::from_name(name).map(Self::Copy))
    }

    pub fn is_pseudo(self) -> bool {
        use Op::*;
        matches!(
            self,
            Symbol(_)
                | IsIn(_)
                | SharedAddress
                | SharedPointer
                | Exit
                | GetVariable(_)
                | SetVariable(_)
                | Cut
                | Probe(_)
        )
    }

    /// Whether it is `__syncthreads` or one of its kin that vote.
    pub fn is_barrier(self) -> bool {
        matches!(self, Self::Barrier | Self::Warp(Warp::BlockAny | Warp::BlockCount))
    }

    /// Whether the result depends on the operands and the thread alone, so that equal instructions can be merged.
    pub fn is_pure(self) -> bool {
        matches!(
            self,
            Self::Const(_)
                | Self::Unary(_)
                | Self::Binary(_)
                | Self::Compare(_)
                | Self::Cast(_)
                | Self::Select
                | Self::Math(_)
                | Self::PermuteBytes
                | Self::SineAndCosine
                | Self::Pack
                | Self::Lane(_)
                | Self::Result(_)
                | Self::Ptx { pure: true, .. }
                | Self::Offset { .. }
                | Self::SharedVariable(_)
                | Self::Query(..)
                | Self::StackSize
                | Self::PtxCapability
        )
    }
}
