//! Reads and mends the object that clang's host pass makes.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use object::elf::{Rela64, SHT_GROUP, STT_OBJECT, SectionHeader64};
use object::read::elf::ElfFile64;
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol, SymbolIndex, pod};

use crate::carrier::BUNDLE_SYMBOL;
use crate::session;

const UNIT_SYMBOL: &str = "__hip_cuid_";
/// Registers the unit's kernels and variables with the runtime.
const CONSTRUCTOR_SYMBOL: &str = "__hip_module_ctor";

type Elf<'a> = ElfFile64<'a, LittleEndian>;
type Relocation = Rela64<LittleEndian>;

pub struct HostObject {
    /// Names the translation unit in symbols.
    pub id: String,
    /// It has kernels or device variables to register.
    pub wants_bundle: bool,
}

pub fn prepare(path: &Path) -> Result<HostObject> {
    let mut bytes = session::read(path)?;
    let elf = Elf::parse(&*bytes).context("cannot read clang's host object")?;
    let id = elf.symbols().find_map(|symbol| symbol.name().ok()?.strip_prefix(UNIT_SYMBOL));
    let id = id.context("clang's host object names no translation unit")?;
    let object =
        HostObject { id: id.into(), wants_bundle: elf.symbol_by_name(&format!("{BUNDLE_SYMBOL}{id}")).is_some() };

    let (constructors, groups) = (constructors_up_to_registration(&elf), groups_of_local_variables(&elf));
    if constructors.is_none() && groups.is_empty() {
        return Ok(object);
    }
    // Without -fgpu-rdc, clang makes a templated or inline device variable local, but leaves it in a group of which the
    // linker would keep one file's.
    groups.into_iter().for_each(|flags| bytes[flags].fill(0));
    // clang registers after the file's static constructors have run, and those may launch kernels, as under nvcc.
    if let Some(range) = constructors {
        let entries = pod::slice_from_all_bytes_mut::<Relocation>(&mut bytes[range]).expect("it was read as such");
        let slots: Vec<_> = entries.iter().map(|entry| entry.r_offset).collect();
        entries.rotate_right(1);
        entries.iter_mut().zip(slots).for_each(|(entry, slot)| entry.r_offset = slot);
    }
    session::write(path, bytes)?;
    Ok(object)
}

/// The place in the file of the flags of each section group that is named after a local variable.
fn groups_of_local_variables(elf: &Elf) -> Vec<Range<usize>> {
    let flags = |header: &SectionHeader64<LittleEndian>| {
        let name = elf.symbol_by_index(SymbolIndex(header.sh_info.get(LittleEndian) as usize)).ok()?;
        let start = header.sh_offset.get(LittleEndian) as usize;
        (name.is_local() && name.elf_symbol().st_type() == STT_OBJECT).then_some(start..start + size_of::<u32>())
    };
    let headers = elf.elf_section_table().iter();
    headers.filter(|header| header.sh_type.get(LittleEndian) == SHT_GROUP).filter_map(flags).collect()
}

/// The place in the file of the relocations that fill `.init_array`, up to the one for registration.
fn constructors_up_to_registration(elf: &Elf) -> Option<Range<usize>> {
    let constructor = elf.symbol_by_name(CONSTRUCTOR_SYMBOL)?;
    let registers = |entry: &Relocation| {
        elf.symbol_by_index(SymbolIndex(entry.r_sym(LittleEndian, false) as usize)).is_ok_and(|symbol| {
            let address = symbol.address().wrapping_add_signed(entry.r_addend.get(LittleEndian));
            (symbol.section(), address) == (constructor.section(), constructor.address())
        })
    };
    elf.sections().filter(|section| section.name() == Ok(".rela.init_array")).find_map(|section| {
        let last = pod::slice_from_all_bytes(section.data().ok()?).ok()?.iter().position(registers)?;
        let start = section.file_range()?.0 as usize;
        Some(start..start + (last + 1) * size_of::<Relocation>())
    })
}
