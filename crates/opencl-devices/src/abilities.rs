//! What kernels may use on a device.

use cl3::ext::{
    CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR, CL_DEVICE_KERNEL_CLOCK_SCOPE_SUB_GROUP_KHR,
    CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT, CL_FP_FMA,
};

use crate::probe::{Driver, Probe};
use crate::quirks::{Quirk, Quirks, inexact_math};
use crate::settings::{Ability, Settings};
use crate::{Clock, Cpu, Division, FloatAtomics, Route, Target};

pub fn of(probe: &Probe, settings: &Settings) -> Target {
    let single = probe.device.single_fp_config().unwrap_or(0);
    let clocks = probe.bits("cl_khr_kernel_clock", CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR);
    let takes_spirv = probe.device.il_version().is_ok_and(|versions| versions.contains("SPIR-V"));
    let quirks = probe.quirks().without(settings.without_quirks);
    let allows = |ability| !settings.without.contains(&ability);
    let route = if takes_spirv { settings.route.unwrap_or(Route::Spirv) } else { Route::Source };
    Target {
        route,
        is_cpu: probe.is_cpu(),
        cpu: cpu(probe),
        fp16: probe.has("cl_khr_fp16") && allows(Ability::Fp16),
        fp64: probe.has("cl_khr_fp64") && allows(Ability::Fp64),
        int64_atomics: probe.has("cl_khr_int64_base_atomics"),
        // Intel's CPU runtime uses the processor's instruction without saying so.
        fused_multiply_add: single & CL_FP_FMA != 0 || probe.driver == Driver::Intel,
        division: match (probe.is_cpu(), single & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT != 0) {
            _ if !allows(Ability::ExactDivision) => Division::Approximate,
            (true, _) => Division::Exact,
            (false, true) => Division::ExactOnRequest,
            (false, false) => Division::Approximate,
        },
        float_atomics: if allows(Ability::FloatAtomics) { float_atomics(probe) } else { FloatAtomics::empty() },
        clock: match route == Route::Spirv && clocks & CL_DEVICE_KERNEL_CLOCK_SCOPE_SUB_GROUP_KHR != 0 {
            true if quirks.contains(Quirk::NarrowClock) => Clock::Wrapping,
            true => Clock::Full,
            false => Clock::Missing,
        },
        quirks,
        inexact_math: inexact_math::of(probe, quirks),
        ptx: probe.compute_capability(),
        compute_units: probe.device.max_compute_units().unwrap_or(1).max(1),
        shared_bytes: probe.device.local_mem_size().unwrap_or(0).try_into().unwrap_or(u32::MAX),
        sub_group_sizes: sub_group_sizes(probe, quirks),
        warp_tier: settings.warp_tier,
    }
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

fn sub_group_sizes(probe: &Probe, quirks: Quirks) -> Vec<u32> {
    const SIZES: u32 = 0x4108;
    let works = !quirks.contains(Quirk::DivergentShuffles) && probe.has("cl_intel_subgroups");
    let bytes = works.then(|| probe.device.get_data(SIZES).ok()).flatten().unwrap_or_default();
    bytes.as_chunks().0.iter().map(|&size| usize::from_ne_bytes(size) as u32).collect()
}

fn float_atomics(probe: &Probe) -> FloatAtomics {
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
    .filter(|&(query, bit, _)| probe.bits("cl_ext_float_atomics", query) & bit != 0)
    .map(|(_, _, ability)| ability)
    .collect()
}
