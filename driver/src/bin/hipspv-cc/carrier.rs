//! Small ELF objects that carry device code into a link.
//!
//! clang's host pass leaves `__hip_fatbin_ID` undefined, and with `-fgpu-rdc` also `__hip_gpubin_handle_ID`. Defining
//! them apart from the host object is what lets the two passes run at the same time.

use anyhow::Result;
use object::write::{self, SectionId, StandardSection, Symbol, SymbolSection};
use object::{Architecture, BinaryFormat, Endianness, SectionFlags, SectionKind};
use object::{SymbolFlags, SymbolKind, SymbolScope, elf};

pub const BUNDLE_SYMBOL: &str = "__hip_fatbin_";
const HANDLE_SYMBOL: &str = "__hip_gpubin_handle_";

/// Relocatable device code. Linkers leave this section out of what they make.
pub const BITCODE_SECTION: &str = ".hipspv.bitcode";
/// A line with the ID of each such unit. Linkers keep this section, so it tells which objects they took.
pub const UNITS_SECTION: &str = ".hipspv.units";

const ARCHITECTURE: Architecture =
    if cfg!(target_arch = "aarch64") { Architecture::Aarch64 } else { Architecture::X86_64 };

/// Gives the bundle to the host objects of these units.
pub fn for_bundle(bundle: &[u8], ids: &[&str]) -> Result<Vec<u8>> {
    let mut object = empty_object();
    let code = object.add_section(Vec::new(), b".hip_fatbin".to_vec(), SectionKind::ReadOnlyData);
    object.append_section_data(code, bundle, 8);
    let handle = object.section_id(StandardSection::UninitializedData);
    object.append_section_bss(handle, 8, 8);
    for id in ids {
        define(&mut object, format!("{BUNDLE_SYMBOL}{id}"), code, bundle.len());
        define(&mut object, format!("{HANDLE_SYMBOL}{id}"), handle, 8);
    }
    Ok(object.write()?)
}

pub fn for_bitcode(record: &[u8], id: &str) -> Result<Vec<u8>> {
    let mut object = empty_object();
    let bitcode = object.add_section(Vec::new(), BITCODE_SECTION.into(), SectionKind::Other);
    object.section_mut(bitcode).flags = SectionFlags::Elf { sh_flags: elf::SHF_EXCLUDE.into() };
    object.append_section_data(bitcode, record, 1);
    let units = object.add_section(Vec::new(), UNITS_SECTION.into(), SectionKind::Other);
    object.append_section_data(units, format!("{id}\n").as_bytes(), 1);
    Ok(object.write()?)
}

fn empty_object() -> write::Object<'static> {
    let mut object = write::Object::new(BinaryFormat::Elf, ARCHITECTURE, Endianness::Little);
    // Without this note, linkers make the stack executable.
    object.add_section(Vec::new(), b".note.GNU-stack".to_vec(), SectionKind::Other);
    object
}

/// Hidden, since each shared library has its own. Weak, since a later link may join the same units again.
fn define(object: &mut write::Object, name: String, section: SectionId, size: usize) {
    object.add_symbol(Symbol {
        name: name.into_bytes(),
        value: 0,
        size: size as u64,
        kind: SymbolKind::Data,
        scope: SymbolScope::Linkage,
        weak: true,
        section: SymbolSection::Section(section),
        flags: SymbolFlags::None,
    });
}
