//! Data of the program's that is destroyed when neither the program nor any graph, instance or launch holds it.

use std::sync::Arc;

use parking_lot::Mutex;

use super::weak_handles::{Registration, WeakHandles};
use crate::error::Result;

static OBJECTS: WeakHandles<UserObject> = WeakHandles::new();

pub struct UserObject {
    registration: Registration<Self>,
    destroy: Box<dyn Fn() + Send + Sync>,
    /// The program's own references.
    program: Mutex<References>,
}

/// One holder's counts of references.
#[derive(Clone, Default)]
pub struct References(Vec<(Arc<UserObject>, u64)>);

impl UserObject {
    /// Gives its handle.
    pub fn create(count: u32, destroy: impl Fn() + Send + Sync + 'static) -> usize {
        let destroy = Box::new(destroy);
        let object = Arc::new_cyclic(|object| Self {
            registration: OBJECTS.register(object),
            destroy,
            program: Mutex::default(),
        });
        object.retain(count);
        object.registration.handle
    }

    pub fn find(handle: usize) -> Result<Arc<Self>> {
        OBJECTS.find(handle)
    }

    pub fn retain(self: &Arc<Self>, count: u32) {
        self.program.lock().add(self, count);
    }

    pub fn release(self: &Arc<Self>, count: u32) {
        self.program.lock().remove(self, count);
    }
}

impl Drop for UserObject {
    fn drop(&mut self) {
        (self.destroy)();
    }
}

impl References {
    pub fn add(&mut self, object: &Arc<UserObject>, count: u32) {
        match self.count_of(object) {
            Some(held) => *held += u64::from(count),
            None => self.0.push((object.clone(), count.into())),
        }
    }

    /// As in AMD's runtime, giving up more than is held does nothing.
    pub fn remove(&mut self, object: &Arc<UserObject>, count: u32) {
        if let Some(held) = self.count_of(object) {
            *held = held.checked_sub(count.into()).unwrap_or(*held);
        }
        self.0.retain(|(_, held)| *held > 0);
    }

    pub fn objects(&self) -> impl Iterator<Item = Arc<UserObject>> {
        self.0.iter().map(|(object, _)| object.clone())
    }

    fn count_of(&mut self, object: &Arc<UserObject>) -> Option<&mut u64> {
        self.0.iter_mut().find(|(known, _)| Arc::ptr_eq(known, object)).map(|(_, held)| held)
    }
}
