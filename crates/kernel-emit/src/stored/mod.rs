//! A module as a bundle keeps it: SPIR-V, and a table of lines beside it.

mod format1;

use formats::bundle::{self, Code, LineTable, Row};
use kernel_ir::{Location, Locations, Module};

use crate::spirv;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Bundle(#[from] bundle::Error),
    #[error(transparent)]
    Spirv(#[from] spirv::Error),
}

pub fn store(module: &Module) -> Code<'static> {
    let (words, lines) = spirv::write_with_lines(module);
    let number = |location: Option<Location>| location.map(|it| it.index() as u32);
    let mut last = 0;
    let row = |(word, location)| Row { advance: word - std::mem::replace(&mut last, word), frame: number(location) };
    let frame =
        |it: kernel_ir::Frame| bundle::Frame { file: it.file, line: it.line, inlined_at: number(it.inlined_at) };
    let table = LineTable {
        files: module.locations.files().map(Into::into).collect(),
        frames: module.locations.frames().map(frame).collect(),
        rows: lines.into_iter().map(row).collect(),
    };
    Code::new(&words, &table)
}

/// Leaves the table of lines packed, since a launch has no use for it.
pub fn load(code: &Code) -> Result<Module, Error> {
    read(code, &[])
}

pub fn load_with_locations(code: &Code) -> Result<Module, Error> {
    let (locations, lines) = expand(&code.lines()?).ok_or(bundle::Error::Corrupt)?;
    Ok(Module { locations, ..read(code, &lines)? })
}

fn read(code: &Code, lines: &[spirv::Line]) -> Result<Module, Error> {
    let mut module = spirv::read_with_lines(&code.spirv()?, lines)?;
    if let Code::Format1(_) = code {
        module.functions.iter_mut().for_each(format1::migrate);
    }
    Ok(module)
}

fn expand(table: &LineTable) -> Option<(Locations, Vec<spirv::Line>)> {
    let (mut locations, mut known) = (Locations::default(), Vec::new());
    let find = |known: &[Location], frame: Option<u32>| match frame {
        Some(index) => known.get(index as usize).copied().map(Some),
        None => Some(None),
    };
    for frame in &table.frames {
        known.push(locations.intern(
            table.files.get(frame.file as usize)?,
            frame.line,
            find(&known, frame.inlined_at)?,
        ));
    }
    let mut word: u32 = 0;
    let line = |row: &Row| {
        word = word.checked_add(row.advance)?;
        Some((word, find(&known, row.frame)?))
    };
    Some((locations, table.rows.iter().map(line).collect::<Option<_>>()?))
}
