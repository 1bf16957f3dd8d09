//! Making constants, and inserting instructions.

use std::marker::PhantomData;

use inkwell::llvm_sys::LLVMRealPredicate;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::*;

use super::{IntPredicate, Module, Opcode, Ordering, Shape, Ty, Value};

impl<'m> Ty<'m> {
    pub fn zero(self) -> Value<'m> {
        Value::of(ffi!(LLVMConstNull(self.raw)))
    }

    /// Of an integer type, or a vector of integers. The number is sign-extended.
    pub fn constant(self, number: i64) -> Value<'m> {
        let (lane, count) = self.lanes();
        assert!(matches!(lane.shape(), Shape::Int(_)));
        let scalar = ffi!(LLVMConstInt(lane.raw, number as u64, (number < 0).into()));
        if lane == self {
            return Value::of(scalar);
        }
        Value::of(ffi!(LLVMConstVector(vec![scalar; count].as_mut_ptr(), count as u32)))
    }

    /// Integers of `bits` bits, in as many lanes as this type has.
    pub fn with_int_lanes(self, bits: u32) -> Self {
        let int = ffi!(LLVMIntTypeInContext(LLVMGetTypeContext(self.raw), bits));
        Self::new(if let Shape::Vector(_, count) = self.shape() { ffi!(LLVMVectorType(int, count)) } else { int })
    }

    /// A vector of so many, or the scalar itself for one.
    pub fn repeated(self, count: u32) -> Self {
        if count == 1 { self } else { Self::new(ffi!(LLVMVectorType(self.raw, count))) }
    }
}

/// Inserts instructions before one, with its source location.
pub struct Builder<'m> {
    module: LLVMModuleRef,
    raw: LLVMBuilderRef,
    lifetime: PhantomData<&'m ()>,
}

impl Drop for Builder<'_> {
    fn drop(&mut self) {
        ffi!(LLVMDisposeBuilder(self.raw));
    }
}

impl<'m> Builder<'m> {
    pub fn before(module: &'m Module, instruction: Value) -> Self {
        let raw = ffi!(LLVMCreateBuilderInContext(LLVMGetModuleContext(module.raw())));
        ffi!(LLVMPositionBuilderBefore(raw, instruction.raw));
        Self { module: module.raw(), raw, lifetime: PhantomData }
    }

    pub fn after(module: &'m Module, instruction: Value) -> Self {
        Self::before(module, instruction.next().expect("the instruction does not end its block"))
    }

    pub fn binary(&self, opcode: Opcode, x: Value, y: Value) -> Value<'m> {
        Value::of(ffi!(LLVMBuildBinOp(self.raw, opcode, x.raw, y.raw, c"".as_ptr())))
    }

    pub fn compare(&self, predicate: IntPredicate, x: Value, y: Value) -> Value<'m> {
        Value::of(ffi!(LLVMBuildICmp(self.raw, predicate, x.raw, y.raw, c"".as_ptr())))
    }

    /// Whether a float is no NaN.
    pub fn is_number(&self, x: Value) -> Value<'m> {
        Value::of(ffi!(LLVMBuildFCmp(self.raw, LLVMRealPredicate::LLVMRealORD, x.raw, x.raw, c"".as_ptr())))
    }

    pub fn select(&self, condition: Value, if_true: Value, if_false: Value) -> Value<'m> {
        Value::of(ffi!(LLVMBuildSelect(self.raw, condition.raw, if_true.raw, if_false.raw, c"".as_ptr())))
    }

    pub fn truncate(&self, value: Value, ty: Ty) -> Value<'m> {
        Value::of(ffi!(LLVMBuildTrunc(self.raw, value.raw, ty.raw, c"".as_ptr())))
    }

    /// `pointer` as a pointer of type `ty`, which may lie in another address space.
    pub fn cast_pointer(&self, pointer: Value, ty: Ty) -> Value<'m> {
        Value::of(ffi!(LLVMBuildPointerCast(self.raw, pointer.raw, ty.raw, c"".as_ptr())))
    }

    pub fn allocate(&self, ty: Ty) -> Value<'m> {
        Value::of(ffi!(LLVMBuildAlloca(self.raw, ty.raw, c"".as_ptr())))
    }

    pub fn load(&self, ty: Ty, pointer: Value) -> Value<'m> {
        Value::of(ffi!(LLVMBuildLoad2(self.raw, ty.raw, pointer.raw, c"".as_ptr())))
    }

    pub fn store(&self, pointer: Value, value: Value) {
        ffi!(LLVMBuildStore(self.raw, value.raw, pointer.raw));
    }

    pub fn call(&self, function: Value, arguments: &[Value]) -> Value<'m> {
        let mut raws: Vec<_> = arguments.iter().map(|argument| argument.raw).collect();
        let (ty, count) = (function.value_type().raw, raws.len() as u32);
        Value::of(ffi!(LLVMBuildCall2(self.raw, ty, function.raw, raws.as_mut_ptr(), count, c"".as_ptr())))
    }

    /// `overloads` are the types that the intrinsic's full name ends in.
    pub fn call_intrinsic(&self, name: &str, overloads: &[Ty], arguments: &[Value]) -> Value<'m> {
        let id = ffi!(LLVMLookupIntrinsicID(name.as_ptr().cast(), name.len()));
        assert_ne!(id, 0, "{name} is no intrinsic");
        let mut types: Vec<_> = overloads.iter().map(|ty| ty.raw).collect();
        let function = ffi!(LLVMGetIntrinsicDeclaration(self.module, id, types.as_mut_ptr(), types.len()));
        self.call(Value::of(function), arguments)
    }

    /// A fence that binds only the optimiser.
    pub fn compiler_fence(&self) {
        ffi!(LLVMBuildFence(self.raw, Ordering::LLVMAtomicOrderingSequentiallyConsistent, 1, c"".as_ptr()));
    }

    pub fn return_nothing(&self) {
        ffi!(LLVMBuildRetVoid(self.raw));
    }
}
