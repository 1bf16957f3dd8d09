//! Who may use managed memory: `hipStreamAttachMemAsync`. A kernel that follows pointers borrows all that is attached
//! globally. The rest stays with the host, unless a kernel's arguments name it or it is attached to the kernel's
//! stream.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::Allocation;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Attachment {
    #[default]
    Global,
    Host,
    /// By its id.
    Stream(u64),
}

/// The allocations that were attached to one stream. Some may have moved on since.
pub struct Attached {
    stream: u64,
    /// Keeps launches cheap in other streams.
    any: AtomicBool,
    by_id: Mutex<BTreeMap<u64, Weak<Allocation>>>,
}

impl Attachment {
    /// That of a new allocation, and of one whose stream is destroyed.
    pub(super) fn initial(flags: u32) -> Self {
        if flags == hip_abi::hipMemAttachHost { Self::Host } else { Self::Global }
    }
}

impl Attached {
    pub fn new(stream: u64) -> Arc<Self> {
        Arc::new(Self { stream, any: AtomicBool::new(false), by_id: Mutex::default() })
    }

    pub(super) fn add(&self, allocation: &Arc<Allocation>) {
        self.by_id.lock().insert(allocation.id, Arc::downgrade(allocation));
        self.any.store(true, SeqCst);
    }

    /// Those that are still attached.
    pub(super) fn current(&self) -> Vec<Arc<Allocation>> {
        let mut current = Vec::new();
        if self.any.load(SeqCst) {
            self.by_id.lock().retain(|_, allocation| {
                let kept =
                    allocation.upgrade().filter(|it| *it.mirror.attachment.lock() == Attachment::Stream(self.stream));
                kept.map(|allocation| current.push(allocation)).is_some()
            });
        }
        current
    }

    pub fn release(&self) {
        self.current().iter().for_each(|it| *it.mirror.attachment.lock() = Attachment::initial(it.flags));
    }
}
