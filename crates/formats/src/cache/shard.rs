//! Entries are spread over folders with equal shares of the limit, so that making room lists only a part of them.

use std::fs::{self, DirBuilder};
use std::io::{self, ErrorKind};
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;
use std::time::SystemTime;

use tempfile::NamedTempFile;

use crate::cache::{Cache, Key};

const SHARDS: u64 = 16;
const DRAFT_PREFIX: &str = "draft-";

pub struct Shard {
    dir: PathBuf,
    limit: u64,
}

/// An entry, or a draft. One that a killed process left ages out as entries do.
pub struct CachedFile {
    path: PathBuf,
    pub bytes: u64,
    used: SystemTime,
}

/// Counting whole blocks also bounds the number of tiny entries.
fn on_disk(bytes: u64) -> u64 {
    bytes.next_multiple_of(4096)
}

impl CachedFile {
    pub fn remove(&self) -> io::Result<()> {
        // Another process may get there first.
        fs::remove_file(&self.path)
            .or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
    }
}

impl Shard {
    fn new(cache: &Cache, number: u64) -> Self {
        Self { dir: cache.dir.join(format!("kernels-{number:x}")), limit: cache.limit / SHARDS }
    }

    pub fn of(cache: &Cache, key: Key) -> Self {
        Self::new(cache, key.0 as u64 % SHARDS)
    }

    pub fn all(cache: &Cache) -> impl Iterator<Item = Self> {
        (0..SHARDS).map(|number| Self::new(cache, number))
    }

    pub fn path(&self, key: Key) -> PathBuf {
        self.dir.join(key.to_string())
    }

    pub fn draft(&self) -> io::Result<NamedTempFile> {
        DirBuilder::new().recursive(true).mode(0o700).create(&self.dir)?;
        NamedTempFile::with_prefix_in(DRAFT_PREFIX, &self.dir)
    }

    pub fn files(&self) -> io::Result<Vec<CachedFile>> {
        let listing = match fs::read_dir(&self.dir) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            listing => listing?,
        };
        let describe = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let metadata =
                entry.metadata().ok().filter(|_| Key::is_spelled(&name) || name.starts_with(DRAFT_PREFIX))?;
            Some(CachedFile { path: entry.path(), bytes: on_disk(metadata.len()), used: metadata.modified().ok()? })
        };
        Ok(listing.flatten().filter_map(describe).collect())
    }

    pub fn make_room(&self, bytes: u64) -> io::Result<()> {
        let too_large = || io::Error::new(ErrorKind::FileTooLarge, "the kernel is too large for HIPSPV_CACHE_SIZE");
        let others_may_take = self.limit.checked_sub(on_disk(bytes)).ok_or_else(too_large)?;
        let mut files = self.files()?;
        files.sort_by_key(|file| file.used);
        let mut taken: u64 = files.iter().map(|file| file.bytes).sum();
        for file in files {
            if taken <= others_may_take {
                break;
            }
            file.remove()?;
            taken -= file.bytes;
        }
        Ok(())
    }
}
