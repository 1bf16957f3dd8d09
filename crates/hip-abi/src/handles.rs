//! The objects that a program holds. A handle is a number that is looked up, so a stale or foreign one does no harm.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use parking_lot::RwLock;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// Far from HIP's special handles, and from small numbers that a program may pass by mistake.
const FIRST: usize = 0x4849_5000_0000;
/// Programs may keep flags in the low bits of what they take for pointers.
const STEP: usize = 16;

/// One count serves all kinds of object in a library, and no number is used twice.
static NEXT: AtomicUsize = AtomicUsize::new(FIRST);

/// The live objects of one kind. `H` is the opaque type that the C handle points to.
pub struct Handles<T>(RwLock<FxHashMap<usize, Arc<T>>>);

impl<T> Default for Handles<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Handles<T> {
    pub const fn new() -> Self {
        Self(RwLock::new(FxHashMap::with_hasher(FxBuildHasher)))
    }

    pub fn insert<H>(&self, object: Arc<T>) -> *mut H {
        let handle = NEXT.fetch_add(STEP, Relaxed);
        self.0.write().insert(handle, object);
        handle as *mut H
    }

    pub fn get<H>(&self, handle: *const H) -> Option<Arc<T>> {
        self.0.read().get(&handle.addr()).cloned()
    }

    /// The handle of an object, which gets one if it has none.
    pub fn handle_of<H>(&self, object: &Arc<T>) -> *mut H {
        let known = self.0.read().iter().find(|(_, it)| Arc::ptr_eq(it, object)).map(|(&handle, _)| handle as *mut H);
        known.unwrap_or_else(|| self.insert(object.clone()))
    }

    pub fn remove<H>(&self, handle: *const H) -> Option<Arc<T>> {
        self.0.write().remove(&handle.addr())
    }

    pub fn remove_all(&self, should_remove: impl Fn(&T) -> bool) {
        // Collected, so that they are dropped after the lock is released.
        let _removed: Vec<_> = self.0.write().extract_if(|_, object| should_remove(object)).collect();
    }
}

/// A C struct that is kept to be shown to the program again.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Plain<T: Copy>(pub T);

// SAFETY: its pointers are handles and addresses, which are compared and passed on but not followed.
unsafe impl<T: Copy> Send for Plain<T> {}
// SAFETY: as above.
unsafe impl<T: Copy> Sync for Plain<T> {}

impl<T: Copy> std::ops::Deref for Plain<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// Whether this was ever a handle, of any kind.
pub fn was_issued<H>(handle: *const H) -> bool {
    (FIRST..NEXT.load(Relaxed)).contains(&handle.addr())
}
