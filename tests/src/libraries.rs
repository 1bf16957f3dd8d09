//! The libraries, as their folders and headers describe them.

use std::fs;
use std::path::PathBuf;

use crate::checkout;

pub struct Library {
    /// That of its package, and of `libNAME.so`.
    pub name: String,
    pub folder: PathBuf,
}

pub fn libraries() -> Vec<Library> {
    let folders = fs::read_dir(checkout().join("libraries")).expect("the checkout has them").flatten();
    let library = |folder: PathBuf| {
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).ok().filter(|it| it.contains("cdylib"))?;
        Some(Library { name: manifest.split('"').nth(1)?.into(), folder })
    };
    let mut all = Vec::from_iter(folders.filter_map(|entry| library(entry.path())));
    all.sort_by(|x, y| x.name.cmp(&y.name));
    all
}
