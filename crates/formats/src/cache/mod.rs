//! Keeps the kernels that drivers have built, on disk, so that a program's second run builds nothing. The compiler
//! keeps precompiled headers here too.
//!
//! An entry is a file named after its [`Key`], which holds a checksum and the driver's binary. It appears by a rename
//! and never changes, so processes need no lock, and whatever goes wrong makes it look absent.

mod entry;
mod settings;
mod shard;

use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::PathBuf;
use std::time::SystemTime;

pub use entry::Key;
pub use settings::Off;
use shard::Shard;

#[derive(Clone, Debug)]
pub struct Cache {
    pub dir: PathBuf,
    /// In bytes. The entries that were used longest ago make room.
    pub limit: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub files: usize,
    pub bytes: u64,
}

impl Cache {
    pub fn load(&self, key: Key) -> Option<Vec<u8>> {
        self.check_privacy().ok()?;
        let path = Shard::of(self, key).path(key);
        let binary = entry::decode(key, fs::read(&path).ok()?)?;
        // Marks it as used. A read-only cache serves without.
        let _ = File::open(&path).and_then(|file| file.set_modified(SystemTime::now()));
        Some(binary)
    }

    /// Makes the folder. Drivers work to give out a binary, so ask this first.
    pub fn prepare(&self) -> io::Result<()> {
        DirBuilder::new().recursive(true).mode(0o700).create(&self.dir)?;
        self.check_privacy()
    }

    pub fn store(&self, key: Key, binary: &[u8]) -> io::Result<()> {
        self.prepare()?;
        let (shard, contents) = (Shard::of(self, key), entry::encode(key, binary));
        shard.make_room(contents.len() as u64)?;
        let mut draft = shard.draft()?;
        draft.write_all(&contents)?;
        Ok(draft.persist(shard.path(key)).map(drop)?)
    }

    pub fn usage(&self) -> io::Result<Usage> {
        let files = self.files()?;
        Ok(Usage { files: files.len(), bytes: files.iter().map(|file| file.bytes).sum() })
    }

    /// Removes only files that a cache writes, in case its folder holds others.
    pub fn clear(&self) -> io::Result<()> {
        self.files()?.iter().try_for_each(shard::CachedFile::remove)
    }

    fn files(&self) -> io::Result<Vec<shard::CachedFile>> {
        let shards = Shard::all(self).map(|shard| shard.files()).collect::<io::Result<Vec<_>>>()?;
        Ok(shards.into_iter().flatten().collect())
    }

    /// Entries are machine code that programs run, so nobody else may be able to supply one.
    pub fn check_privacy(&self) -> io::Result<()> {
        let folder = fs::metadata(&self.dir)?;
        // SAFETY: the call has no preconditions.
        if folder.uid() == unsafe { libc::geteuid() } && folder.mode() & 0o022 == 0 {
            return Ok(());
        }
        Err(io::Error::new(io::ErrorKind::PermissionDenied, "other users can write to the folder"))
    }
}
