//! Every pass, in order, with its name and its condition.

use formats::bundle::Needs;
use kernel_ir::{Op, simplify};
use opencl_devices::{Quirk, Target, WarpTier};

use super::{Kind, Pass, Run, Unit};
use crate::optimise::cpu::{self, work_item_loops};
use crate::optimise::{self, calls, gpu};
use crate::workarounds::{self, intel, mesa, nvidia, pocl, zink};
use crate::{Error, Geometry, Instrument, instrument, lower, warps};

#[rustfmt::skip]
pub const PASSES: &[Pass] = &[
    // What the launch fixes comes first, so that the analyses of warps see it.
    lowering("split-accesses", always, |u| u.facts.misalignment.into_iter().for_each(|it| lower::misalignment::split(u.module.kernel_mut(), it))),
    // With the top of a call stack promoted, Intel's CPU runtime can crash while it allocates registers.
    optimisation("private-scalars", |u| synchronises(u) && !recurses(u), |u| optimise::private_scalars::run(u.module.kernel_mut())),
    optimisation("constants", always, |u| optimise::constants::run(&mut u.module, &u.kernel.parameters, u.facts)),
    optimisation("descriptors", always, |u| optimise::descriptors::run(u.module.kernel_mut(), u.facts)),
    lowering("block-shape", always, |u| u.facts.block.into_iter().for_each(|it| lower::block_shape::run(&mut u.module, it))),
    lowering("ptx-capability", always, |u| lower::ptx_capability::run(&mut u.module, u.target)),
    lowering("sleeps", always, |u| lower::sleeps::run(&mut u.module, u.target)),
    // As plain accesses, they are ordered and optimised like any.
    lowering("immediate-copies", |u| !has_native_copies(u), lower_copies),
    optimisation("aliasing", always, |u| optimise::aliasing::run(&mut u.module, &u.overlaps)),
    lowering("counts", |u| u.facts.instrument == Some(Instrument::Count), instrument::counts::run),
    lowering("probes", always, |u| u.facts.checks().into_iter().for_each(|it| instrument::probes::run(u, it))),

    // From here on, a barrier has OpenCL's meaning.
    fallible("warps", always, lower_warps),
    workaround(Quirk::WideConversions, |u| intel::wide_conversions::run(&mut u.module)),
    lowering("stack", always, |u| lower::stack::run(&mut u.module, u.facts.stack_size)),
    lowering("checks", always, |u| u.facts.checks().into_iter().for_each(|it| instrument::checks::run(u, it))),
    lowering("clock", always, |u| lower::clock::run(&mut u.module, u.target)),
    lowering("byte-permutes", always, |u| lower::byte_permutes::run(&mut u.module, u.target)),
    lowering("dot-products", always, |u| lower::dot_products::run(&mut u.module, u.target)),

    optimisation("sincos", |u| has_ptx(u) && u.target.fp64, |u| u.module.functions.iter_mut().for_each(gpu::sincos::run)),
    optimisation("approximations", may_flush, |u| u.module.functions.iter_mut().for_each(gpu::approximations::run)),
    optimisation("block-fences", is_cpu, |u| cpu::block_fences::run(u.module.kernel_mut())),
    optimisation("barriers", always, |u| optimise::barriers::run(u.module.kernel_mut(), &u.overlaps)),
    optimisation("arithmetic", always, |u| optimise::arithmetic::run(u.module.kernel_mut(), u.facts)),
    // It shows the vectoriser which accesses are neighbours.
    optimisation("displacements", is_gpu, |u| gpu::displacements::run(u.module.kernel_mut(), u.facts)),
    optimisation("load-store-vectoriser", always, vectorise_accesses),
    optimisation("loop-peeling", has_ptx, |u| gpu::loop_peeling::run(u.module.kernel_mut())),

    // A vectoriser inlines all that it meets.
    optimisation("scalar-calls", |u| may_choose_scalar_code(u) && calls_much(u), |u| u.module.is_scalar |= u.module.sub_group_size().is_none()),
    optimisation("merged-calls", |u| u.target.inlines_calls && calls_much(u), |u| calls::merging::run(&mut u.module)),
    optimisation("kept-calls", |u| !u.target.inlines_calls && calls_much(u), |u| calls::keep(&mut u.module)),
    optimisation("ragged-rows", may_choose_scalar_code, |u| u.module.is_scalar |= cpu::ragged_rows::prevail(&u.module)),
    // Before indices are widened. A driver without scalar code accesses memory lane by lane, and gains nothing.
    optimisation("strided-loops", has_scalar_code, work_item_loops::cut_strided_loops),
    optimisation("lane-loops", |u| may_choose_scalar_code(u) && !recurses(u), work_item_loops::cut_for_lanes),
    // A driver without scalar code sets each vector up by itself, whatever the work-group.
    optimisation("merged-blocks", |u| has_scalar_code(u) && may_keep_work_items(u), merge_blocks),
    optimisation("wide-vectors", is_cpu, widen_vectors),
    optimisation("split-indices", is_cpu, |u| cpu::split_indices::run(u.module.kernel_mut(), u.facts)),
    optimisation("wide-indices", is_cpu, |u| cpu::wide_indices::run(u.module.kernel_mut(), u.facts)),
    optimisation("barrier-loops", |u| is_cpu(u) && may_keep_work_items(u), work_item_loops::run),
    optimisation("lane-arithmetic", is_cpu, work_item_loops::take_out_lanes),
    Pass { kind: Kind::Workaround(Quirk::WorkItemLoops), condition: always, run: Run::Fallible(pocl::work_item_loops::run) },
    lowering("cuts", has_scalar_code, |u| work_item_loops::remove_cuts(u.module.kernel_mut())),
    optimisation("loop-unrotation", lacks_scalar_code, |u| cpu::loop_unrotation::run(u.module.kernel_mut())),
    fallible("folded-blocks", |u| is_gpu(u) && lower::folded_blocks::is_needed(u), lower::folded_blocks::run),

    // The geometry is final. Later passes may only keep it from the driver.
    optimisation("work-group", always, |u| u.module.work_group = u.geometry.work_group),
    lowering("host-pointers", |u| u.facts.host_pointers, lower::host_pointers::run),
    // It must not see the fence that the overflow adds.
    workaround(Quirk::StaleCaches, |u| mesa::stale_caches::run(&mut u.module)),
    lowering("fixed-shared", always, |u| u.facts.fixed_shared.into_iter().for_each(|it| lower::fixed_shared::run(&mut u.module, it))),
    fallible("shared-overflow", lower::shared_overflow::is_needed, lower::shared_overflow::run),
    lowering("async-copies", has_native_copies, lower_copies),
    workaround(Quirk::CachedVolatiles, |u| workarounds::cached_volatiles::run(&mut u.module, u.target)),
    workaround(Quirk::DispatchLoops, |u| u.module.is_scalar |= has_dispatch_loop(u)),
    // No later pass asks for scalar code.
    optimisation("required-vectors", may_choose_scalar_code, work_item_loops::require_vectors),
    // Its branch comes first, and so makes the next one's needless.
    workaround(Quirk::SharedVariables, |u| workarounds::shared_variables::run(&mut u.module)),
    workaround(Quirk::EarlyExits, |u| intel::early_exits::run(u.module.kernel_mut())),
    workaround(Quirk::HoistedPolls, |u| mesa::hoisted_polls::run(&mut u.module, u.target.is_cpu)),
    workaround(Quirk::SpeculatedUniformLoads, |u| mesa::speculated_uniform_loads::run(&mut u.module, u.target.is_cpu)),
    workaround(Quirk::SpeculatedPrivateLoads, |u| intel::speculated_private_loads::run(&mut u.module)),
    workaround(Quirk::HoistedLoads, |u| intel::hoisted_loads::run(&mut u.module)),
    workaround(Quirk::SpeculatedDivisions, |u| workarounds::speculated_divisions::run(&mut u.module)),
    workaround(Quirk::DivisionTraps, |u| pocl::division_traps::run(&mut u.module)),
    lowering("atomics", always, |u| lower::atomics::run(&mut u.module, u.target)),
    workaround(Quirk::UntypedAtomics, |u| zink::untyped_atomics::run(&mut u.module)),

    // Each of these may write floating-point operations that a later one mends.
    lowering("half", always, |u| lower::half::run(&mut u.module, u.target)),
    lowering("fast-intrinsics", is_cpu, |u| lower::fast_intrinsics::run(&mut u.module)),
    lowering("math-library", always, |u| lower::math_library::run(&mut u.module, u.target)),
    workaround(Quirk::ZeroDivisors, |u| mesa::zero_divisors::run(&mut u.module)),
    lowering("rounding", always, |u| lower::rounding::run(&mut u.module, u.target)),
    lowering("fma", |u| !u.target.fused_multiply_add, |u| lower::fma::run(&mut u.module, u.target)),
    lowering("soft-doubles", |u| !u.target.fp64, |u| lower::soft_doubles::run(&mut u.module, u.target)),
    workaround(Quirk::Fabs, |u| mesa::fabs::run(&mut u.module)),
    workaround(Quirk::ZeroDividends, |u| workarounds::zero_dividends::run(&mut u.module)),
    workaround(Quirk::NegativeZeroSelects, |u| nvidia::special_values::hide_negative_zeros(&mut u.module)),
    workaround(Quirk::NanComparisons, |u| nvidia::special_values::hide_negative_bounds(&mut u.module)),
    workaround(Quirk::DoubleRounding, |u| mesa::double_rounding::run(&mut u.module)),
    workaround(Quirk::Copysign, |u| mesa::copysign::run(&mut u.module)),
    workaround(Quirk::Ldexp, |u| mesa::ldexp::run(&mut u.module)),
    workaround(Quirk::ConstantDivisors, |u| zink::constant_divisors::run(&mut u.module)),
    workaround(Quirk::DenormalRsqrt, |u| zink::denormal_rsqrt::run(&mut u.module, u.target)),
    workaround(Quirk::FloatModes, |u| zink::float_modes::run(&mut u.module)),
    workaround(Quirk::TypedConstants, |u| zink::typed_constants::run(&mut u.module)),
    workaround(Quirk::DenormalFmod, |u| intel::denormal_fmod::run(&mut u.module, u.target)),
    workaround(Quirk::NanToInteger, |u| nvidia::nan_to_integer::run(&mut u.module)),
    workaround(Quirk::NanToUnsigned, |u| intel::nan_to_unsigned::run(&mut u.module)),

    lowering("integer-pointers", |u| u.facts.integer_pointers, |u| lower::integer_pointers::run(&mut u.module)),
    // It counts the pointers that are left.
    workaround(Quirk::SolePointer, |u| intel::sole_pointer::run(&mut u.module)),
    lowering("misalignment", has_scalar_code, |u| lower::misalignment::promise_less(&mut u.module)),
    lowering("names", always, |u| lower::names::run(&mut u.module)),
    lowering("simplify", always, |u| u.module.functions.iter_mut().for_each(simplify::run)),

    // These look for forms that simplification makes.
    workaround(Quirk::NegatedSigns, |u| intel::negated_signs::run(&mut u.module)),
    // Our own loops over threads leave the driver no value to keep at a barrier.
    Pass { condition: |u| u.geometry.work_group == u.facts.block, ..workaround(Quirk::UniformNegations, |u| intel::uniform_negations::run(&mut u.module)) },
    workaround(Quirk::NarrowNegations, |u| nvidia::narrow_negations::run(&mut u.module, u.target)),
    workaround(Quirk::IntrinsicWidths, |u| zink::intrinsic_widths::run(&mut u.module)),
    workaround(Quirk::HalfRounding, |u| zink::half_rounding::run(&mut u.module)),
    workaround(Quirk::LoopPointers, |u| u.module.functions.iter_mut().for_each(mesa::loop_pointers::run)),
    workaround(Quirk::PointerCycles, |u| u.module.functions.iter_mut().for_each(intel::pointer_cycles::run)),
    workaround(Quirk::ChosenLocals, |u| mesa::chosen_locals::run(&mut u.module)),
    workaround(Quirk::FunctionCalls, |u| u.module.functions[1..].iter_mut().for_each(|it| _ = it.inline.get_or_insert(true))),
    workaround(Quirk::Joins, |u| intel::joins::run(&mut u.module)),
    optimisation("packed-arguments", |u| u.target.packs_arguments, |u| gpu::packed_arguments::run(&mut u.module)),
    lowering("registers", has_ptx, limit_registers),
];

const fn lowering(name: &'static str, condition: fn(&Unit) -> bool, run: fn(&mut Unit)) -> Pass {
    Pass { kind: Kind::Lowering(name), condition, run: Run::Sure(run) }
}

const fn fallible(name: &'static str, condition: fn(&Unit) -> bool, run: fn(&mut Unit) -> Result<(), Error>) -> Pass {
    Pass { kind: Kind::Lowering(name), condition, run: Run::Fallible(run) }
}

const fn workaround(quirk: Quirk, run: fn(&mut Unit)) -> Pass {
    Pass { kind: Kind::Workaround(quirk), condition: always, run: Run::Sure(run) }
}

const fn optimisation(name: &'static str, condition: fn(&Unit) -> bool, run: fn(&mut Unit)) -> Pass {
    Pass { kind: Kind::Optimisation(name), condition, run: Run::Sure(run) }
}

fn always(_: &Unit) -> bool {
    true
}

fn is_cpu(unit: &Unit) -> bool {
    unit.target.is_cpu
}

fn is_gpu(unit: &Unit) -> bool {
    !unit.target.is_cpu
}

fn has_ptx(unit: &Unit) -> bool {
    unit.target.ptx.is_some()
}

fn may_flush(unit: &Unit) -> bool {
    has_ptx(unit) && unit.kernel.is_fast_math
}

fn has_scalar_code(unit: &Unit) -> bool {
    unit.target.cpu.is_some_and(|cpu| cpu.has_scalar_code)
}

fn lacks_scalar_code(unit: &Unit) -> bool {
    unit.target.cpu.is_some_and(|cpu| !cpu.has_scalar_code)
}

fn may_choose_scalar_code(unit: &Unit) -> bool {
    unit.target.cpu.is_some_and(|cpu| cpu.has_scalar_code && cpu.lanes > 1)
}

fn synchronises(unit: &Unit) -> bool {
    unit.module.instructions().any(|inst| matches!(inst.op, Op::Barrier | Op::Warp(_)))
}

fn recurses(unit: &Unit) -> bool {
    unit.kernel.needs.contains(Needs::STACK)
}

fn calls_much(unit: &Unit) -> bool {
    calls::add_much(&unit.module)
}

fn may_keep_work_items(unit: &Unit) -> bool {
    !unit.target.has(Quirk::WorkItemLoops)
}

/// A loop that picks each iteration's code by a thread's state. Sub-groups need vectors all the same.
fn has_dispatch_loop(unit: &Unit) -> bool {
    let is_state_machine = unit.warps.as_ref().is_some_and(|choice| choice.tier == WarpTier::StateMachine);
    (recurses(unit) || is_state_machine) && unit.module.sub_group_size().is_none()
}

/// Instruments see only plain accesses.
fn has_native_copies(unit: &Unit) -> bool {
    lower::async_copies::are_native(unit.target) && unit.facts.instrument.is_none()
}

fn lower_copies(unit: &mut Unit) {
    let are_native = has_native_copies(unit);
    lower::async_copies::run(&mut unit.module, are_native);
}

fn lower_warps(unit: &mut Unit) -> Result<(), Error> {
    // The emulation ends whatever the masks, and so lets a check report them.
    let is_wary = has_ptx(unit) && unit.sites.may_deadlock();
    let wary = is_wary.then(|| Target { warp_tier: Some(WarpTier::Predicated), ..unit.target.clone() });
    let lower = |unit: &mut Unit| {
        warps::matrices::emulate(unit);
        let target = wary.as_ref().unwrap_or(unit.target);
        unit.warps = warps::run(&mut unit.module, unit.facts.block, unit.warp_size, target, unit.required_tier)?;
        Ok(unit.warps.as_ref().is_none_or(|choice| choice.tier == WarpTier::Native))
    };
    let portable = warps::matrices::use_instructions(unit);
    if let (false, Some(portable)) = (lower(unit)?, portable) {
        unit.module = portable;
        lower(unit)?;
    }
    Ok(())
}

fn vectorise_accesses(Unit { module, kernel, overlaps, facts, target, .. }: &mut Unit) {
    optimise::load_store_vectoriser::run(module, &kernel.parameters, overlaps, facts, target);
}

fn merge_blocks(unit: &mut Unit) {
    if let Some(merging) = cpu::merged_blocks::run(&mut unit.module, unit.facts, unit.target) {
        unit.geometry = Geometry { work_group: None, merging: Some(merging) };
    }
}

fn widen_vectors(unit: &mut Unit) {
    cpu::wide_vectors::run(&mut unit.module, unit.geometry.merging.as_mut(), unit.facts, unit.target);
}

fn limit_registers(unit: &mut Unit) {
    unit.register_limit = lower::registers::run(&mut unit.module, unit.kernel, unit.facts);
}
