//! What kernels may use on a device.

use cl3::ext::{
    CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR, CL_DEVICE_KERNEL_CLOCK_SCOPE_SUB_GROUP_KHR,
    CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT, CL_FP_FMA, CL_FP_SOFT_FLOAT,
};

use crate::probe::{Driver, Probe};
use crate::quirks::{Quirk, Quirks, inexact_math};
use crate::settings::{Ability, Settings};
use crate::{Clock, Cpu, Division, FloatAtomics, Route, SubGroups, Target, limits};

pub fn of(probe: &Probe, settings: &Settings) -> Target {
    let single = probe.device.single_fp_config().unwrap_or(0);
    let clocks = probe.bits("cl_khr_kernel_clock", CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR);
    let takes_spirv = probe.device.il_version().is_ok_and(|versions| versions.contains("SPIR-V"));
    let quirks = probe.quirks().without(settings.without_quirks);
    let allows = |ability| !settings.without.contains(&ability);
    let route = if takes_spirv { settings.route.unwrap_or(Route::Spirv) } else { Route::Source };
    // Rusticl announces doubles in software, and has none.
    let has_doubles = probe.has("cl_khr_fp64") && probe.device.double_fp_config().unwrap_or(0) & CL_FP_SOFT_FLOAT == 0;
    let fp64 = has_doubles && allows(Ability::Fp64);
    Target {
        route,
        is_cpu: probe.is_cpu(),
        cpu: cpu(probe),
        fp16: probe.has("cl_khr_fp16") && allows(Ability::Fp16),
        fp64,
        // Mesa has them without saying so.
        int64_atomics: probe.has("cl_khr_int64_base_atomics") || probe.driver == Driver::Mesa,
        fused_multiply_add: single & CL_FP_FMA != 0 || fuses_silently(probe),
        // Other drivers of CPUs get plain arithmetic, which our passes and their vectorisers see through.
        dot_products: route == Route::Spirv
            && probe.has("cl_khr_integer_dot_product")
            && (probe.driver == Driver::Mesa || !probe.is_cpu()),
        division: match (probe.is_cpu(), single & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT != 0) {
            _ if !allows(Ability::ExactDivision) => Division::Approximate,
            (true, _) => Division::Exact,
            (false, true) => Division::ExactOnRequest,
            (false, false) => Division::Approximate,
        },
        float_atomics: if allows(Ability::FloatAtomics) { float_atomics(probe, fp64) } else { FloatAtomics::empty() },
        clock: match route == Route::Spirv && clocks & CL_DEVICE_KERNEL_CLOCK_SCOPE_SUB_GROUP_KHR != 0 {
            true if quirks.contains(Quirk::NarrowClock) => Clock::Wrapping,
            true => Clock::Full,
            false => Clock::Missing,
        },
        quirks,
        inexact_math: inexact_math::of(probe, quirks),
        ptx: probe.compute_capability(),
        // Whoever asks for OpenCL C gets it as NVIDIA's driver does, which is how tests reach that form.
        packs_arguments: route == Route::Source && (probe.driver == Driver::Nvidia || settings.route == Some(route)),
        inlines_calls: probe.driver == Driver::Mesa,
        compute_units: probe.device.max_compute_units().unwrap_or(1).max(1),
        shared: limits::shared_memory(probe),
        work_group_limit: limits::work_group_limit(probe, allows(Ability::LargeGroups)),
        sub_groups: sub_groups(probe, quirks, route),
        carries_lines: probe.is_cpu() && matches!(probe.driver, Driver::Intel | Driver::Pocl),
        warp_tier: settings.warp_tier,
    }
}

/// Intel's CPU runtime, and radeonsi from RDNA 2 on, use the processor's instruction without saying so.
fn fuses_silently(probe: &Probe) -> bool {
    const SINCE_RDNA_2: [&str; 9] =
        ["navi2", "navi3", "vangogh", "rembrandt", "raphael", "phoenix", "strix", "gfx11", "gfx12"];
    let is_recent = |chip: &str| SINCE_RDNA_2.iter().any(|family| chip.starts_with(family));
    probe.driver == Driver::Intel || probe.radeon_chip().is_some_and(is_recent)
}

fn cpu(probe: &Probe) -> Option<Cpu> {
    let device = probe.is_cpu().then_some(probe.device)?;
    let (lanes, has_scalar_code) = match probe.driver {
        Driver::Intel => (device.native_vector_width_float().ok()?, true),
        Driver::Pocl => (1, true),
        Driver::Mesa => (device.preferred_work_group_size_multiple().ok()? as u32, false),
        _ => return None,
    };
    let largest_work_group =
        device.max_work_group_size().ok()?.min(*device.max_work_item_sizes().ok()?.first()?) as u32;
    lanes.is_power_of_two().then_some(Cpu { lanes, has_scalar_code, largest_work_group })
}

fn sub_groups(probe: &Probe, quirks: Quirks, route: Route) -> SubGroups {
    const SIZES: u32 = 0x4108;
    let are_non_uniform = probe.driver == Driver::Mesa
        && route == Route::Spirv
        && probe.has("cl_khr_subgroup_shuffle")
        && probe.has("cl_khr_subgroup_ballot");
    let work = !quirks.contains(Quirk::DivergentShuffles) && (are_non_uniform || probe.has("cl_intel_subgroups"));
    let bytes = work.then(|| probe.device.get_data(SIZES).ok()).flatten().unwrap_or_default();
    let mut sizes: Vec<_> = bytes.as_chunks().0.iter().map(|&size| usize::from_ne_bytes(size) as u32).collect();
    // Zink chooses a size by itself, and our ballots have 64 bits.
    if probe.is_zink() && sizes.len() > 1 {
        sizes.clear();
    }
    sizes.retain(|&size| size <= u64::BITS);
    sizes.sort_unstable();
    SubGroups { sizes, are_non_uniform }
}

fn float_atomics(probe: &Probe, fp64: bool) -> FloatAtomics {
    const SINGLE_CAPABILITIES: u32 = 0x4231;
    const DOUBLE_CAPABILITIES: u32 = 0x4232;
    const GLOBAL_ADD: u64 = 1 << 1;
    const LOCAL_ADD: u64 = 1 << 17;
    [
        (SINGLE_CAPABILITIES, GLOBAL_ADD, FloatAtomics::GLOBAL_F32),
        (SINGLE_CAPABILITIES, LOCAL_ADD, FloatAtomics::SHARED_F32),
        (DOUBLE_CAPABILITIES, GLOBAL_ADD, FloatAtomics::GLOBAL_F64),
        (DOUBLE_CAPABILITIES, LOCAL_ADD, FloatAtomics::SHARED_F64),
    ]
    .into_iter()
    .filter(|&(query, ..)| fp64 || query == SINGLE_CAPABILITIES)
    .filter(|&(query, bit, _)| probe.bits("cl_ext_float_atomics", query) & bit != 0)
    .map(|(_, _, ability)| ability)
    .collect()
}
