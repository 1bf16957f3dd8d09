//! Gives a GPU's meaning to what C++ leaves undefined, before LLVM can delete the code around it.
//!
//! clang's flags do some of this: see [`crate::DEVICE_FLAGS`]. Signed overflow stays undefined, as it is for nvcc and
//! hipcc, whose answers come from the same folds.

use crate::CLAMPING_SHIFTS_ATTRIBUTE;
use crate::llvm::{Builder, IntPredicate, Kind, Module, Opcode, Place, Shape, Value};

/// Whose instructions the source was written for.
#[derive(Clone, Copy, PartialEq)]
enum Vendor {
    Nvidia,
    Amd,
}

/// For one translation unit, as clang wrote it.
pub fn define_operations(module: &Module) {
    use Opcode::*;
    for function in module.definitions() {
        let is_cuda = function.text_attribute(CLAMPING_SHIFTS_ATTRIBUTE).is_some();
        let vendor = if is_cuda { Vendor::Nvidia } else { Vendor::Amd };
        forget_references(function, function.params().count());
        let mut replaced = Vec::new();
        for inst in function.body().collect::<Vec<_>>() {
            match inst.opcode() {
                Some(LLVMShl | LLVMLShr | LLVMAShr) => bound_shift(module, inst, vendor),
                Some(LLVMUDiv | LLVMSDiv | LLVMURem | LLVMSRem) => allow_zero_divisor(module, inst, vendor),
                Some(LLVMLoad) if inst.remove_metadata("range") => replaced.extend(read_any_bool(module, inst)),
                Some(LLVMCall) if vendor == Vendor::Nvidia && converts_widely(inst) => {
                    let (lane, float) = (inst.ty().lanes().0, inst.operand(0));
                    let least = if lane.shape() == Shape::Int(32) { i32::MIN.into() } else { i64::MIN };
                    let is_number = Builder::before(module, inst).is_number(float);
                    keep_only_if(module, inst, is_number, inst.ty().constant(least));
                }
                Some(LLVMCall) => replaced.extend(define_call(module, inst)),
                Some(LLVMUnreachable) if lacks_return(function, inst) => {
                    Builder::before(module, inst).return_nothing();
                    replaced.push(inst);
                }
                _ => {}
            }
        }
        replaced.into_iter().for_each(Value::erase);
    }
}

/// A branch on an unset value, or an access through one, makes LLVM drop the path that leaves it unset.
pub fn zero_unset_values(module: &Module) {
    // Vectors and structs are built up from poison.
    let is_unset = |value: Value| match value.kind() {
        Kind::LLVMUndefValueValueKind => true,
        Kind::LLVMPoisonValueKind => value.ty().member_count() == 0,
        _ => false,
    };
    for inst in module.definitions().flat_map(Value::body) {
        // To store an unset value, such as a struct's padding, is to leave the memory alone.
        let skipped = inst.is(Opcode::LLVMStore).into();
        for (index, operand) in inst.operands().enumerate().skip(skipped).filter(|&(_, operand)| is_unset(operand)) {
            inst.set_operand(index, operand.ty().zero());
        }
    }
}

/// Programs bind a reference to an element past the end, or to null, and test before they read it.
fn forget_references(holder: Value, count: usize) {
    for place in (0..count).map(Place::Param).chain([Place::Result]) {
        ["dereferenceable", "dereferenceable_or_null", "nonnull"]
            .iter()
            .for_each(|it| holder.remove_attribute(place, it));
    }
}

/// NVIDIA's shifts clamp their count to the width, and AMD's take it modulo the width.
fn bound_shift(module: &Module, shift: Value, vendor: Vendor) {
    let (ty, count) = (shift.ty(), shift.operand(1));
    let Shape::Int(bits) = ty.lanes().0.shape() else { return };
    if count.as_u64().is_some_and(|count| count < bits.into()) {
        return;
    }
    let (b, last) = (Builder::before(module, shift), ty.constant(i64::from(bits) - 1));
    if vendor == Vendor::Amd && bits.is_power_of_two() {
        return shift.set_operand(1, b.binary(Opcode::LLVMAnd, count, last));
    }
    let is_within = b.compare(IntPredicate::LLVMIntULE, count, last);
    if shift.is(Opcode::LLVMAShr) {
        shift.set_operand(1, b.select(is_within, count, last));
    } else {
        keep_only_if(module, shift, is_within, ty.zero());
    }
}

/// No GPU traps. NVIDIA's quotient and remainder have all bits set, and AMD's mean nothing.
fn allow_zero_divisor(module: &Module, division: Value, vendor: Vendor) {
    let (ty, divisor) = (division.ty(), division.operand(1));
    if divisor.as_u64().is_some_and(|divisor| divisor != 0) {
        return;
    }
    let b = Builder::before(module, division);
    let is_valid = b.compare(IntPredicate::LLVMIntNE, divisor, ty.zero());
    division.set_operand(1, b.select(is_valid, divisor, ty.constant(1)));
    if vendor == Vendor::Nvidia {
        keep_only_if(module, division, is_valid, ty.constant(-1));
    }
}

/// Whether a call makes an integer of a double, or one of 64 bits of a float. Of NaN, NVIDIA's then make the top bit.
fn converts_widely(call: Value) -> bool {
    let Some(name) = call.called_function().map(Value::name) else { return false };
    let intrinsics =
        ["__double2int_", "__double2uint_", "__double2ll_", "__double2ull_", "__float2ll_", "__float2ull_"];
    let is_cast = name.starts_with("llvm.fptosi.sat") || name.starts_with("llvm.fptoui.sat");
    let is_wide = |bits| bits == 64 || bits == 32 && name.ends_with("f64");
    intrinsics.iter().any(|start| name.starts_with(start))
        || is_cast && matches!(call.ty().lanes().0.shape(), Shape::Int(bits) if is_wide(bits))
}

fn keep_only_if(module: &Module, result: Value, condition: Value, otherwise: Value) {
    let choice = Builder::after(module, result).select(condition, result, otherwise);
    result.replace_uses_with(choice);
    choice.set_operand(1, result);
}

/// A `bool` that `memset` filled is true for any byte but zero. Gives the conversions that it has replaced.
fn read_any_bool<'m>(module: &Module, load: Value<'m>) -> Vec<Value<'m>> {
    let mut conversions = load.users();
    conversions.retain(|user| user.is(Opcode::LLVMTrunc) && user.ty().shape() == Shape::Int(1));
    for conversion in &conversions {
        let b = Builder::before(module, *conversion);
        conversion.replace_uses_with(b.compare(IntPredicate::LLVMIntNE, load, load.ty().zero()));
    }
    conversions
}

/// Gives the call if it has replaced it.
fn define_call<'m>(module: &Module, call: Value<'m>) -> Option<Value<'m>> {
    forget_references(call, call.arguments().count());
    let name = call.called_function()?.name();
    match name.split('.').collect::<Vec<_>>()[..] {
        // The flag says that zero, or the least integer, never comes.
        ["llvm", "ctlz" | "cttz" | "abs", ..] => call.set_operand(1, call.operand(1).ty().zero()),
        // GPUs saturate at 32 bits, and cut that result.
        ["llvm", conversion @ ("fptosi" | "fptoui"), "sat", ..]
            if matches!(call.ty().lanes().0.shape(), Shape::Int(..32)) =>
        {
            let (b, float) = (Builder::before(module, call), call.operand(0));
            let overloads = [call.ty().with_int_lanes(32), float.ty()];
            let word = b.call_intrinsic(&format!("llvm.{conversion}.sat"), &overloads, &[float]);
            call.replace_uses_with(b.truncate(word, call.ty()));
            return Some(call);
        }
        _ => {}
    }
    None
}

/// `-fno-strict-return` does not cover a result whose type has a destructor, and so is passed in memory.
fn lacks_return(function: Value, end: Value) -> bool {
    let never_returns = |it: Value| it.is(Opcode::LLVMCall) && it.has_attribute(Place::Function, "noreturn");
    function.params().next().is_some()
        && function.has_attribute(Place::Param(0), "sret")
        && !end.previous().is_some_and(never_returns)
}
