//! Where in the source an instruction comes from.

use std::num::NonZeroU32;

use indexmap::IndexSet;

/// Names a [`Frame`] of a module's [`Locations`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location(NonZeroU32);

/// A line of source, as reached through one chain of inlined calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    /// An index into [`Locations::files`].
    pub file: u32,
    pub line: u32,
    /// The call that brought the line here. It comes earlier in the table.
    pub inlined_at: Option<Location>,
}

#[derive(Clone, Debug, Default)]
pub struct Locations {
    files: IndexSet<String>,
    frames: IndexSet<Frame>,
}

impl Location {
    /// Its place in [`Locations::frames`].
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl Locations {
    /// Equal frames are one location.
    pub fn intern(&mut self, file: &str, line: u32, inlined_at: Option<Location>) -> Location {
        let file = self.files.get_index_of(file).unwrap_or_else(|| self.files.insert_full(file.into()).0) as u32;
        let (index, _) = self.frames.insert_full(Frame { file, line, inlined_at });
        Location(NonZeroU32::MIN.saturating_add(index as u32))
    }

    /// Adds a location of another table, with the calls that lead to it.
    pub fn import(&mut self, source: &Self, location: Location) -> Location {
        let trace: Vec<_> = source.trace(location).collect();
        let inner = trace.into_iter().rev().fold(None, |call, (file, line)| Some(self.intern(file, line, call)));
        inner.expect("a trace holds the location itself")
    }

    /// The file and the line, and then those of each inlined call, innermost first.
    pub fn trace(&self, location: Location) -> impl Iterator<Item = (&str, u32)> {
        let frame = |location: Location| self.frames[location.index()];
        let frames = std::iter::successors(Some(frame(location)), move |inner| inner.inlined_at.map(frame));
        frames.map(|frame| (&*self.files[frame.file as usize], frame.line))
    }

    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(String::as_str)
    }

    pub fn frames(&self) -> impl Iterator<Item = Frame> {
        self.frames.iter().copied()
    }
}
