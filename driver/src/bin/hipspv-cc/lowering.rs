use std::path::Path;
use std::thread;

use anyhow::{Context, Result, anyhow, bail};
use driver::identity;
use serde::{Deserialize, Serialize};

/// LLVM recurses as deep as a kernel's expressions and control flow nest. Only the pages that it touches cost memory.
const STACK_BYTES: usize = 1 << 30;

/// The choices that lowering needs, which an object with relocatable device code keeps until its link.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Settings {
    pub warp_size: u32,
    pub optimise: bool,
}

/// Links modules of device bitcode, and gives their bundle.
pub fn lower(modules: &[&[u8]], Settings { warp_size, optimise }: Settings) -> Result<Vec<u8>> {
    let job = || {
        let options = spirv_lower::Options { warp_size, capability: highest_capability(modules)?, optimise };
        Ok(spirv_lower::lower(modules, &options)?)
    };
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, job);
        thread
            .context("cannot start a thread")?
            .join()
            .map_err(|_| anyhow!("lowering failed, which is a bug in hipspv"))?
    })
}

fn highest_capability(modules: &[&[u8]]) -> Result<Option<u32>> {
    let symbols = modules.iter().map(|module| spirv_lower::symbols(module)).collect::<Result<Vec<_>, _>>()?;
    Ok(symbols.iter().flat_map(|it| &it.defined).filter_map(|name| identity::capability_in(name)).max())
}

/// The warp size that all of these files were compiled for, if there are any.
pub fn common_warp_size(files: &[(&Path, u32)]) -> Result<Option<u32>> {
    let Some(&(first, warp_size)) = files.first() else { return Ok(None) };
    if let Some((other, _)) = files.iter().find(|file| file.1 != warp_size) {
        let (first, other) = (first.display(), other.display());
        bail!(
            "{first} and {other} have different warp sizes: give all files the same --offload-arch and -mwavefrontsize64"
        );
    }
    Ok(Some(warp_size))
}
