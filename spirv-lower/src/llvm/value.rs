//! Instructions, constants, arguments, blocks and globals, which LLVM all calls values.

use std::ffi::c_char;
use std::iter::successors;
use std::marker::PhantomData;

use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::*;
use inkwell::llvm_sys::{LLVMCallConv, LLVMGEPFlagInBounds, LLVMLinkage, LLVMVisibility};

use super::{FloatPredicate, IntPredicate, Kind, Opcode, Ordering, Shape, Ty, Update, bytes_from, text_from};

unsafe extern "C" {
    // llvm-sys declares the second parameter as a number.
    fn LLVMGetRawDataValues(constant: LLVMValueRef, size: *mut usize) -> *const c_char;
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value<'m> {
    pub(super) raw: LLVMValueRef,
    module: PhantomData<&'m ()>,
}

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    pub struct FastMath: u32 {
        const RECIPROCAL = inkwell::llvm_sys::LLVMFastMathAllowReciprocal;
        const CONTRACT = inkwell::llvm_sys::LLVMFastMathAllowContract;
        const APPROXIMATE = inkwell::llvm_sys::LLVMFastMathApproxFunc;
    }
}

/// Defines methods that are one call of the C API each.
macro_rules! getters {
    ($($(#[$note:meta])* $name:ident: $result:ty = $function:ident $(=> $convert:expr)?;)*) => {
        $($(#[$note])* pub fn $name(self) -> $result {
            $($convert)?(ffi!($function(self.raw)))
        })*
    };
}

fn is_true(answer: LLVMBool) -> bool {
    answer != 0
}

/// Any value.
impl<'m> Value<'m> {
    pub(super) fn new(raw: LLVMValueRef) -> Option<Self> {
        (!raw.is_null()).then_some(Self { raw, module: PhantomData })
    }

    pub(super) fn of(raw: LLVMValueRef) -> Self {
        Self::new(raw).expect("LLVM gave no value")
    }

    fn of_block(raw: LLVMBasicBlockRef) -> Option<Self> {
        (!raw.is_null()).then(|| Self::of(ffi!(LLVMBasicBlockAsValue(raw))))
    }

    getters! {
        kind: Kind = LLVMGetValueKind;
        ty: Ty<'m> = LLVMTypeOf => Ty::new;
        to_text: String = LLVMPrintValueToString => super::take_message;
    }

    pub fn name(self) -> String {
        text_from(|length| ffi!(LLVMGetValueName2(self.raw, length)))
    }

    /// Of an instruction or a constant expression; `None` for other values.
    pub fn opcode(self) -> Option<Opcode> {
        match self.kind() {
            Kind::LLVMInstructionValueKind => Some(ffi!(LLVMGetInstructionOpcode(self.raw))),
            Kind::LLVMConstantExprValueKind => Some(ffi!(LLVMGetConstOpcode(self.raw))),
            _ => None,
        }
    }

    pub fn is(self, opcode: Opcode) -> bool {
        self.opcode() == Some(opcode)
    }

    /// One entry for each use.
    pub fn users(self) -> Vec<Self> {
        let present = |it: LLVMUseRef| (!it.is_null()).then_some(it);
        successors(present(ffi!(LLVMGetFirstUse(self.raw))), |&it| present(ffi!(LLVMGetNextUse(it))))
            .map(|it| Self::of(ffi!(LLVMGetUser(it))))
            .collect()
    }

    pub fn replace_uses_with(self, other: Self) {
        assert!(self.ty() == other.ty());
        ffi!(LLVMReplaceAllUsesWith(self.raw, other.raw));
    }

    /// Looks through casts between address spaces, and through aliases.
    pub fn stripped(self) -> Self {
        let transparent = self.is(Opcode::LLVMAddrSpaceCast) || self.kind() == Kind::LLVMGlobalAliasValueKind;
        if transparent { self.operand(0).stripped() } else { self }
    }

    /// Frees an instruction or a variable that has no uses.
    pub fn erase(self) {
        match self.kind() {
            Kind::LLVMGlobalVariableValueKind => ffi!(LLVMDeleteGlobal(self.raw)),
            _ => ffi!(LLVMInstructionEraseFromParent(self.raw)),
        }
    }
}

/// Instructions and constant expressions.
impl<'m> Value<'m> {
    pub fn operands(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        (0..ffi!(LLVMGetNumOperands(self.raw)) as u32).map(move |index| Self::of(ffi!(LLVMGetOperand(self.raw, index))))
    }

    pub fn operand(self, index: usize) -> Self {
        assert!(index < self.operands().len());
        Self::of(ffi!(LLVMGetOperand(self.raw, index as u32)))
    }

    pub fn set_operand(self, index: usize, operand: Self) {
        ffi!(LLVMSetOperand(self.raw, index as u32, operand.raw));
    }

    getters! {
        /// Of an instruction.
        next: Option<Self> = LLVMGetNextInstruction => Self::new;
        /// Of an instruction.
        previous: Option<Self> = LLVMGetPreviousInstruction => Self::new;
        /// Of a global, an alloca or a memory access.
        align: u32 = LLVMGetAlignment;
        /// Of a memory access.
        is_volatile: bool = LLVMGetVolatile => is_true;
        /// Of a load, a store, a fence or an atomicrmw.
        ordering: Ordering = LLVMGetOrdering;
        /// Of a cmpxchg.
        success_ordering: Ordering = LLVMGetCmpXchgSuccessOrdering;
        /// Of a cmpxchg.
        failure_ordering: Ordering = LLVMGetCmpXchgFailureOrdering;
        /// Of an atomic instruction.
        scope_id: u32 = LLVMGetAtomicSyncScopeID;
        /// Of an atomicrmw.
        update: Update = LLVMGetAtomicRMWBinOp;
        /// Of an icmp.
        int_predicate: IntPredicate = LLVMGetICmpPredicate;
        /// Of an fcmp.
        float_predicate: FloatPredicate = LLVMGetFCmpPredicate;
        /// Of an add, a sub, a mul or a shl instruction.
        has_no_signed_wrap: bool = LLVMGetNSW => is_true;
        /// Of an add, a sub, a mul or a shl instruction.
        has_no_unsigned_wrap: bool = LLVMGetNUW => is_true;
        /// Of a zext or a uitofp.
        is_non_negative: bool = LLVMGetNNeg => is_true;
        /// Of an or.
        is_disjoint: bool = LLVMGetIsDisjoint => is_true;
        /// Of an alloca.
        allocated_type: Ty<'m> = LLVMGetAllocatedType => Ty::new;
        /// Of a getelementptr.
        indexed_type: Ty<'m> = LLVMGetGEPSourceElementType => Ty::new;
        /// Of a call.
        callee: Self = LLVMGetCalledValue => Self::of;
        /// Of a call.
        callee_type: Ty<'m> = LLVMGetCalledFunctionType => Ty::new;
    }

    /// Of an instruction: the function that holds it.
    pub fn function(self) -> Self {
        Self::of(ffi!(LLVMGetBasicBlockParent(LLVMGetInstructionParent(self.raw))))
    }

    /// Of a load or a store.
    pub fn set_access(self, align: u32, is_volatile: bool) {
        ffi!(LLVMSetAlignment(self.raw, align));
        ffi!(LLVMSetVolatile(self.raw, is_volatile.into()));
    }

    /// Of an instruction. Gives whether it had metadata of this kind.
    pub fn remove_metadata(self, name: &str) -> bool {
        let context = ffi!(LLVMGetTypeContext(self.ty().raw));
        let kind = ffi!(LLVMGetMDKindIDInContext(context, name.as_ptr().cast(), name.len() as u32));
        let had = !ffi!(LLVMGetMetadata(self.raw, kind)).is_null();
        ffi!(LLVMSetMetadata(self.raw, kind, std::ptr::null_mut()));
        had
    }

    /// Of a getelementptr.
    pub fn is_in_bounds(self) -> bool {
        ffi!(LLVMGEPGetNoWrapFlags(self.raw)) & LLVMGEPFlagInBounds != 0
    }

    pub fn fast_math(self) -> FastMath {
        let has_flags = is_true(ffi!(LLVMCanValueUseFastMathFlags(self.raw)));
        FastMath::from_bits_truncate(if has_flags { ffi!(LLVMGetFastMathFlags(self.raw)) } else { 0 })
    }

    /// Of an extractvalue or an insertvalue.
    pub fn indices(self) -> Vec<u32> {
        ffi!(std::slice::from_raw_parts(LLVMGetIndices(self.raw), LLVMGetNumIndices(self.raw) as usize)).to_vec()
    }

    /// Of a shufflevector: the lane that each result comes from, or `None` if that is left open.
    pub fn shuffle_mask(self) -> impl Iterator<Item = Option<usize>> {
        (0..ffi!(LLVMGetNumMaskElements(self.raw))).map(move |it| ffi!(LLVMGetMaskValue(self.raw, it)).try_into().ok())
    }

    /// Of a phi: each block, and the value that comes from it.
    pub fn incoming(self) -> impl Iterator<Item = (Self, Self)> {
        let block = move |index| Self::of_block(ffi!(LLVMGetIncomingBlock(self.raw, index))).expect("a block");
        (0..).zip(self.operands()).map(move |(index, value)| (block(index), value))
    }

    /// Of a terminator.
    pub fn successors(self) -> impl DoubleEndedIterator<Item = Self> {
        (0..ffi!(LLVMGetNumSuccessors(self.raw)))
            .filter_map(move |it| Self::of_block(ffi!(LLVMGetSuccessor(self.raw, it))))
    }

    /// Of a call.
    pub fn arguments(self) -> impl Iterator<Item = Self> {
        self.operands().take(ffi!(LLVMGetNumArgOperands(self.raw)) as usize)
    }

    /// Of inline assembly: its text and its constraints.
    pub fn assembly(self) -> (String, String) {
        let template = text_from(|length| ffi!(LLVMGetInlineAsmAsmString(self.raw, length)));
        (template, text_from(|length| ffi!(LLVMGetInlineAsmConstraintString(self.raw, length))))
    }

    /// The function that this value calls, if it is a direct call.
    pub fn called_function(self) -> Option<Self> {
        let callee = self.is(Opcode::LLVMCall).then(|| self.callee().stripped())?;
        (callee.kind() == Kind::LLVMFunctionValueKind).then_some(callee)
    }

    /// Makes a call go to another function of the same type.
    pub fn set_callee(self, function: Self) {
        assert!(self.callee_type() == function.value_type());
        self.set_operand(self.operands().len() - 1, function);
        ffi!(LLVMSetInstructionCallConv(self.raw, LLVMGetFunctionCallConv(function.raw)));
    }
}

/// Constants.
impl<'m> Value<'m> {
    /// Of a struct, an array or a vector.
    pub fn element(self, index: u64) -> Self {
        Self::of(ffi!(LLVMGetAggregateElement(self.raw, index as u32)))
    }

    /// Of a ConstantDataArray.
    pub fn raw_data(self) -> Vec<u8> {
        bytes_from(|length| ffi!(LLVMGetRawDataValues(self.raw, length)))
    }

    /// The zero-extended value, if this is an integer constant of at most 64 bits.
    pub fn as_u64(self) -> Option<u64> {
        let fits = self.kind() == Kind::LLVMConstantIntValueKind && matches!(self.ty().shape(), Shape::Int(..=64));
        fits.then(|| ffi!(LLVMConstIntGetZExtValue(self.raw)))
    }

    /// The sign-extended value, if this is an integer constant of at most 64 bits.
    pub fn as_i64(self) -> Option<i64> {
        self.as_u64().map(|_| ffi!(LLVMConstIntGetSExtValue(self.raw)))
    }

    /// The `bits` bits of a scalar integer or floating-point constant, lowest word first.
    pub fn words(self, bits: u32) -> Vec<u64> {
        let int_type = ffi!(LLVMIntTypeInContext(LLVMGetTypeContext(self.ty().raw), bits));
        let int = Self::of(ffi!(LLVMConstBitCast(self.raw, int_type)));
        if let Some(word) = int.as_u64() {
            return vec![word];
        }
        // The C API gives wider numbers only as text, such as "i128 -5".
        let text = int.to_text();
        let number = text.rsplit(' ').next().unwrap_or_default();
        let sign = if number.starts_with('-') { -1 } else { 1 };
        let mut words = vec![0; bits.div_ceil(64) as usize];
        for digit in number.chars().filter_map(|it| it.to_digit(10)) {
            let mut carry = sign * i128::from(digit);
            for word in &mut words {
                let sum = i128::from(*word) * 10 + carry;
                (*word, carry) = (sum as u64, sum >> 64);
            }
        }
        words[(bits as usize - 1) / 64] &= u64::MAX >> (bits.next_multiple_of(64) - bits);
        words
    }
}

/// Functions, variables and blocks.
impl<'m> Value<'m> {
    getters! {
        is_declaration: bool = LLVMIsDeclaration => is_true;
        /// What a variable holds, or a function's type.
        value_type: Ty<'m> = LLVMGlobalGetValueType => Ty::new;
        /// Of a variable.
        initialiser: Option<Self> = LLVMGetInitializer => Self::new;
        /// Of a variable.
        is_read_only: bool = LLVMIsGlobalConstant => is_true;
    }

    /// Of a variable: whether it is `__shared__`.
    pub fn is_shared(self) -> bool {
        self.ty().shape() == Shape::Pointer(3)
    }

    /// Whether other modules cannot see the name.
    pub fn is_local(self) -> bool {
        matches!(ffi!(LLVMGetLinkage(self.raw)), LLVMLinkage::LLVMInternalLinkage | LLVMLinkage::LLVMPrivateLinkage)
    }

    fn set_linkage(self, linkage: LLVMLinkage) {
        ffi!(LLVMSetVisibility(self.raw, LLVMVisibility::LLVMDefaultVisibility));
        ffi!(inkwell::llvm_sys::comdat::LLVMSetComdat(self.raw, std::ptr::null_mut()));
        ffi!(LLVMSetLinkage(self.raw, linkage));
    }

    /// Lets the optimiser change or drop a definition.
    pub fn make_internal(self) {
        self.set_linkage(LLVMLinkage::LLVMInternalLinkage);
    }

    /// Keeps a definition as it is, even without uses.
    pub fn make_external(self) {
        self.set_linkage(LLVMLinkage::LLVMExternalLinkage);
    }

    /// Lets the linker take a definition only where it is needed and missing.
    pub fn make_on_demand(self) {
        self.set_linkage(LLVMLinkage::LLVMLinkOnceODRLinkage);
    }

    /// Has the linker take a definition that several files may hold, even if none uses it.
    pub fn keep_if_on_demand(self) {
        if ffi!(LLVMGetLinkage(self.raw)) == LLVMLinkage::LLVMLinkOnceODRLinkage {
            self.set_linkage(LLVMLinkage::LLVMWeakODRLinkage);
        }
    }

    /// Of a variable: the host may write it.
    pub fn is_externally_initialised(self) -> bool {
        ffi!(LLVMIsExternallyInitialized(self.raw)) != 0
    }

    /// Of a function.
    pub fn is_kernel(self) -> bool {
        ffi!(LLVMGetFunctionCallConv(self.raw)) == LLVMCallConv::LLVMSPIRKERNELCallConv as u32
    }

    /// Of a function.
    pub fn params(self) -> impl Iterator<Item = Self> {
        (0..ffi!(LLVMCountParams(self.raw))).map(move |index| Self::of(ffi!(LLVMGetParam(self.raw, index))))
    }

    /// Of a function.
    pub fn blocks(self) -> impl Iterator<Item = Self> {
        let next = |block: &Self| Self::of_block(ffi!(LLVMGetNextBasicBlock(LLVMValueAsBasicBlock(block.raw))));
        successors(Self::of_block(ffi!(LLVMGetFirstBasicBlock(self.raw))), next)
    }

    /// Of an instruction.
    pub fn is_in_entry_block(self) -> bool {
        ffi!(LLVMGetPreviousBasicBlock(LLVMGetInstructionParent(self.raw))).is_null()
    }

    /// Of a block.
    pub fn instructions(self) -> impl Iterator<Item = Self> {
        successors(Self::new(ffi!(LLVMGetFirstInstruction(LLVMValueAsBasicBlock(self.raw)))), |it| it.next())
    }

    /// Of a block.
    pub fn terminator(self) -> Self {
        Self::of(ffi!(LLVMGetBasicBlockTerminator(LLVMValueAsBasicBlock(self.raw))))
    }

    /// The instructions of all blocks of a function.
    pub fn body(self) -> impl Iterator<Item = Self> {
        self.blocks().flat_map(Self::instructions)
    }

    /// The direct calls of a function.
    pub fn calls(self) -> Vec<Self> {
        self.users().into_iter().filter(|user| user.is(Opcode::LLVMCall) && user.callee() == self).collect()
    }
}
