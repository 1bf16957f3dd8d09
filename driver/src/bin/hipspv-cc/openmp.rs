//! Lets g++ link an object whose OpenMP clang compiled, as it must under CMake's CUDA language.
//!
//! g++ adds GCC's library, which lacks clang's entry points. With both libraries, `omp_get_thread_num` would ask one
//! about the other's threads. clang's also serves GCC's code, so the object gets a definition of each entry point that
//! leads there, which a linker prefers to any library's.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSymbol, SymbolKind};

use crate::link;
use crate::session::{self, Session};

const CLANGS_PREFIX: &str = "__kmpc_";

/// `scratch` is a folder of this object's own.
pub fn make_self_contained(session: &Session, path: &Path, scratch: &Path) -> Result<()> {
    let bytes = session::read(path)?;
    let is_clangs = |symbol: object::Symbol| symbol.name().is_ok_and(|name| name.starts_with(CLANGS_PREFIX));
    if !object::File::parse(&*bytes).is_ok_and(|object| object.symbols().any(is_clangs)) {
        return Ok(());
    }
    let [source, forwarders, original] = ["openmp.c", "openmp.o", "original.o"].map(|name| scratch.join(name));
    session::write(&source, format!("#define FUNCTIONS {}\n{}", entry_points(session)?, include_str!("openmp.c")))?;
    session.run(session.clang().args(["-x", "c", "-fPIC", "-c"]).arg(source).arg("-o").arg(&forwarders))?;
    session::write(&original, bytes)?;
    link::partial_link(session, [original, forwarders], path)
}

fn entry_points(session: &Session) -> Result<String> {
    let found = session.clang().arg("-print-file-name=libomp.so").output().context("cannot run clang")?.stdout;
    let path = PathBuf::from(String::from_utf8_lossy(&found).trim_end());
    ensure!(path.is_file(), "clang's OpenMP library is missing: install the package libomp-22-dev");
    let bytes = session::read(&path)?;
    let library = object::File::parse(&*bytes).with_context(|| format!("cannot read {}", path.display()))?;
    let functions = library.dynamic_symbols().filter(|it| it.is_definition() && it.kind() == SymbolKind::Text);
    let mut names: Vec<&str> = functions.filter_map(|it| it.name().ok()).collect();
    names.retain(|name| [CLANGS_PREFIX, "GOMP_", "omp_"].iter().any(|prefix| name.starts_with(prefix)));
    // A function may have several versions.
    names.sort_unstable();
    names.dedup();
    Ok(format!("X({})", names.join(") X(")))
}
