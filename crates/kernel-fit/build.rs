//! Digests the sources that decide what `fit` gives, so that no other version's results are taken from a cache.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::{fs, io};

use walkdir::WalkDir;

const SOURCES: [&str; 4] = ["src", "../formats/src/bundle", "../kernel-emit/src", "../kernel-ir/src"];

fn main() -> io::Result<()> {
    let mut digest = DefaultHasher::new();
    for folder in SOURCES {
        println!("cargo::rerun-if-changed={folder}");
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                fs::read(entry.path())?.hash(&mut digest);
            }
        }
    }
    println!("cargo::rustc-env=SOURCE_DIGEST={:x}", digest.finish());
    Ok(())
}
