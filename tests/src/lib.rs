//! What the end-to-end tests share: the toolchain under test, the drivers, and the programs with their directives.

pub mod fuzzer;
mod libraries;
mod process;
mod program;
mod project;
mod setting;
mod times;
mod toolchain;
mod validation;

pub use libraries::{Library, libraries};
pub use process::{Outcome, Run};
pub use program::{Build, Case, Source, cases, sources};
pub use project::Project;
pub use setting::{CHECKED_SETTINGS, DRY_SETTINGS, INTEL, POCL_BY_SOURCE, SETTINGS, Setting};
pub use times::{report_times, timed};
pub use toolchain::{artifact, checkout, hipspv, hipspv_cc};
pub use validation::validate_spirv;
