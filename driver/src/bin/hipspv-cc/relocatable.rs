//! `-fgpu-rdc`: objects keep their device bitcode, and the link lowers all of it into one bundle.

use std::collections::HashSet;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use object::read::archive::ArchiveFile;
use object::{Object, ObjectSection};
use serde::{Deserialize, Serialize};

use crate::carrier::{self, BITCODE_SECTION, UNITS_SECTION};
use crate::debugging;
use crate::lowering::{self, Settings};
use crate::session;
use crate::session::Session;

/// One translation unit's device code, as an object stores it.
#[derive(Serialize, Deserialize)]
pub struct Record {
    pub id: String,
    pub settings: Settings,
    pub bitcode: Vec<u8>,
}

impl Record {
    pub fn to_object(&self) -> Result<Vec<u8>> {
        carrier::for_bitcode(&postcard::to_stdvec(self)?, &self.id)
    }
}

struct Module {
    record: Record,
    file: PathBuf,
    /// It is part of the program. An archive's member is not, until something needs it.
    is_taken: bool,
}

/// The relocatable device code among a link's inputs.
#[derive(Default)]
pub struct DeviceLink {
    modules: Vec<Module>,
}

fn section<'a>(elf: &'a [u8], name: &str) -> Option<&'a [u8]> {
    object::File::parse(elf).ok()?.section_by_name(name)?.data().ok()
}

impl DeviceLink {
    /// Whatever is not an object or an archive is for the linker to judge.
    pub fn add_file(&mut self, path: &Path) -> Result<()> {
        let Ok(bytes) = fs::read(path) else { return Ok(()) };
        let Ok(archive) = ArchiveFile::parse(&*bytes) else { return self.add_object(&bytes, path, true) };
        for member in archive.members().map_while(Result::ok) {
            if member.is_thin() {
                let member_path = path.with_file_name("").join(std::ffi::OsStr::from_bytes(member.name()));
                self.add_object(&session::read(&member_path)?, path, false)?;
            } else if let Ok(object) = member.data(&*bytes) {
                self.add_object(object, path, false)?;
            }
        }
        Ok(())
    }

    fn add_object(&mut self, object: &[u8], file: &Path, is_taken: bool) -> Result<()> {
        // `ld -r` joins sections, so there may be several records.
        let mut records = section(object, BITCODE_SECTION).unwrap_or_default();
        while !records.is_empty() {
            let (record, rest): (Record, _) = postcard::take_from_bytes(records)
                .with_context(|| format!("the device code in {} is damaged", file.display()))?;
            records = rest;
            match self.modules.iter_mut().find(|module| module.record.id == record.id) {
                Some(known) => known.is_taken |= is_taken,
                None => self.modules.push(Module { record, file: file.into(), is_taken }),
            }
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.modules.is_empty()
    }

    pub fn has_spare_members(&self) -> bool {
        self.modules.iter().any(|module| !module.is_taken)
    }

    /// Stands in for the device code in a trial link.
    pub fn placeholder(&self) -> Result<Vec<u8>> {
        carrier::for_bundle(&[0], &self.ids())
    }

    /// Takes the members that the host linker took for this program.
    pub fn take_members_of(&mut self, program: &[u8]) {
        let ids: HashSet<&[u8]> =
            section(program, UNITS_SECTION).unwrap_or_default().split(|&it| it == b'\n').collect();
        for module in &mut self.modules {
            module.is_taken |= ids.contains(module.record.id.as_bytes());
        }
    }

    /// For a device link of archives alone, whose users are not in sight.
    pub fn take_all_if_none(&mut self) {
        if self.modules.iter().all(|module| !module.is_taken) {
            self.modules.iter_mut().for_each(|module| module.is_taken = true);
        }
    }

    /// The host linker never sees that device code needs a member.
    fn take_members_for_device_code(&mut self) -> Result<()> {
        let symbols = self.modules.iter().map(|module| spirv_lower::symbols(&module.record.bitcode));
        let symbols = symbols.collect::<Result<Vec<_>, _>>()?;
        loop {
            let taken = || self.modules.iter().zip(&symbols).filter(|(module, _)| module.is_taken).map(|(_, it)| it);
            let defined: HashSet<_> = taken().flat_map(|symbols| &symbols.defined).collect();
            let missing: HashSet<_> = taken().flat_map(|it| &it.undefined).filter(|it| !defined.contains(it)).collect();
            let Some(needed) = symbols.iter().position(|it| it.defined.iter().any(|name| missing.contains(name)))
            else {
                return Ok(());
            };
            self.modules[needed].is_taken = true;
        }
    }

    /// The object that completes the link.
    pub fn finish(mut self, session: &Session) -> Result<Vec<u8>> {
        if self.has_spare_members() {
            self.take_members_for_device_code()?;
        }
        self.modules.retain(|module| module.is_taken);
        let sizes = Vec::from_iter(self.modules.iter().map(|it| (&*it.file, it.record.settings.warp_size)));
        let Some(warp_size) = lowering::common_warp_size(&sizes)? else { return self.placeholder() };
        let optimise = self.modules.iter().any(|module| module.record.settings.optimise);
        let bitcode: Vec<&[u8]> = self.modules.iter().map(|module| &*module.record.bitcode).collect();
        debugging::carrier(session, &lowering::lower(&bitcode, Settings { warp_size, optimise })?, &self.ids())
    }

    fn ids(&self) -> Vec<&str> {
        self.modules.iter().map(|module| &*module.record.id).collect()
    }
}
