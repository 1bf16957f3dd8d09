//! Calls of functions, directly or through pointers, and the choice among intrinsics and primitives.

use kernel_ir::{Binary, Compare, FunctionId, Layout, Op, Terminator, Type, Value};
use rustc_hash::FxHashSet;
use smallvec::smallvec;

use super::Result;
use super::function::{Translator, result_type};
use super::memory::Access;
use super::parts::{self, Parts};
use super::transfers::{Source, Transfer};
use crate::error::{Refusal, demangle};
use crate::llvm::{self, Kind, Opcode, Place, Ty};
use crate::prepare::assembly::{NO_ASSEMBLY, REFUSAL_ATTRIBUTE};
use crate::prepare::library;
use crate::scalar;

pub const NO_VARIADICS: &str = "a kernel cannot call a variadic function other than printf";

impl<'m> Translator<'_, 'm> {
    pub fn call(&mut self, call: llvm::Value<'m>) -> Result<Parts> {
        if call.callee().kind() == Kind::LLVMInlineAsmValueKind {
            return self.assembly(call);
        }
        let function = call.called_function();
        let name = function.map(llvm::Value::name).unwrap_or_default();
        match function {
            Some(function) if function.is_declaration() => self.external_call(call, &name),
            _ if call.callee_type().is_variadic() => Err(Refusal::new(NO_VARIADICS)),
            Some(function) if !same_signature(function.value_type(), call.callee_type()) => {
                Err(Refusal::new(format!("'{}' is called with another type than it has", demangle(&name))))
            }
            _ => self.ordinary_call(call, function),
        }
    }

    /// Empty assembly only hides values from the optimiser, which has run by now.
    fn assembly(&mut self, call: llvm::Value<'m>) -> Result<Parts> {
        let (template, constraints) = call.callee().assembly();
        if !template.trim().is_empty() {
            return Err(Refusal::new(call.text_attribute(REFUSAL_ATTRIBUTE).unwrap_or(NO_ASSEMBLY.into())));
        }
        // An output that is also an input has an input constraint with its number.
        let inputs = constraints.split(',').filter(|it| it.starts_with("=*") || !it.starts_with(['=', '~']));
        let tied = inputs.zip(call.arguments()).filter(|(constraint, _)| constraint.parse::<u32>().is_ok());
        let outputs = self.flatten(tied.map(|(_, argument)| argument))?;
        let is_complete = outputs.iter().map(|&it| self.b.ty(it)).eq(parts::types(call.ty())?);
        if is_complete { Ok(outputs.into()) } else { Err(Refusal::new(NO_ASSEMBLY)) }
    }

    fn external_call(&mut self, call: llvm::Value<'m>, name: &str) -> Result<Parts> {
        if let Some(intrinsic) = name.strip_prefix("llvm.") {
            return self.intrinsic(call, intrinsic);
        }
        if let Some(primitive) = name.strip_prefix("__hipspv_")
            && let Some(result) = self.primitive(call, primitive)?
        {
            return Ok(result);
        }
        if name == "printf" {
            return self.printf(call);
        }
        let hint = "if another file defines it, compile and link with -fgpu-rdc";
        Err(Refusal::new(format!("undefined device function '{}'; {hint}", demangle(name))))
    }

    fn intrinsic(&mut self, call: llvm::Value<'m>, full_name: &str) -> Result<Parts> {
        let words: Vec<&str> = full_name.split('.').collect();
        match words[..] {
            ["lifetime" | "assume" | "dbg" | "donothing" | "sideeffect" | "prefetch" | "invariant" | "fake", ..]
            | ["var", ..]
            | ["experimental", "noalias", ..] => parts::zero(&mut self.b, call.ty()),
            ["expect" | "launder" | "strip" | "ssa" | "annotation" | "ptr" | "arithmetic" | "canonicalize", ..] => {
                self.parts(call.operand(0))
            }
            ["stacksave", ..] => Ok(self.stack_save()),
            ["stackrestore", ..] => self.stack_restore(call),
            [name @ ("memcpy" | "memmove" | "memset"), ..] => self.transfer(call, name),
            ["trap" | "debugtrap" | "ubsantrap"] => Ok(self.call_hook(call, library::TRAP, &[])),
            ["readcyclecounter" | "readsteadycounter"] => Ok(smallvec![self.b.emit(Op::Clock, Type::I64, &[])]),
            ["ptrmask", ..] => {
                let (address, mask) = (self.int(call.operand(0))?, self.int(call.operand(1))?);
                let masked = address.binary(&mut self.b, Binary::And, &mask);
                parts::from_bits(&mut self.b, call.ty(), &masked)
            }
            ["va_start" | "va_copy" | "va_end", ..] => Err(Refusal::new(NO_VARIADICS)),
            ["amdgcn", ref rest @ ..] => {
                let name = rest.join("_");
                Err(Refusal::new(format!("__builtin_amdgcn_{name} needs AMD's hardware, and has no portable form")))
            }
            _ => match self.int_intrinsic(call, &words)? {
                Some(result) => Ok(result),
                None => self.math_intrinsic(call, &words)?.ok_or_else(|| {
                    Refusal::new(format!("the built-in llvm.{full_name} is not supported in device code"))
                }),
            },
        }
    }

    pub fn call_hook(&mut self, call: llvm::Value<'m>, name: &str, args: &[Value]) -> Parts {
        let hook = self.importer.hook(name);
        let results = parts::types(hook.value_type().result()).expect("hooks have plain results");
        let id = self.importer.reach(hook, Some((call, self.id)));
        self.emit_call(id, &results, args).into()
    }

    fn ordinary_call(&mut self, call: llvm::Value<'m>, function: Option<llvm::Value<'m>>) -> Result<Parts> {
        let mut args = Vec::new();
        for (index, argument) in call.arguments().enumerate() {
            match call.type_attribute(Place::Param(index), "byval") {
                Some(ty) => args.push(self.copy_for_callee(argument, ty, call.align_attribute(Place::Param(index)))?),
                None => args.extend(self.parts(argument)?),
            }
        }
        let results = parts::types(call.ty())?;
        let Some(function) = function else { return self.indirect_call(call, &results, &args) };
        let id = self.importer.reach(function, Some((call, self.id)));
        Ok(self.emit_call(id, &results, &args).into())
    }

    fn copy_for_callee(&mut self, pointer: llvm::Value<'m>, ty: Ty<'m>, align: Option<u32>) -> Result<Value> {
        let (size, align) = (self.importer.layout.size(ty), align.unwrap_or(self.importer.layout.align(ty)));
        let (source, copy) = (self.scalar(pointer)?, self.allocate(Layout::new(size as u32, align)));
        let size = self.b.constant(Type::I64, size);
        let source = Source::Memory(Access::aligned(source, align));
        Transfer { target: Access::aligned(copy, align), source }.emit(&mut self.b, size, false);
        Ok(copy)
    }

    fn emit_call(&mut self, id: FunctionId, results: &[Type], args: &[Value]) -> Vec<Value> {
        let slots = (results.len() > 1).then(|| self.allocate(Layout::new(8 * results.len() as u32, 8)));
        let result = self.b.emit(Op::Call(id), result_type(results), &[args, slots.as_slice()].concat());
        let part = |(index, &ty)| slots.map_or(result, |slots| scalar::load_slot(&mut self.b, ty, slots, index));
        results.iter().enumerate().map(part).collect()
    }

    /// OpenCL has no function pointers. Ours are numbers, tested in turn against each function that could be meant.
    fn indirect_call(&mut self, call: llvm::Value<'m>, results: &[Type], args: &[Value]) -> Result<Parts> {
        let address = self.int(call.callee())?.limbs[0];
        let join = self.b.function.add_block();
        let mut candidates = self.importer.variables.addressed_functions();
        candidates.retain(|(function, _)| same_signature(function.value_type(), call.callee_type()));
        if let Some(named) = named_choices(call.callee()) {
            candidates.retain(|(function, _)| named.contains(function));
        }
        for (function, number) in candidates {
            let (matched, other) = (self.b.function.add_block(), self.b.function.add_block());
            let is_meant = self.b.compare_with(Compare::Eq, address, number);
            self.b.branch(is_meant, matched, other);
            self.b.block = matched;
            let id = self.importer.reach(function, Some((call, self.id)));
            let values = self.emit_call(id, results, args);
            self.b.jump(join, &values);
            self.b.block = other;
        }
        self.call_hook(call, library::TRAP, &[]);
        self.b.terminate(Terminator::Unreachable);
        self.b.block = join;
        Ok(results.iter().map(|&ty| self.b.function.add_param(join, ty)).collect())
    }
}

/// The functions that a pointer can lead to, if it only chooses among named ones. The others of its type then stay out
/// of the kernel.
fn named_choices(pointer: llvm::Value) -> Option<Vec<llvm::Value>> {
    let (mut pending, mut seen, mut functions) = (vec![pointer], FxHashSet::default(), Vec::new());
    while let Some(value) = pending.pop().map(llvm::Value::stripped) {
        match value.opcode() {
            _ if !seen.insert(value) => {}
            _ if value.kind() == Kind::LLVMFunctionValueKind => functions.push(value),
            Some(Opcode::LLVMSelect) => pending.extend(value.operands().skip(1)),
            Some(Opcode::LLVMPHI) => pending.extend(value.operands()),
            _ => return None,
        }
    }
    Some(functions)
}

/// Whether two function types agree, address spaces aside.
fn same_signature(first: Ty, second: Ty) -> bool {
    let describe =
        |ty: Ty| ty.params().into_iter().chain([ty.result()]).map(|it| parts::types(it).ok()).collect::<Vec<_>>();
    first == second || !first.is_variadic() && describe(first) == describe(second)
}
