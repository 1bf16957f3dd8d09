//! This process's view of the disk cache. See docs/kernel-cache.md.

use std::io;
use std::sync::LazyLock;

use formats::cache::Cache;
pub use formats::cache::Key;
use opencl_devices::{complain, log};
use serde::Serialize;
use serde::de::DeserializeOwned;

static CACHE: LazyLock<Option<Cache>> = LazyLock::new(|| {
    let cache = Cache::from_environment().inspect_err(|why| complain!("kernels are not cached: {why}"));
    cache.ok().filter(|cache| cache.limit > 0)
});

pub fn is_on() -> bool {
    CACHE.is_some()
}

pub fn load(key: Key) -> Option<Vec<u8>> {
    CACHE.as_ref()?.load(key)
}

/// Asks for the bytes only if they can be kept.
pub fn store(key: Key, bytes: impl FnOnce() -> io::Result<Vec<u8>>) {
    if let Some(cache) = CACHE.as_ref()
        && let Err(why) = cache.prepare().and_then(|()| cache.store(key, &bytes()?))
    {
        log!("cannot cache a kernel in {}: {why}", cache.dir.display());
    }
}

pub fn load_value<T: DeserializeOwned>(key: Key) -> Option<T> {
    postcard::from_bytes(&load(key)?).ok()
}

pub fn store_value(key: Key, value: &impl Serialize) {
    store(key, || postcard::to_stdvec(value).map_err(io::Error::other));
}
