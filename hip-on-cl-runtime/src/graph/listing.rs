//! Handles that last exactly as long as their objects, whoever owns those.

use std::sync::{Arc, Weak};

use hip_abi::handles::Handles;

use crate::error::{Error, Result};

pub struct Directory<T>(Handles<Weak<T>>);

pub struct Listing<T: 'static> {
    directory: &'static Directory<T>,
    pub handle: usize,
}

impl<T> Directory<T> {
    pub const fn new() -> Self {
        Self(Handles::new())
    }

    pub fn list(&'static self, object: &Weak<T>) -> Listing<T> {
        Listing { directory: self, handle: self.0.insert::<()>(Arc::new(object.clone())).addr() }
    }

    pub fn find(&self, handle: usize) -> Result<Arc<T>> {
        self.0.get(handle as *const ()).and_then(|object| object.upgrade()).ok_or(Error::InvalidValue)
    }
}

impl<T> Drop for Listing<T> {
    fn drop(&mut self) {
        self.directory.0.remove(self.handle as *const ());
    }
}
