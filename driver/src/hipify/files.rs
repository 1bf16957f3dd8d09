//! Finding, reading and replacing source files.

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};

const SOURCE_EXTENSIONS: &[&str] = &[
    "c", "c++", "cc", "cpp", "cu", "cuh", "cxx", "h", "hh", "hip", "hpp", "hxx", "icc", "inc", "inl", "ipp", "tcc",
    "tpp",
];

/// Files and folders to leave alone, each given by its path or by the end of its path.
pub struct Exclusions(Vec<PathBuf>);

impl Exclusions {
    pub fn new<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Self {
        Self(paths.flat_map(|path| [Some(path.clone()), path.canonicalize().ok()]).flatten().collect())
    }

    fn cover(&self, path: &Path) -> bool {
        let full = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        self.0.iter().any(|excluded| {
            path.ancestors().any(|part| part.ends_with(excluded))
                || excluded.is_absolute() && full.starts_with(excluded)
        })
    }
}

/// `input` itself, or if it is a folder the sources under it, without hidden ones and links.
pub fn sources(input: &Path, exclusions: &Exclusions) -> Vec<Result<PathBuf>> {
    let is_visible = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let is_source = |entry: &DirEntry| {
        let extension = entry.path().extension().unwrap_or_default();
        entry.file_type().is_file() && SOURCE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    if !input.is_dir() {
        return (!exclusions.cover(input)).then(|| Ok(input.to_owned())).into_iter().collect();
    }
    WalkDir::new(input)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| is_visible(entry) && !exclusions.cover(entry.path()))
        .filter(|entry| entry.as_ref().map_or(true, is_source))
        .map(|entry| Ok(entry?.into_path()))
        .collect()
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let source = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(!source.contains(&0), "{} has NUL bytes, so it is binary or UTF-16; save it as UTF-8", path.display());
    Ok(source)
}

/// Replaces a file's text, and keeps its first version beside it as FILE.prehip.
pub fn replace_with_backup(path: &Path, original: &[u8], ported: &[u8]) -> Result<()> {
    let mut backup = path.as_os_str().to_owned();
    backup.push(".prehip");
    if !Path::new(&backup).exists() {
        write_whole(Path::new(&backup), original, path)?;
    }
    write_whole(path, ported, path)
}

/// Writes beside the file and renames, so that a reader or a crash finds the old text or the new.
/// The file gets the permissions of `model`, where that exists.
pub fn write_whole(path: &Path, text: &[u8], model: &Path) -> Result<()> {
    let write = || -> Result<()> {
        // A pipe or a terminal cannot be replaced.
        if path.exists() && !path.is_file() {
            return Ok(fs::write(path, text)?);
        }
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().context("it is not a file")?;
        let mut file = tempfile::Builder::new().permissions(PermissionsExt::from_mode(0o666)).tempfile_in(folder)?;
        if let Ok(metadata) = model.metadata() {
            file.as_file().set_permissions(metadata.permissions())?;
        }
        file.write_all(text)?;
        file.as_file().sync_data()?;
        file.persist(target)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
