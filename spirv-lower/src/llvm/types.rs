//! Types, and their layout in memory.

use std::marker::PhantomData;

use inkwell::llvm_sys::LLVMTypeKind::*;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::LLVMTypeRef;
use inkwell::llvm_sys::target::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ty<'m> {
    pub(super) raw: LLVMTypeRef,
    module: PhantomData<&'m ()>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape<'m> {
    Void,
    Int(u32),
    Half,
    BFloat,
    Float,
    Double,
    /// With its address space.
    Pointer(u32),
    Vector(Ty<'m>, u32),
    Array(Ty<'m>, u64),
    Struct,
    Other,
}

impl<'m> Ty<'m> {
    pub(super) fn new(raw: LLVMTypeRef) -> Self {
        Self { raw, module: PhantomData }
    }

    pub fn shape(self) -> Shape<'m> {
        let element = || Self::new(ffi!(LLVMGetElementType(self.raw)));
        match ffi!(LLVMGetTypeKind(self.raw)) {
            LLVMVoidTypeKind => Shape::Void,
            LLVMIntegerTypeKind => Shape::Int(ffi!(LLVMGetIntTypeWidth(self.raw))),
            LLVMHalfTypeKind => Shape::Half,
            LLVMBFloatTypeKind => Shape::BFloat,
            LLVMFloatTypeKind => Shape::Float,
            LLVMDoubleTypeKind => Shape::Double,
            LLVMPointerTypeKind => Shape::Pointer(ffi!(LLVMGetPointerAddressSpace(self.raw))),
            LLVMVectorTypeKind => Shape::Vector(element(), ffi!(LLVMGetVectorSize(self.raw))),
            LLVMArrayTypeKind => Shape::Array(element(), ffi!(LLVMGetArrayLength2(self.raw))),
            LLVMStructTypeKind => Shape::Struct,
            _ => Shape::Other,
        }
    }

    /// How many members a struct, an array or a vector has; 0 for other types.
    pub fn member_count(self) -> u64 {
        match self.shape() {
            Shape::Vector(_, count) => count.into(),
            Shape::Array(_, count) => count,
            Shape::Struct => ffi!(LLVMCountStructElementTypes(self.raw)).into(),
            _ => 0,
        }
    }

    /// Of a struct, an array or a vector.
    pub fn member(self, index: u64) -> Self {
        match self.shape() {
            Shape::Vector(element, _) | Shape::Array(element, _) => element,
            _ => {
                assert!(index < self.member_count());
                Self::new(ffi!(LLVMStructGetTypeAtIndex(self.raw, index as u32)))
            }
        }
    }

    /// A vector's element type and length; any other type is one lane of itself.
    pub fn lanes(self) -> (Self, usize) {
        if let Shape::Vector(element, count) = self.shape() { (element, count as usize) } else { (self, 1) }
    }

    /// Of a function type.
    pub fn result(self) -> Self {
        Self::new(ffi!(LLVMGetReturnType(self.raw)))
    }

    /// Of a function type.
    pub fn params(self) -> Vec<Self> {
        let mut params = vec![std::ptr::null_mut(); ffi!(LLVMCountParamTypes(self.raw)) as usize];
        ffi!(LLVMGetParamTypes(self.raw, params.as_mut_ptr()));
        params.into_iter().map(Self::new).collect()
    }

    /// Of a function type.
    pub fn is_variadic(self) -> bool {
        ffi!(LLVMIsFunctionVarArg(self.raw)) != 0
    }

    pub fn to_text(self) -> String {
        super::take_message(ffi!(LLVMPrintTypeToString(self.raw)))
    }
}

#[derive(Clone, Copy)]
pub struct DataLayout<'m> {
    raw: LLVMTargetDataRef,
    module: PhantomData<&'m ()>,
}

impl DataLayout<'_> {
    pub(super) fn new(raw: LLVMTargetDataRef) -> Self {
        Self { raw, module: PhantomData }
    }

    /// The distance between the elements of an array of this type.
    pub fn size(self, ty: Ty) -> u64 {
        ffi!(LLVMABISizeOfType(self.raw, ty.raw))
    }

    pub fn bits(self, ty: Ty) -> u32 {
        ffi!(LLVMSizeOfTypeInBits(self.raw, ty.raw)) as u32
    }

    pub fn align(self, ty: Ty) -> u32 {
        ffi!(LLVMABIAlignmentOfType(self.raw, ty.raw))
    }

    /// Of a struct, an array, or a vector of whole bytes.
    pub fn member_offset(self, ty: Ty, index: u64) -> u64 {
        match ty.shape() {
            Shape::Struct => ffi!(LLVMOffsetOfElement(self.raw, ty.raw, index as u32)),
            Shape::Vector(element, _) => index * u64::from(self.bits(element) / 8),
            _ => index * self.size(ty.member(index)),
        }
    }
}
