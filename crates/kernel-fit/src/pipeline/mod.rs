//! Runs the passes of [`PASSES`] on a kernel.

#[cfg(test)]
mod file_tests;
mod hook;
mod passes;

use formats::bundle::Kernel;
use kernel_ir::{BlockId, Module, Space, Type, Value};
use opencl_devices::{Quirk, Target, WarpTier};

use crate::analysis::Overlaps;
use crate::instrument::Sites;
use crate::{Error, Extra, Facts, Geometry, Instrumented, WarpChoice};
pub use hook::{HOOK, Hook};
pub use passes::PASSES;

/// One kernel on its way through the passes.
pub struct Unit<'a> {
    pub module: Module,
    pub kernel: &'a Kernel<'a>,
    pub warp_size: u32,
    pub target: &'a Target,
    pub facts: &'a Facts,
    pub overlaps: Overlaps,
    /// Overrides the choice of a tier.
    pub required_tier: Option<WarpTier>,
    /// A work-group is a block, until a pass says otherwise.
    pub geometry: Geometry,
    pub extras: Vec<Extra>,
    pub warps: Option<WarpChoice>,
    /// For each thread.
    pub register_limit: Option<u32>,
    pub sites: Sites,
    pub instrumented: Option<Instrumented>,
}

impl<'a> Unit<'a> {
    pub fn new(module: Module, kernel: &'a Kernel, warp_size: u32, target: &'a Target, facts: &'a Facts) -> Self {
        Self {
            module,
            kernel,
            warp_size,
            target,
            facts,
            overlaps: Overlaps::new(&kernel.parameters, facts),
            required_tier: None,
            geometry: Geometry { work_group: facts.block, merging: None },
            extras: Vec::new(),
            warps: None,
            register_limit: None,
            sites: Sites::default(),
            instrumented: None,
        }
    }

    pub fn add_parameter(&mut self, extra: Extra) -> Value {
        self.extras.push(extra);
        self.overlaps.add_disjoint();
        self.module.parameters.push(Default::default());
        self.module.kernel_mut().add_param(BlockId::ENTRY, Type::Ptr(Space::Global))
    }
}

#[derive(Clone, Copy)]
pub struct Pass {
    kind: Kind,
    condition: fn(&Unit) -> bool,
    run: Run,
}

#[derive(Clone, Copy)]
enum Kind {
    /// The kernel would not build without it, or would be wrong on any such device.
    Lowering(&'static str),
    /// The kernel would be wrong on a driver that has this quirk.
    Workaround(Quirk),
    /// The kernel would only be slower.
    Optimisation(&'static str),
}

#[derive(Clone, Copy)]
enum Run {
    Sure(fn(&mut Unit)),
    Fallible(fn(&mut Unit) -> Result<(), Error>),
}

impl Pass {
    pub fn name(&self) -> &'static str {
        match self.kind {
            Kind::Lowering(name) | Kind::Optimisation(name) => name,
            Kind::Workaround(quirk) => quirk.into(),
        }
    }

    fn applies(&self, unit: &Unit) -> bool {
        (self.condition)(unit) && !matches!(self.kind, Kind::Workaround(quirk) if !unit.target.has(quirk))
    }

    fn run(&self, unit: &mut Unit) -> Result<(), Error> {
        match self.run {
            Run::Sure(run) => run(unit),
            Run::Fallible(run) => run(unit)?,
        }
        Ok(())
    }
}

pub fn run(unit: &mut Unit, passes: &[Pass], hook: &Hook) -> Result<(), Error> {
    for pass in passes {
        if pass.applies(unit) {
            hook.around(pass, unit)?;
        }
    }
    Ok(())
}
