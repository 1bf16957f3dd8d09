//! The headers and libraries that a program from `cargo install` carries. Other builds carry none.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result};
use tempfile::TempDir;

include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

/// The tree of these files, which is written on first use. It is no cache: the user's executables name its runtime.
pub fn unpack(program: &Path) -> Result<Option<PathBuf>> {
    let Some(_) = FILES.first() else { return Ok(None) };
    let data = env::var_os("XDG_DATA_HOME").map(PathBuf::from).filter(|dir| dir.is_absolute());
    let data = data.or_else(|| Some(env::home_dir()?.join(".local/share"))).context("HOME is not set")?;
    let root = data.join("hipspv").join(DIGEST);
    if !root.exists() {
        write_tree(&root, program).with_context(|| format!("cannot unpack the runtime into {}", root.display()))?;
    }
    Ok(Some(root))
}

fn write_tree(root: &Path, program: &Path) -> io::Result<()> {
    let make_parent = |path: &Path| fs::create_dir_all(path.with_file_name(""));
    make_parent(root)?;
    let draft = TempDir::new_in(root.with_file_name(""))?;
    for (name, contents) in FILES {
        let path = draft.path().join(name);
        make_parent(&path)?;
        fs::write(path, contents)?;
    }
    // libhiprtc looks for the compiler here.
    let compiler = draft.path().join("bin/hipspv-cc");
    make_parent(&compiler)?;
    symlink(program.with_file_name("hipspv-cc"), compiler)?;
    // Under `make -j` another compiler may get there first.
    fs::rename(&draft, root).or_else(|error| if root.exists() { Ok(()) } else { Err(error) })
}
