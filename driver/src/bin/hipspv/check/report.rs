//! One thing that went wrong, as text and as JSON.

use std::fmt::{self, Display, Formatter};

use formats::bundle::short_name;
use formats::check_log::Line;
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    OutOfBounds,
    UseAfterFree,
    HostPointer,
    Misaligned,
    Unwritten,
    UnwrittenUnused,
    Race,
    RaceInStep,
    Barrier,
    Mask,
    AbsentLanes,
    Leak,
    UnreadError,
    Unchecked,
}

#[derive(Serialize)]
pub struct Report {
    pub severity: Severity,
    pub kind: Kind,
    pub message: String,
    pub count: u64,
    #[serde(flatten)]
    pub thread: Option<Thread>,
    pub address: Option<String>,
    /// The other side of a race, or the other barrier.
    pub other: Option<Other>,
    pub allocation: Option<Allocation>,
    /// Of a call that failed.
    pub called_at: Vec<HostFrame>,
}

#[derive(Serialize)]
pub struct Thread {
    pub kernel: String,
    /// The line, and then each inlined call.
    pub lines: Vec<Line>,
    pub block: [u32; 3],
    pub thread: [u32; 3],
}

#[derive(Serialize)]
pub struct Other {
    pub what: String,
    pub lines: Vec<Line>,
}

#[derive(Serialize)]
pub struct Allocation {
    pub address: String,
    pub size: u64,
    pub memory: &'static str,
    pub made_at: Vec<HostFrame>,
    pub freed_at: Option<Vec<HostFrame>>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct HostFrame {
    pub function: Option<String>,
    /// The source, or else the program or library.
    pub file: String,
    pub line: Option<u32>,
}

impl Report {
    /// The kernel, and the lines of a race's two sides in either order.
    pub fn places(&self) -> Option<(String, [Vec<Line>; 2])> {
        let thread = self.thread.as_ref()?;
        let mut sides = [thread.lines.clone(), self.other.as_ref()?.lines.clone()];
        sides.sort();
        Some((thread.kernel.clone(), sides))
    }

    pub fn new(kind: Kind, message: String, count: u64) -> Self {
        let warns = matches!(
            kind,
            Kind::UnwrittenUnused | Kind::RaceInStep | Kind::AbsentLanes | Kind::Leak | Kind::UnreadError
        );
        let severity = if warns { Severity::Warning } else { Severity::Error };
        Self {
            severity,
            kind,
            message,
            count,
            thread: None,
            address: None,
            other: None,
            allocation: None,
            called_at: Vec::new(),
        }
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}: {}", if self.severity == Severity::Error { "error" } else { "warning" }, self.message)?;
        if let Some(Thread { kernel, lines, block, thread }) = &self.thread {
            write_lines(f, "at", lines)?;
            write!(f, "\n  in kernel {}, block {}, thread {}", short_name(kernel), place(*block), place(*thread))?;
        }
        self.other.iter().try_for_each(|other| write_lines(f, &format!("{} at", other.what), &other.lines))?;
        self.address.iter().try_for_each(|address| write!(f, "\n  address {address}"))?;
        if let Some(Allocation { address, size, memory, made_at, freed_at }) = &self.allocation {
            write!(f, "\n  allocation of {} of {memory} memory at {address}", counted(*size, "byte"))?;
            write_frames(f, "made", made_at)?;
            freed_at.iter().try_for_each(|frames| write_frames(f, "freed", frames))?;
        }
        write_frames(f, "called", &self.called_at)?;
        if self.count > 1 { write!(f, "\n  {} times in all", self.count) } else { Ok(()) }
    }
}

fn write_lines(f: &mut Formatter, lead: &str, lines: &[Line]) -> fmt::Result {
    let Some((Line { file, line }, calls)) = lines.split_first() else {
        return write!(f, "\n  {lead} an unknown line");
    };
    write!(f, "\n  {lead} {file}:{line}")?;
    calls.iter().try_for_each(|Line { file, line }| write!(f, "\n    inlined at {file}:{line}"))
}

fn write_frames(f: &mut Formatter, verb: &str, frames: &[HostFrame]) -> fmt::Result {
    for (index, HostFrame { function, file, line }) in frames.iter().enumerate() {
        if index == 0 { write!(f, "\n  {verb} at {file}") } else { write!(f, "\n    called from {file}") }?;
        line.iter().try_for_each(|line| write!(f, ":{line}"))?;
        function.iter().try_for_each(|function| write!(f, ", in {}", short_name(function)))?;
    }
    Ok(())
}

pub fn place([x, y, z]: [u32; 3]) -> String {
    format!("[{x},{y},{z}]")
}

pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
