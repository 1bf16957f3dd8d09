//! An owned reference to an object of the driver's. While it lives, its handle is valid.

use std::ffi::c_void;

use crate::process;

pub struct Object {
    raw: *mut c_void,
    class: Class,
}

#[derive(Clone, Copy)]
pub enum Class {
    Context,
    Queue,
    Event,
    Buffer,
    Program,
    Kernel,
}

// SAFETY: OpenCL's objects may be used from any thread. The exception, a kernel's arguments, needs `&mut Kernel`.
unsafe impl Send for Object {}
// SAFETY: as above.
unsafe impl Sync for Object {}

impl Object {
    /// # Safety
    /// `raw` is an object of that class, and the caller gives up one reference to it.
    pub unsafe fn adopt(raw: *mut c_void, class: Class) -> Self {
        Self { raw, class }
    }

    pub fn raw(&self) -> *mut c_void {
        self.raw
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        // At exit, the driver may be gone already.
        if process::is_ending() {
            return;
        }
        // SAFETY: this is the reference that `adopt` was given.
        unsafe {
            match self.class {
                Class::Context => cl!(clReleaseContext(self.raw)),
                Class::Queue => cl!(clReleaseCommandQueue(self.raw)),
                Class::Event => cl!(clReleaseEvent(self.raw)),
                Class::Buffer => cl!(clReleaseMemObject(self.raw)),
                Class::Program => cl!(clReleaseProgram(self.raw)),
                Class::Kernel => cl!(clReleaseKernel(self.raw)),
            }
        };
    }
}
