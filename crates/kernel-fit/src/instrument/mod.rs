//! Adds the code by which `hipspv check` watches a kernel, and `hipspv profile --roofline` counts its work.
//!
//! Checking takes two passes. `probes` comes before warps are lowered, while barriers and accesses are still the
//! program's own, and only marks them, so that the analyses of warps see the same kernel. `checks` comes after, and
//! turns the marks into code: `bounds` follows each pointer to its array, `accesses` guards with that, and `races` and
//! `barriers` compare the threads of a block through a `slot` of memory. `taint` follows what unwritten memory gave.
//! All report to the launch's `buffer`.

mod accesses;
mod barriers;
mod bounds;
mod buffer;
pub mod checks;
pub mod counts;
mod groups;
mod helpers;
pub mod probes;
mod races;
mod sites;
mod slot;
mod taint;

pub use buffer::{Checked, CheckedLaunch, Extent};
pub use counts::Counted;
use formats::check_log::Checks;
use serde::{Deserialize, Serialize};
pub use sites::Sites;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Instrument {
    Check(Checks),
    Count,
    /// The driver gets OpenCL C with the source's line numbers, for a debugger.
    Lines,
}

/// How to fill and read the memory of [`crate::Extra::Instruments`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Instrumented {
    Checked(Checked),
    Counted(Counted),
}
