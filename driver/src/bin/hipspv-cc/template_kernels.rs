//! Under nvcc each file launches its own instance of a kernel template, which sees that file's `static` and templated
//! device variables. clang lets the linker keep one file's stub for all, so here each file's get names of their own.
//!
//! The old names remain as weak aliases, for files that only declare an instance.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use object::{File, Object, ObjectSection, ObjectSymbol, RelocationTarget, Symbol, SymbolKind};

use crate::session::{self, Session};

const STUB_MARK: &str = "__device_stub__";

/// `id` names the translation unit.
pub fn keep_apart(session: &Session, host_object: &Path, id: &str) -> Result<()> {
    let bytes = session::read(host_object)?;
    let file = File::parse(&*bytes).context("cannot read clang's host object")?;
    let mut flags = String::new();
    for handle in file.symbols().filter(|it| it.is_weak() && it.kind() == SymbolKind::Data) {
        let Some(stub) = stub_of(&file, &handle) else { continue };
        let (Some(handle), Some(stub)) = (place(&file, &handle), place(&file, &stub)) else { continue };
        for ((name, section), kind) in [(handle, "object"), (stub, "function")] {
            writeln!(flags, "--redefine-sym={name}={name}.{id} --add-symbol={name}={section}:0,weak,{kind}")?;
        }
    }
    if flags.is_empty() {
        return Ok(());
    }
    let list = session.scratch(format!("{id}.renames"));
    session::write(&list, flags)?;
    session.run(Command::new("objcopy").arg(format!("@{}", list.display())).arg(host_object))
}

/// A kernel's handle is a pointer to the function that launches it.
fn stub_of<'d, 'f>(file: &'f File<'d>, handle: &Symbol) -> Option<Symbol<'d, 'f>> {
    let (_, relocation) = file.section_by_index(handle.section_index()?).ok()?.relocations().next()?;
    let RelocationTarget::Symbol(target) = relocation.target() else { return None };
    file.symbol_by_index(target).ok().filter(|it| it.is_weak() && it.name().is_ok_and(|name| name.contains(STUB_MARK)))
}

/// The names of a symbol and of the section that holds it alone.
fn place<'d>(file: &File<'d>, symbol: &Symbol<'d, '_>) -> Option<(&'d str, &'d str)> {
    let (name, section) = (symbol.name().ok()?, file.section_by_index(symbol.section_index()?).ok()?.name().ok()?);
    (section.ends_with(name) && symbol.address() == 0).then_some((name, section))
}
