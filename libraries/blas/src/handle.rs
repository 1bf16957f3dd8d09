//! A handle is a set of settings. It owns nothing on the device, so destroying it waits for nothing.

use std::ffi::c_void;
use std::sync::Arc;

use hip_abi::handles::Handles;
use library_support::Stream;
use parking_lot::Mutex;

use crate::error::{Error, Result};
use crate::work::Queue;

#[derive(Clone, Copy)]
pub struct Settings {
    pub queue: Queue,
    pub has_device_scalars: bool,
    pub math_mode: u32,
    // These are only kept for the program to read back.
    pub atomics_mode: u32,
    pub multiprocessor_target: u32,
    pub xt_block_side: i32,
    pub xt_pinning_mode: u32,
}

static HANDLES: Handles<Mutex<Settings>> = Handles::new();

pub fn create() -> Result<*mut c_void> {
    let queue = Queue::on_current_device(Stream::default()).or(Err(Error::Handle))?;
    let settings = Settings {
        queue,
        has_device_scalars: false,
        math_mode: 0,
        atomics_mode: 0,
        multiprocessor_target: 0,
        xt_block_side: 1024,
        xt_pinning_mode: 0,
    };
    Ok(HANDLES.insert(Arc::new(Mutex::new(settings))))
}

pub fn destroy(handle: usize) -> Result {
    HANDLES.remove(handle as *const c_void).map(drop).ok_or(Error::Handle)
}

fn find(handle: usize) -> Result<Arc<Mutex<Settings>>> {
    HANDLES.get(handle as *const c_void).ok_or(Error::Handle)
}

pub fn change(handle: usize, change: impl FnOnce(&mut Settings)) -> Result {
    find(handle).map(|it| change(&mut it.lock()))
}

/// The work will run on the current device, even if the handle was made on another.
pub fn settings(handle: usize) -> Result<Settings> {
    let settings = *find(handle)?.lock();
    Ok(Settings { queue: settings.queue.for_current_device()?, ..settings })
}
