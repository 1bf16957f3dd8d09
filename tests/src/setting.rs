use std::ffi::OsStr;
use std::process::Command;

use anyhow::Result;

use crate::{Run, artifact, checkout};

const SECONDS_PER_PROGRAM: &str = "180";

/// A test driver, and a way for the runtime to use it.
#[derive(Clone, Copy)]
pub struct Setting {
    pub name: &'static str,
    /// `make test` runs a program's `ALSO-` variants too.
    pub runs_variants: bool,
    /// spirv-val judges each module that the driver was given.
    pub validates: bool,
    /// Whether it runs kernels, or only builds them and takes their launches.
    pub executes: bool,
    /// Programs run under `hipspv check`, which must find no error.
    pub is_checked: bool,
    /// `make test` leaves it out.
    pub is_slow: bool,
    /// What a `NOT-ON` directive may call it.
    pub kinds: &'static [&'static str],
    driver: &'static str,
    variable: Option<(&'static str, &'static str)>,
}

pub const INTEL: Setting = Setting { runs_variants: true, ..Setting::driver("intel") };

/// PoCL adds `POCL_EXTRA_BUILD_FLAGS` to each build of OpenCL C, by which a test can make one fail.
pub const POCL_BY_SOURCE: Setting = Setting { variable: Some(("HIPSPV_ROUTE", "source")), ..Setting::driver("system") };

pub const SETTINGS: [Setting; 7] = [
    INTEL,
    Setting { runs_variants: true, ..Setting::driver("mesa") },
    Setting { kinds: &["zink", "lavapipe"], ..Setting::driver("zink") },
    // PoCL builds a kernel twice to give out its binary. `system` covers that.
    Setting { kinds: &["pocl"], variable: Some(("HIPSPV_CACHE_SIZE", "0")), ..Setting::driver("pocl") },
    Setting { validates: false, kinds: &["system"], ..Setting::driver("system") },
    // On Debian 12, `system` takes that route too.
    Setting { is_slow: true, ..Setting::intel_with("source", "HIPSPV_ROUTE", "source") },
    Setting::intel_with("separate", "HIPSPV_SEPARATE_STORAGE", "1"),
];

/// The drivers of GPUs that are not there.
pub const DRY_SETTINGS: [Setting; 5] = [
    Setting::dry("radeonsi", &["dry"]),
    Setting { is_slow: true, ..Setting::dry("radeonsi:gfx1201", &["dry"]) },
    Setting { is_slow: true, ..Setting::dry("radeonsi:vega20", &["dry"]) },
    Setting::dry("neo", &["dry", "neo"]),
    Setting { is_slow: true, ..Setting::dry("neo:tgllp", &["dry", "neo"]) },
];

pub const CHECKED_SETTINGS: [Setting; 2] = [
    Setting::checked("checked", "intel"),
    Setting { kinds: &["checked", "checked-mesa"], ..Setting::checked("checked-mesa", "mesa") },
];

impl Setting {
    pub fn named(name: &str) -> Self {
        SETTINGS.into_iter().chain(DRY_SETTINGS).find(|setting| setting.name == name).expect("there is such a setting")
    }

    const fn dry(name: &'static str, kinds: &'static [&'static str]) -> Self {
        Self { executes: false, kinds, variable: Some(("CHECK_CALLS_ONLY", "1")), ..Self::driver(name) }
    }

    const fn checked(name: &'static str, driver: &'static str) -> Self {
        Self { name, is_checked: true, is_slow: true, kinds: &["checked"], ..Self::driver(driver) }
    }

    const fn driver(name: &'static str) -> Self {
        Self {
            name,
            runs_variants: false,
            validates: true,
            executes: true,
            is_checked: false,
            is_slow: false,
            kinds: &[],
            driver: name,
            variable: None,
        }
    }

    const fn intel_with(name: &'static str, variable: &'static str, value: &'static str) -> Self {
        // Saving kernels would keep these from the cache, which then no program of the suite would use.
        Self { name, validates: false, variable: Some((variable, value)), ..Self::driver("intel") }
    }

    /// Whether the driver is given OpenCL C. Debian 12's PoCL, release 3, takes no SPIR-V.
    pub fn takes_source(&self) -> Result<bool> {
        let is_old_pocl =
            || Ok(self.command(artifact("hipspv")).arg("info").succeeds()?.text().contains("Language 3."));
        if self.name == "system" { is_old_pocl() } else { Ok(self.name == "source") }
    }

    /// A command that fails if the driver is not installed.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(checkout().join("scripts/with-driver"));
        command.arg(self.driver).arg(program).envs(self.variable).env("HIPSPV_TIME_LIMIT", SECONDS_PER_PROGRAM);
        // Cargo's library path would find the runtime for a program that cannot find it by itself.
        command.env_remove("LD_LIBRARY_PATH");
        command
    }
}
