//! Lowers the LLVM IR of HIP device code to a bundle of SPIR-V kernels, in three stages:
//!
//! 1. [`prepare`] translates inline [`ptx`], links the device library in and optimises, on LLVM IR.
//! 2. [`import`] translates what kernels reach to kernel-ir, whose few scalar types it reduces everything to.
//! 3. [`passes`] remove, kernel by kernel, what OpenCL lacks: recursion, program-scope variables, generic pointers.

mod device_flags;
mod error;
mod format;
mod import;
mod llvm;
mod long_double;
mod passes;
mod prepare;
mod program;
mod ptx;
mod scalar;

use formats::bundle::Bundle;
use inkwell::context::Context;

pub use device_flags::{CLAMPING_SHIFTS_ATTRIBUTE, DEVICE_FLAGS, FLUSHING_ATTRIBUTE, WARP_SIZE_ATTRIBUTE};
pub use error::Error;
pub use long_double::{HOST_LONG_DOUBLE_FLAGS, needs_narrow_long_double};

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// 32 or 64.
    pub warp_size: u32,
    /// For [`Bundle::capability`].
    pub capability: Option<u32>,
    /// Inlining and promotion to registers happen regardless.
    pub optimise: bool,
}

/// Links modules, given as bitcode or as text, and gives the bytes of their bundle.
pub fn lower(modules: &[&[u8]], options: &Options) -> Result<Vec<u8>, Error> {
    let context = Context::create();
    let module = prepare::run(&context, modules, options)?;
    let mut program = import::run(&module, options)?;
    passes::run_on_program(&mut program);
    let lower = |kernel| Ok(passes::run_on_kernel(&program, kernel)?.manifest(kernel));
    let mut kernels = program.kernels.iter().map(lower).collect::<Result<Vec<_>, Error>>()?;
    kernels.sort_by_key(|kernel| kernel.name);
    let (variables, segments) = program.variables.manifest();
    Ok(Bundle { warp_size: options.warp_size, capability: options.capability, kernels, variables, segments }.to_bytes())
}

/// The external names of a module, by which a linker picks members of an archive.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    pub defined: Vec<String>,
    pub undefined: Vec<String>,
}

pub fn symbols(bitcode: &[u8]) -> Result<Symbols, Error> {
    let context = Context::create();
    let module = llvm::Module::parse(&context, bitcode).map_err(Error::Unreadable)?;
    let mut symbols = Symbols::default();
    for global in module.functions().chain(module.variables()).filter(|global| !global.is_local()) {
        let list = if global.is_declaration() { &mut symbols.undefined } else { &mut symbols.defined };
        list.push(global.name());
    }
    Ok(symbols)
}

/// The warp size that a module was compiled for, if a function says so by [`WARP_SIZE_ATTRIBUTE`].
pub fn warp_size(bitcode: &[u8]) -> Result<Option<u32>, Error> {
    let context = Context::create();
    let module = llvm::Module::parse(&context, bitcode).map_err(Error::Unreadable)?;
    Ok(module.definitions().find_map(|function| function.text_attribute(WARP_SIZE_ATTRIBUTE)?.parse().ok()))
}
