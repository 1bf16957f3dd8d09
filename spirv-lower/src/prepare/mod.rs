//! The work on LLVM IR: from what clang wrote to one optimised module that holds only what kernels reach.

mod arguments;
pub mod assembly;
mod cache_modifiers;
mod denormals;
mod inlining;
pub mod library;
mod loops;
mod pipelines;
mod primitives;
mod shared_accesses;
mod undefined;
pub mod variables;
mod visibility;

use inkwell::context::Context;

use crate::llvm::Module;
use crate::{Error, Options};

pub fn run<'c>(context: &'c Context, sources: &[&[u8]], options: &Options) -> Result<Module<'c>, Error> {
    crate::llvm::configure_once(&pipelines::SETTINGS);
    let mut module = Module::parse(context, b"").map_err(Error::Bug)?;
    for (index, source) in sources.iter().enumerate() {
        let unit = Module::parse(context, source).map_err(Error::Unreadable)?;
        variables::tidy(&unit);
        undefined::define_operations(&unit);
        if index == 0 { module = unit } else { module.link(unit).map_err(Error::Link)? }
    }
    variables::resolve_managed(&module);
    arguments::repair_pointers(&module);
    cache_modifiers::make_volatile(&module);
    denormals::flush(&module);
    // After the two passes that give C++ its meaning, since PTX has its own.
    assembly::translate(context, &mut module, options)?;
    library::link(context, &mut module)?;
    visibility::hide_all_but_entry_points(&module);
    primitives::annotate(&module);

    // Sizes say little before the first clean-up.
    run_stages(&mut module, &pipelines::CLEAN_UP)?;
    inlining::choose(&module);
    run_stages(&mut module, &[pipelines::INLINE])?;
    assembly::localise_registers(&mut module)?;
    // Only after inlining is it plain which struct arguments are never written.
    arguments::read_structs_in_place(&module);
    if options.optimise {
        run_stages(&mut module, &pipelines::OPTIMISE)?;
    }
    module.run_passes(pipelines::NORMALISE).map_err(Error::Bug)?;
    shared_accesses::unpin(&module);
    module.run_passes_where(pipelines::UNTANGLE, loops::has_irreducible).map_err(Error::Bug)?;
    crate::passes::dump("optimise", || module.to_text());
    Ok(module)
}

fn run_stages(module: &mut Module, stages: &[&str]) -> Result<(), Error> {
    for stage in stages {
        module.run_passes(stage).map_err(Error::Bug)?;
        undefined::zero_unset_values(module);
        shared_accesses::pin(module);
    }
    Ok(())
}
