//! Handles that last exactly as long as their objects, whoever owns those.

use std::sync::{Arc, Weak};

use hip_abi::handles::Handles;

use crate::error::{Error, Result};

pub struct WeakHandles<T>(Handles<Weak<T>>);

pub struct Registration<T: 'static> {
    table: &'static WeakHandles<T>,
    pub handle: usize,
}

impl<T> WeakHandles<T> {
    pub const fn new() -> Self {
        Self(Handles::new())
    }

    pub fn register(&'static self, object: &Weak<T>) -> Registration<T> {
        Registration { table: self, handle: self.0.insert::<()>(Arc::new(object.clone())).addr() }
    }

    pub fn find(&self, handle: usize) -> Result<Arc<T>> {
        self.0.get(handle as *const ()).and_then(|object| object.upgrade()).ok_or(Error::InvalidValue)
    }
}

impl<T> Drop for Registration<T> {
    fn drop(&mut self) {
        self.table.0.remove(self.handle as *const ());
    }
}
