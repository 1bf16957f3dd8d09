//! Where the environment puts the cache, and how large it lets it grow.

use std::env;
use std::ffi::OsString;
use std::path::{self, PathBuf};

use crate::cache::Cache;

const DEFAULT_MEBIBYTES: u64 = 1024;

/// Why there is no cache.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Off {
    #[error("HIPSPV_CACHE_SIZE={0} is not a whole number of MiB")]
    BadSize(String),
    #[error("the user has no home folder, and HIPSPV_CACHE_DIR is not set")]
    NoFolder,
}

fn variable(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

impl Cache {
    pub fn from_environment() -> Result<Self, Off> {
        let size = variable("HIPSPV_CACHE_SIZE").map(|value| value.to_string_lossy().into_owned());
        let mebibytes =
            size.map_or(Ok(DEFAULT_MEBIBYTES), |size| size.trim().parse().map_err(|_| Off::BadSize(size)))?;
        // A program may change its folder later.
        let chosen = variable("HIPSPV_CACHE_DIR").and_then(|dir| path::absolute(dir).ok());
        let dir = chosen.or_else(|| Some(user_cache_dir()?.join("hipspv"))).ok_or(Off::NoFolder)?;
        Ok(Self { dir, limit: mebibytes.saturating_mul(1 << 20) })
    }
}

fn user_cache_dir() -> Option<PathBuf> {
    let chosen = variable("XDG_CACHE_HOME").map(PathBuf::from).filter(|dir| dir.is_absolute());
    chosen.or_else(|| Some(env::home_dir()?.join(".cache")))
}
