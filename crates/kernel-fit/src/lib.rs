//! Fits a stored kernel to a device and to a launch, and gives what the device's driver can build.

mod analysis;
mod dump;
mod fitted;
mod graph;
mod legalise;
mod length;
mod opaque;
mod optimise;
mod specialise;
mod target;
mod warps;

use formats::bundle::{Kernel, Needs, Parameter};
use kernel_ir::{Module, simplify, verify};

use analysis::Overlaps;
pub use dump::saves_kernels;
pub use fitted::*;
pub use length::straight_length;
pub use specialise::{Constants, Facts, Launch, Specialiser};
pub use target::*;

/// Differs between any two builds whose [`fit`] may.
pub const VERSION: &str = env!("SOURCE_DIGEST");

/// Why a kernel cannot run on a device.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("its code is damaged: {0}")]
    Damaged(String),
    #[error("it uses double precision, and the device has no fp64")]
    NoFp64,
    #[error("it needs {needed} bytes of shared memory, and the device has {available}")]
    SharedMemory { needed: u32, available: u32 },
    #[error("it must be built for one shape of block")]
    NeedsBlock,
    #[error("its barriers cannot be put in loops over a block's threads, which this driver needs")]
    Tangled,
    #[error("hipspv made faulty code of it, which is a bug: {0}")]
    Internal(String),
}

pub fn fit(kernel: &Kernel, warp_size: u32, target: &Target, facts: &Facts) -> Result<Fitted, Error> {
    match fit_with_tier(kernel, warp_size, target, facts, None) {
        // The state machine's control flow is one plain loop.
        Err(Error::Tangled) => fit_with_tier(kernel, warp_size, target, facts, Some(WarpTier::StateMachine)),
        fitted => fitted,
    }
}

fn fit_with_tier(
    kernel: &Kernel,
    warp_size: u32,
    target: &Target,
    facts: &Facts,
    tier: Option<WarpTier>,
) -> Result<Fitted, Error> {
    if kernel.needs.contains(Needs::FP64) && !target.fp64 {
        return Err(Error::NoFp64);
    }
    let mut module = kernel_emit::spirv::read(kernel.spirv).map_err(|error| Error::Damaged(error.to_string()))?;
    let module = &mut module;

    let overlaps = Overlaps::new(&kernel.parameters, facts);
    optimise::constants::run(module, &kernel.parameters, facts);
    optimise::aliasing::run(module, &overlaps);
    let warps = warps::run(module, warp_size, target, tier)?;
    legalise::stack::run(module, facts.stack_size);
    legalise::clock::run(module, target);
    legalise::byte_permutes::run(module, target);
    let geometry = optimise::run(module, kernel, &overlaps, facts, target)?;
    let is_state_machine = warps.as_ref().is_some_and(|choice| choice.tier == WarpTier::StateMachine);
    module.is_scalar |= (kernel.needs.contains(Needs::STACK) || is_state_machine)
        && target.cpu.is_some_and(|cpu| cpu.misvectorises_dispatch_loops)
        && module.sub_group_size().is_none();
    if target.ptx.is_some() && kernel.parameters.contains(&Parameter::GridState) {
        // Its occupancy is a promise, made for the registers of the largest block.
        module.block_size = None;
    }
    legalise::decoy::run(module, target);
    legalise::polling::run(module, target);
    legalise::guarded_loads::run(module, target);
    legalise::private_indices::run(module, target);
    legalise::divisors::run(module, target);
    legalise::atomics::run(module, target);
    legalise::float::run(module, target);
    legalise::integer_pointers::run(module, facts);
    legalise::sole_pointer::run(module, target);
    legalise::names::run(module);
    module.functions.iter_mut().for_each(simplify::run);
    legalise::negations::run(module, target);
    legalise::joins::run(module, target);
    let register_limit = legalise::registers::run(module, facts, target);

    verify::check(module).map_err(Error::Internal)?;
    let code = match target.route {
        Route::Spirv => Code::Spirv(kernel_emit::spirv::write(module)),
        Route::Source => Code::Source(kernel_emit::opencl_c::print(module)),
    };
    dump::save_if_asked(module, &code);
    Ok(Fitted {
        static_shared: static_shared(module, target)?,
        private_bytes: analysis::private_bytes(module),
        code,
        options: build_options(target, register_limit),
        entry_point: module.kernel().name.clone(),
        geometry,
        warps,
    })
}

fn build_options(target: &Target, register_limit: Option<u32>) -> String {
    let rounding =
        (target.division == Division::ExactOnRequest).then(|| "-cl-fp32-correctly-rounded-divide-sqrt".into());
    let registers = register_limit.map(|limit| format!("-cl-nv-maxrregcount={limit}"));
    rounding.into_iter().chain(registers).collect::<Vec<String>>().join(" ")
}

fn static_shared(module: &Module, target: &Target) -> Result<u32, Error> {
    let needed = analysis::shared_bytes(module);
    if needed > target.shared_bytes {
        return Err(Error::SharedMemory { needed, available: target.shared_bytes });
    }
    Ok(needed)
}
