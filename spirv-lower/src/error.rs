//! What can go wrong, kept apart by whose fault it is.

use std::fmt::{self, Display, Formatter};

pub(crate) use formats::bundle::demangle;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("error: cannot read device code: {0}")]
    Unreadable(String),
    #[error("error: cannot link device code: {0}")]
    Link(String),
    /// The program uses something that no kernel can.
    #[error("{0}")]
    Refused(Refusal),
    #[error("error: internal fault of hipspv, please report it: {0}")]
    Bug(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: String,
    pub line: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Refusal {
    pub reason: String,
    /// The place of the fault, then the calls that lead there, innermost first.
    pub trace: Vec<Location>,
    /// The mangled name of the kernel that reaches it.
    pub kernel: Option<String>,
}

impl Refusal {
    pub(crate) fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), ..Self::default() }
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if let Some(Location { file, line }) = self.trace.first() {
            write!(f, "{file}:{line}: ")?;
        }
        write!(f, "error: {}", self.reason)?;
        for Location { file, line } in self.trace.iter().skip(1) {
            write!(f, "\n{file}:{line}: note: called from here")?;
        }
        self.kernel.iter().try_for_each(|kernel| write!(f, "\nnote: in kernel '{}'", demangle(kernel)))
    }
}
