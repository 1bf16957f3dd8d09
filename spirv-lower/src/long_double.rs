//! `long double` has 80 bits in 16 bytes on the host, and no device computes with that.
//!
//! Device code is first compiled with the host's type, so that structs which hold one keep their layout. If it then
//! handles no such number, all is well. If it keeps them to itself, it is compiled again with `double` in their place,
//! as GPUs have it. Numbers that the host may read or write too are refused.

use inkwell::context::Context;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::{Error, Location, Refusal};
use crate::llvm::{Kind, Module, Opcode, Place, Shape, Ty, Value};

/// For clang's device pass.
pub const HOST_LONG_DOUBLE_FLAGS: [&str; 2] = ["-Xclang", "-mlong-double-80"];

/// Shows where pointers come from. Unlike instcombine, these keep the types that addresses are computed with.
const PIPELINE: &str = "function(sroa),cgscc(inline,function(sroa)),globaldce";

/// Whether a module that was compiled with [`HOST_LONG_DOUBLE_FLAGS`] must be compiled again without.
pub fn needs_narrow_long_double(bitcode: &[u8], is_relocatable: bool) -> Result<bool, Error> {
    let context = Context::create();
    let mut module = Module::parse(&context, bitcode).map_err(Error::Unreadable)?;
    let handles_any = |module: &Module| module.definitions().flat_map(Value::body).any(handles_one);
    if handles_any(&module) && !is_relocatable {
        // Only what a kernel reaches counts.
        module.definitions().filter(|function| !function.is_kernel()).for_each(Value::make_internal);
        module.run_passes("globaldce").map_err(Error::Bug)?;
    }
    if !handles_any(&module) {
        return Ok(false);
    }
    for kernel in module.definitions().filter(|function| function.is_kernel()) {
        let argument = |(index, param): (usize, Value<'_>)| {
            holds_one(kernel.type_attribute(Place::Param(index), "byref").unwrap_or(param.ty()))
        };
        if kernel.params().enumerate().any(argument) {
            let trace = Vec::from_iter(kernel.location());
            return Err(refusal("a kernel cannot take a long double, also inside a struct or a lambda", kernel, trace));
        }
    }
    if is_relocatable {
        // The other files keep the host's layout.
        refuse_any(&module, "with -fgpu-rdc, device code cannot use a long double inside a struct", |inst| {
            inst.is(Opcode::LLVMGetElementPtr)
                && inst.indexed_type().shape() == Shape::Struct
                && holds_one(inst.indexed_type())
        })?;
    }
    module.run_passes(PIPELINE).map_err(Error::Bug)?;
    let origins = Origins::new(&module);
    refuse_any(&module, "device code cannot use a long double in memory that the host may reach", |inst| {
        addresses(inst).into_iter().any(|address| !origins.is_private(address))
    })?;
    Ok(true)
}

fn refusal(what: &str, function: Value, trace: Vec<Location>) -> Error {
    let reason = format!("{what}: it has 16 bytes on the host and 8 on the device, so use double");
    Error::Refused(Refusal { reason, trace, kernel: function.is_kernel().then(|| function.name()) })
}

fn refuse_any<'m>(module: &'m Module, what: &str, is_at_fault: impl Fn(Value<'m>) -> bool) -> Result<(), Error> {
    module.definitions().try_for_each(|function| {
        let Some(inst) = function.body().find(|&inst| is_at_fault(inst)) else { return Ok(()) };
        let trace = Some(inst.trace()).filter(|trace| trace.first().is_some_and(|place| place.line != 0));
        Err(refusal(what, function, trace.unwrap_or_else(|| Vec::from_iter(function.location()))))
    })
}

fn holds_one(ty: Ty) -> bool {
    match ty.shape() {
        Shape::Array(element, _) => holds_one(element),
        Shape::Struct => (0..ty.member_count()).any(|index| holds_one(ty.member(index))),
        Shape::Other => ty.to_text() == "x86_fp80",
        _ => false,
    }
}

fn handles_one(inst: Value) -> bool {
    holds_one(if inst.is(Opcode::LLVMStore) { inst.operand(0).ty() } else { inst.ty() })
}

/// The pointers through which an instruction relies on the layout of a long double.
fn addresses(inst: Value) -> Vec<Value> {
    match inst.opcode() {
        Some(Opcode::LLVMLoad) if handles_one(inst) => vec![inst.operand(0)],
        Some(Opcode::LLVMStore) if handles_one(inst) => vec![inst.operand(1)],
        Some(Opcode::LLVMGetElementPtr) if holds_one(inst.indexed_type()) => vec![inst.operand(0)],
        _ if inst.called_function().is_some_and(|it| it.name().starts_with("llvm.memcpy.")) => {
            let ends = vec![inst.operand(0), inst.operand(1)];
            if ends.iter().any(|&end| object_type(end).is_some_and(holds_one)) { ends } else { Vec::new() }
        }
        _ => Vec::new(),
    }
}

fn without_offsets(pointer: Value) -> Value {
    let pointer = pointer.stripped();
    if pointer.is(Opcode::LLVMGetElementPtr) { without_offsets(pointer.operand(0)) } else { pointer }
}

fn object_type(pointer: Value) -> Option<Ty> {
    let object = without_offsets(pointer);
    match object.kind() {
        Kind::LLVMGlobalVariableValueKind => Some(object.value_type()),
        _ => object.is(Opcode::LLVMAlloca).then(|| object.allocated_type()),
    }
}

/// Follows pointers back to their objects.
struct Origins<'m> {
    /// What callers pass for each parameter, if they are all known.
    passed: FxHashMap<Value<'m>, Vec<Value<'m>>>,
}

impl<'m> Origins<'m> {
    fn new(module: &'m Module) -> Self {
        let mut passed = FxHashMap::default();
        for function in module.definitions().filter(|it| it.is_local() && !it.is_kernel()) {
            let calls = function.calls();
            if calls.len() == function.users().len() {
                let arguments = |index| calls.iter().map(|call| call.operand(index)).collect();
                passed.extend(function.params().enumerate().map(|(index, param)| (param, arguments(index))));
            }
        }
        Self { passed }
    }

    /// Whether the host surely cannot reach what the pointer leads to.
    fn is_private(&self, pointer: Value<'m>) -> bool {
        let (mut pending, mut seen) = (vec![pointer], FxHashSet::default());
        while let Some(object) = pending.pop().map(without_offsets) {
            let is_on_heap =
                || object.called_function().is_some_and(|it| matches!(&*it.name(), "malloc" | "_Znwm" | "_Znam"));
            match (object.kind(), object.opcode()) {
                _ if !seen.insert(object) || is_on_heap() => {}
                (_, Some(Opcode::LLVMAlloca)) | (Kind::LLVMConstantPointerNullValueKind, _) => {}
                (Kind::LLVMGlobalVariableValueKind, _)
                    if object.is_shared() || object.is_local() && object.is_read_only() => {}
                (_, Some(Opcode::LLVMPHI)) => pending.extend(object.operands()),
                (_, Some(Opcode::LLVMSelect)) => pending.extend(object.operands().skip(1)),
                _ if let Some(arguments) = self.passed.get(&object) => pending.extend(arguments),
                _ => return false,
            }
        }
        true
    }
}
