//! Fits a stored kernel to a device and to a launch, and gives what the device's driver can build.
//! `pipeline/passes.rs` lists all that happens on the way.

mod analysis;
mod fitted;
mod float;
pub mod fusion;
mod instrument;
mod length;
mod lower;
mod opaque;
mod optimise;
mod pipeline;
mod regions;
mod specialise;
mod warps;
mod workarounds;

use formats::bundle::Kernel;
use kernel_emit::{opencl_c, spirv, stored};
use kernel_ir::verify;
use opencl_devices::{Division, Quirk, Route, Target, WarpTier};

pub use fitted::*;
pub use instrument::{Checked, CheckedLaunch, Counted, Extent, Instrument, Instrumented};
pub use length::straight_length;
pub use lower::host_pointers::AddressTable;
pub use lower::shared_overflow::Pool as OverflowPool;
use pipeline::{HOOK, PASSES, Unit};
pub use specialise::{Constants, Descriptor, Facts, Launch, Rehearsal, Specialiser};

/// Differs between any two builds whose [`fit`] may.
pub const VERSION: &str = env!("SOURCE_DIGEST");

/// Why a kernel cannot run on a device.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("its code is damaged: {0}")]
    Damaged(String),
    #[error("it needs {needed} bytes of shared memory, and the device has {available}")]
    SharedMemory { needed: u32, available: u32 },
    #[error("it must be built for one shape of block")]
    NeedsBlock,
    #[error("its barriers cannot be run with several threads in one work-item, which this device needs")]
    Tangled,
    #[error("hipspv made faulty code of it, which is a bug: {0}")]
    Internal(String),
}

/// Whether a cache may stand in for [`fit`]. It may not while passes are watched or skipped.
pub fn may_be_cached() -> bool {
    HOOK.is_transparent()
}

pub fn fit(kernel: &Kernel, warp_size: u32, target: &Target, facts: &Facts) -> Result<Fitted, Error> {
    if kernel.static_shared > target.shared.promised {
        return Err(Error::SharedMemory { needed: kernel.static_shared, available: target.shared.promised });
    }
    let for_debugger = (facts.instrument == Some(Instrument::Lines)).then(|| target.by_source());
    let target = for_debugger.as_ref().unwrap_or(target);
    let fit_with = |required_tier| {
        let load =
            if facts.checks().is_some() || for_debugger.is_some() { stored::load_with_locations } else { stored::load };
        let module = load(&kernel.code).map_err(|error| Error::Damaged(error.to_string()))?;
        let mut unit = Unit { required_tier, ..Unit::new(module, kernel, warp_size, target, facts) };
        pipeline::run(&mut unit, PASSES, &HOOK)?;
        emit(unit)
    };
    match fit_with(None) {
        // The state machine's control flow is one plain loop.
        Err(Error::Tangled) => fit_with(Some(WarpTier::StateMachine)),
        fitted => fitted,
    }
}

fn emit(
    Unit { module, target, facts, geometry, extras, warps, register_limit, instrumented, .. }: Unit,
) -> Result<Fitted, Error> {
    verify::check_lowered(&module).map_err(Error::Internal)?;
    let is_debugged = facts.instrument == Some(Instrument::Lines);
    let code = match target.route {
        Route::Spirv => Code::Spirv(spirv::write(&module)),
        Route::Source => Code::Source(opencl_c::print(&module)),
    };
    HOOK.finished(&module, &code);
    Ok(Fitted {
        is_shape_on_trial: target.ptx.is_some() && module.work_group.is_some(),
        static_shared: analysis::shared_bytes(&module),
        private_bytes: analysis::private_bytes(&module),
        code,
        options: build_options(target, register_limit, is_debugged),
        entry_point: module.kernel().name.clone(),
        extras,
        packing: optimise::gpu::packed_arguments::packing(&module),
        geometry,
        warps,
        instrumented,
    })
}

fn build_options(target: &Target, register_limit: Option<u32>, is_debugged: bool) -> String {
    let rounding =
        (target.division == Division::ExactOnRequest).then(|| "-cl-fp32-correctly-rounded-divide-sqrt".into());
    let registers = register_limit.map(|limit| format!("-cl-nv-maxrregcount={limit}"));
    let addresses = target.has(Quirk::NarrowOffsets).then(|| "-cl-intel-greater-than-4GB-buffer-required".into());
    [rounding, registers, addresses, is_debugged.then(|| "-g".into())]
        .into_iter()
        .flatten()
        .collect::<Vec<String>>()
        .join(" ")
}
