//! Reading, linking, changing and optimising a module.

use std::ffi::{CStr, CString, c_char, c_void};
use std::iter::successors;
use std::ptr::null_mut;

use inkwell::context::Context;
use inkwell::llvm_sys::LLVMDiagnosticSeverity;
use inkwell::llvm_sys::bit_reader::LLVMGetBitcodeModuleInContext2;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::error::{LLVMDisposeErrorMessage, LLVMErrorRef, LLVMGetErrorMessage};
use inkwell::llvm_sys::linker::LLVMLinkModules2;
use inkwell::llvm_sys::prelude::*;
use inkwell::llvm_sys::target::LLVMGetModuleDataLayout;
use inkwell::llvm_sys::transforms::pass_builder::*;
use inkwell::memory_buffer::MemoryBuffer;

use super::{Builder, DataLayout, Ty, Value, take_message};

pub struct Module<'c> {
    context: &'c Context,
    inner: inkwell::module::Module<'c>,
}

fn c_string(text: &str) -> CString {
    CString::new(text).expect("names and pipelines have no NUL")
}

impl<'c> Module<'c> {
    /// From bitcode or text.
    pub fn parse(context: &'c Context, bytes: &[u8]) -> Result<Self, String> {
        let buffer = MemoryBuffer::create_from_memory_range_copy(bytes, "device code");
        let inner = context.create_module_from_ir(buffer).map_err(|error| error.to_string())?;
        Ok(Self { context, inner })
    }

    /// Reads a function's body only when it is linked into another module.
    pub fn parse_lazily(context: &'c Context, bitcode: &'static [u8]) -> Self {
        let buffer =
            ffi!(LLVMCreateMemoryBufferWithMemoryRange(bitcode.as_ptr().cast(), bitcode.len(), c"".as_ptr(), 0));
        let mut raw = null_mut();
        assert_eq!(ffi!(LLVMGetBitcodeModuleInContext2(context.raw(), buffer, &mut raw)), 0, "unreadable bitcode");
        Self { context, inner: ffi!(inkwell::module::Module::new(raw)) }
    }

    pub(super) fn raw(&self) -> LLVMModuleRef {
        self.inner.as_mut_ptr()
    }

    /// Runs `action` and gives the errors that LLVM reported meanwhile, which would otherwise end the process.
    fn collect_errors(&self, action: impl FnOnce()) -> Result<(), String> {
        extern "C" fn collect(diagnostic: LLVMDiagnosticInfoRef, errors: *mut c_void) {
            if matches!(ffi!(LLVMGetDiagInfoSeverity(diagnostic)), LLVMDiagnosticSeverity::LLVMDSError) {
                let text = take_message(ffi!(LLVMGetDiagInfoDescription(diagnostic)));
                // SAFETY: the handler is installed only while the list below lives, and nothing else uses the list.
                unsafe { &mut *errors.cast::<Vec<String>>() }.push(text);
            }
        }
        let mut errors: Vec<String> = Vec::new();
        ffi!(LLVMContextSetDiagnosticHandler(self.context.raw(), Some(collect), (&raw mut errors).cast()));
        action();
        ffi!(LLVMContextSetDiagnosticHandler(self.context.raw(), None, null_mut()));
        if errors.is_empty() { Ok(()) } else { Err(errors.join("; ")) }
    }

    pub fn link(&mut self, other: Self) -> Result<(), String> {
        // The linker frees it.
        let other = std::mem::ManuallyDrop::new(other);
        self.collect_errors(|| _ = ffi!(LLVMLinkModules2(self.raw(), other.raw())))
    }

    /// Runs a pipeline in the syntax of `opt -passes`. No target is given: ours is whichever driver comes later.
    pub fn run_passes(&mut self, pipeline: &str) -> Result<(), String> {
        self.run(pipeline, |passes, options| ffi!(LLVMRunPasses(self.raw(), passes, null_mut(), options)))
    }

    /// Runs function passes on the functions that `wanted` picks.
    pub fn run_passes_where(&mut self, pipeline: &str, wanted: impl Fn(Value) -> bool) -> Result<(), String> {
        self.definitions().filter(|&function| wanted(function)).try_for_each(|function| {
            self.run(pipeline, |passes, options| {
                ffi!(LLVMRunPassesOnFunction(function.raw, passes, null_mut(), options))
            })
        })
    }

    fn run(
        &self,
        pipeline: &str,
        run: impl FnOnce(*const c_char, LLVMPassBuilderOptionsRef) -> LLVMErrorRef,
    ) -> Result<(), String> {
        let (pipeline, options) = (c_string(pipeline), ffi!(LLVMCreatePassBuilderOptions()));
        let mut error = null_mut();
        let reported = self.collect_errors(|| error = run(pipeline.as_ptr(), options));
        ffi!(LLVMDisposePassBuilderOptions(options));
        if error.is_null() {
            return reported;
        }
        let message = ffi!(LLVMGetErrorMessage(error));
        let text = ffi!(CStr::from_ptr(message)).to_string_lossy().into_owned();
        ffi!(LLVMDisposeErrorMessage(message));
        Err(text)
    }

    pub fn to_text(&self) -> String {
        self.inner.to_string()
    }

    /// How the text of a module for the same target begins.
    pub fn target_lines(&self) -> String {
        let [layout, triple] =
            [LLVMGetDataLayoutStr, LLVMGetTarget].map(|get| ffi!(CStr::from_ptr(get(self.raw()))).to_string_lossy());
        format!("target datalayout = \"{layout}\"\ntarget triple = \"{triple}\"\n")
    }

    #[cfg(test)]
    pub fn verify(&self) -> Result<(), String> {
        self.inner.verify().map_err(|error| error.to_string())
    }

    pub fn data_layout(&self) -> DataLayout<'_> {
        DataLayout::new(ffi!(LLVMGetModuleDataLayout(self.raw())))
    }

    pub fn functions(&self) -> impl Iterator<Item = Value<'_>> {
        let first = Value::new(ffi!(LLVMGetFirstFunction(self.raw())));
        successors(first, |function| Value::new(ffi!(LLVMGetNextFunction(function.raw))))
    }

    pub fn definitions(&self) -> impl Iterator<Item = Value<'_>> {
        self.functions().filter(|function| !function.is_declaration())
    }

    pub fn variables(&self) -> impl Iterator<Item = Value<'_>> {
        let first = Value::new(ffi!(LLVMGetFirstGlobal(self.raw())));
        successors(first, |variable| Value::new(ffi!(LLVMGetNextGlobal(variable.raw))))
    }

    pub fn function(&self, name: &str) -> Option<Value<'_>> {
        Value::new(ffi!(LLVMGetNamedFunctionWithLength(self.raw(), name.as_ptr().cast(), name.len())))
    }

    pub fn variable(&self, name: &str) -> Option<Value<'_>> {
        Value::new(ffi!(LLVMGetNamedGlobalWithLength(self.raw(), name.as_ptr().cast(), name.len())))
    }

    /// This module's function with the name of `model`, which is another module's; declared if need be.
    pub fn declare_like(&self, model: Value) -> Value<'_> {
        self.function(&model.name()).unwrap_or_else(|| {
            let name = c_string(&model.name());
            let function = Value::of(ffi!(LLVMAddFunction(self.raw(), name.as_ptr(), model.value_type().raw)));
            ffi!(LLVMSetFunctionCallConv(function.raw, LLVMGetFunctionCallConv(model.raw)));
            function
        })
    }

    /// Declares a function that takes one value and gives none.
    pub fn declare_sink(&self, name: &str, param: Ty) -> Value<'_> {
        let ty = ffi!(LLVMFunctionType(LLVMVoidTypeInContext(self.context.raw()), [param.raw].as_mut_ptr(), 1, 0));
        Value::of(ffi!(LLVMAddFunction(self.raw(), c_string(name).as_ptr(), ty)))
    }

    /// LLVM's number for a synchronisation scope.
    pub fn scope_id(&self, name: &str) -> u32 {
        ffi!(LLVMGetSyncScopeID(self.context.raw(), name.as_ptr().cast(), name.len()))
    }

    /// `pointer` as a pointer of type `ty`, which may lie in another address space.
    pub fn cast_pointer_before(&self, instruction: Value, pointer: Value, ty: Ty) -> Value<'_> {
        Builder::before(self, instruction).cast_pointer(pointer, ty)
    }
}
