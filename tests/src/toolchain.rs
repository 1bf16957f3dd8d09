//! The toolchain under test: this checkout's, in the profile of the running test.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::Run;

/// Cargo does not build other packages' programs and libraries for a test, so the first use does, unless
/// `make test` has: without the tests, cargo would build some dependencies again, with other features.
static PROFILE_DIR: LazyLock<PathBuf> = LazyLock::new(|| {
    let test = env::current_exe().expect("the test has a path");
    let dir = test.ancestors().nth(2).expect("tests lie in PROFILE/deps");
    if env::var_os("HIPSPV_TESTS_PREBUILT").is_some() {
        return dir.to_owned();
    }
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(checkout()).arg("build");
    cargo.args(dir.ends_with("release").then_some("--release"));
    // Build scripts watch some of the variables that cargo sets for a test, and would run again.
    for (name, _) in env::vars_os().filter(|(name, _)| is_set_by_cargo(&name.to_string_lossy())) {
        cargo.env_remove(name);
    }
    cargo.succeeds().expect("the toolchain builds");
    dir.to_owned()
});

fn is_set_by_cargo(variable: &str) -> bool {
    variable == "LD_LIBRARY_PATH" || variable.starts_with("CARGO_PKG_") || variable.starts_with("CARGO_MANIFEST_")
}

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the package lies in the checkout")
}

/// A path in the folder that holds the built programs and libraries.
pub fn artifact(name: &str) -> PathBuf {
    PROFILE_DIR.join(name)
}

pub fn hipspv_cc() -> Command {
    Command::new(artifact("hipspv-cc"))
}

pub fn hipspv() -> Command {
    Command::new(artifact("hipspv"))
}
