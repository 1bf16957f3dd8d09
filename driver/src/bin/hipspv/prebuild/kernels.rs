//! Finding the kernels in files, and in the libraries that those need.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use formats::bundle::{self, Bundle, demangle};
use formats::cache::Key;
use rustc_hash::FxHashSet;

use super::Args;
use crate::inspect::find_bundles;

pub struct Kernel {
    pub bundle: Arc<[u8]>,
    pub name: String,
}

/// In the same order in every process.
pub fn find(args: &Args) -> Result<Vec<Kernel>> {
    let (mut kernels, mut seen) = (Vec::new(), FxHashSet::default());
    let is_wanted = |name: &str| args.kernel.as_ref().is_none_or(|it| name.contains(it) || demangle(name).contains(it));
    let mut add = |file: &[u8]| {
        for start in memchr::memmem::find_iter(file, &bundle::MAGIC) {
            let (Ok(bundle), Ok(size)) = (Bundle::parse(&file[start..]), bundle::total_size(&file[start..])) else {
                continue;
            };
            let bytes = Arc::<[u8]>::from(&file[start..][..size]);
            // Every file that instantiates a template has its kernel.
            let new =
                bundle.kernels.iter().filter(|it| is_wanted(it.name) && seen.insert(Key::of((it, bundle.warp_size))));
            kernels.extend(new.map(|it| Kernel { bundle: bytes.clone(), name: it.name.into() }));
        }
    };
    for file in &args.files {
        let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
        find_bundles(&bytes).with_context(|| file.display().to_string())?;
        add(&bytes);
        let libraries = if args.no_libraries { Vec::new() } else { libraries_of(file)? };
        libraries.iter().filter_map(|library| fs::read(library).ok()).for_each(|bytes| add(&bytes));
    }
    if let Some(text) = &args.kernel {
        ensure!(!kernels.is_empty(), "no kernel's name holds `{text}`");
    }
    Ok(kernels)
}

/// None for a file that the loader does not take.
fn libraries_of(file: &Path) -> Result<Vec<PathBuf>> {
    let listing = Command::new("ldd").arg(std::path::absolute(file)?).output().context("cannot run ldd")?.stdout;
    let path = |line: &[u8]| {
        let path = line.get(memchr::memmem::find(line, b" => ")? + 4..memchr::memmem::rfind(line, b" (")?)?;
        Some(PathBuf::from(OsStr::from_bytes(path)))
    };
    Ok(listing.split(|&byte| byte == b'\n').filter_map(path).collect())
}
