//! `cargo install` keeps programs only, so there they must carry the headers and the libraries: see src/embedded.rs.

use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const LIBRARIES: [(&str, &str); 3] =
    [("hip-on-cl-runtime", "libhipspv.so"), ("hiprtc", "libhiprtc.so"), ("clang-plugin", "libhipspv_clang.so")];

/// A name in the installed tree, and the file that has its contents.
type Entry = (PathBuf, PathBuf);

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let checkout = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("..");
    let mut entries = Vec::new();
    // Cargo leaves this mark in the checkouts that it makes itself.
    if checkout.join(".cargo-ok").exists() {
        add_tree(&checkout, Path::new("include"), &mut entries)?;
        entries.extend(build_libraries(&checkout, &out.join("target"))?);
    }

    let mut hasher = DefaultHasher::new();
    let mut files = String::new();
    for (name, path) in &entries {
        (name, fs::read(path)?).hash(&mut hasher);
        files += &format!("({name:?}, include_bytes!({path:?})),");
    }
    let digest = hasher.finish();
    let code = format!("const DIGEST: &str = \"{digest:016x}\"; const FILES: &[(&str, &[u8])] = &[{files}];");
    Ok(fs::write(out.join("embedded.rs"), code)?)
}

fn add_tree(checkout: &Path, name: &Path, entries: &mut Vec<Entry>) -> std::io::Result<()> {
    let path = checkout.join(name);
    if path.is_dir() {
        return fs::read_dir(path)?.try_for_each(|child| add_tree(checkout, &name.join(child?.file_name()), entries));
    }
    entries.push((name.into(), path));
    Ok(())
}

/// Stable cargo cannot depend on another package's shared library.
fn build_libraries(checkout: &Path, target: &Path) -> Result<[Entry; 3], Box<dyn Error>> {
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.current_dir(checkout).args(["build", "--release", "--target-dir"]).arg(target);
    if !cargo.args(LIBRARIES.map(|(package, _)| format!("--package={package}"))).status()?.success() {
        return Err("the runtime did not build".into());
    }
    Ok(LIBRARIES.map(|(_, file)| (Path::new("lib").join(file), target.join("release").join(file))))
}
