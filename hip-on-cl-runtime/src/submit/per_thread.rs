//! `hipStreamPerThread`: a thread's own streams, which end with it, as do their captures.

use std::cell::RefCell;
use std::sync::Arc;

use crate::device::Device;
use crate::error::Result;
use crate::process;
use crate::stream::{Role, Stream};

struct ThreadStreams(Vec<Arc<Stream>>);

impl Drop for ThreadStreams {
    fn drop(&mut self) {
        // The main thread's are waited for by `exit`, within its timeout.
        if !process::is_main_thread() && process::check_drivers().is_ok() {
            self.0.iter().for_each(super::destroy);
        }
    }
}

pub fn per_thread_stream(device: &'static Device) -> Result<Arc<Stream>> {
    thread_local!(static OWN: RefCell<ThreadStreams> = const { RefCell::new(ThreadStreams(Vec::new())) });
    let own = OWN.try_with(|own| {
        let streams = &mut own.borrow_mut().0;
        if let Some(stream) = streams.iter().find(|stream| stream.device == device) {
            return Ok(stream.clone());
        }
        Stream::create(device, Role::PerThread, 0).inspect(|stream| streams.push(stream.clone()))
    });
    // In a destructor that runs after the thread's streams have gone, the null stream keeps every order.
    own.unwrap_or_else(|_| Stream::null(device))
}
