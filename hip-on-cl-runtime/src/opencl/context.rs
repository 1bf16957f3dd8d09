//! An open device.

use std::collections::BTreeMap;
use std::ffi::{CStr, c_void};
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};

use cl3::ext::*;
use opencl_devices::{Device, MemoryRoute};
use parking_lot::Mutex;

use super::channel::Channel;
use super::{Class, Kernel, Object, Passing, Queue, queue};
use crate::error::{Error, Result};

pub struct Context {
    pub info: &'static Device,
    /// For short blocking transfers that belong to no stream.
    pub service: Queue,
    pub(super) object: Object,
    pub(super) extensions: Extensions,
    /// One that is only here is free.
    pub(super) queues: Mutex<BTreeMap<queue::Kind, Vec<Arc<Channel>>>>,
    /// Reports a buffer's address, on [`MemoryRoute::ProbedBuffer`].
    pub(super) address_probe: OnceLock<Option<Mutex<Kernel>>>,
    pub(super) copy_kernel: OnceLock<Mutex<Kernel>>,
    /// The size of each live storage, by address, with its kind if every kernel may reach it.
    storages: Mutex<BTreeMap<usize, (usize, Option<Passing>)>>,
    generation: AtomicU64,
}

/// Functions that the loader does not export.
#[derive(Clone, Copy, Default)]
pub(super) struct Extensions {
    pub device_alloc: clDeviceMemAllocINTEL_t,
    pub host_alloc: clHostMemAllocINTEL_t,
    pub free: clMemBlockingFreeINTEL_t,
    pub copy: clEnqueueMemcpyINTEL_t,
    pub fill: clEnqueueMemFillINTEL_t,
    pub set_usm_argument: clSetKernelArgMemPointerINTEL_t,
    pub set_address_argument: clSetKernelArgDevicePointerEXT_t,
}

impl Context {
    pub fn new(info: &'static Device) -> Result<Self> {
        let (device, platform) = (info.handle.id(), info.handle.platform().map_err(|_| Error::NoDevice)?);
        let properties = [CL_CONTEXT_PLATFORM, platform as cl_context_properties, 0];
        // SAFETY: the device is the loader's, the list ends with a zero, and the new context is ours.
        let object = unsafe {
            let raw = created!(clCreateContext(properties.as_ptr(), 1, &raw const device, None, null_mut()))?;
            Object::adopt(raw, Class::Context)
        };
        // SAFETY: the platform is the device's.
        let extensions = unsafe { Extensions::load(platform, info.memory.route) };
        Ok(Self {
            info,
            service: Queue::in_context(&object, info, extensions)?,
            object,
            extensions,
            queues: Mutex::default(),
            address_probe: OnceLock::new(),
            copy_kernel: OnceLock::new(),
            storages: Mutex::default(),
            generation: AtomicU64::new(1),
        })
    }

    /// Whether `address` lies in memory that this driver gave us, be it in use or cached.
    pub fn owns(&self, address: usize) -> bool {
        self.storages.lock().range(..=address).next_back().is_some_and(|(start, (size, _))| address - start < *size)
    }

    /// Changes whenever a storage comes or goes.
    pub fn generation(&self) -> u64 {
        self.generation.load(SeqCst)
    }

    pub(super) fn add_storage(&self, address: usize, size: usize, passing: Option<Passing>) {
        self.storages.lock().insert(address, (size, passing));
        self.generation.fetch_add(1, SeqCst);
    }

    pub(super) fn remove_storage(&self, address: usize) {
        self.storages.lock().remove(&address);
        self.generation.fetch_add(1, SeqCst);
    }

    /// Calls `declare` with `others` and the addresses of all storages of one kind, none of which is freed meanwhile.
    pub(super) fn with_storages(
        &self,
        kind: Passing,
        others: &[usize],
        declare: impl FnOnce(&[usize]) -> Result<()>,
    ) -> Result<()> {
        let storages = self.storages.lock();
        let listed = storages.iter().filter(|(_, it)| it.1 == Some(kind)).map(|(address, _)| address);
        let addresses: Vec<_> = listed.chain(others).copied().collect();
        if addresses.is_empty() { Ok(()) } else { declare(&addresses) }
    }
}

impl Extensions {
    /// # Safety
    /// `platform` is one of the loader's.
    unsafe fn load(platform: cl_platform_id, route: MemoryRoute) -> Self {
        // SAFETY: each field has the type that the extension gives to the function of that name.
        unsafe {
            match route {
                MemoryRoute::Usm => Self {
                    device_alloc: function(platform, c"clDeviceMemAllocINTEL"),
                    host_alloc: function(platform, c"clHostMemAllocINTEL"),
                    free: function(platform, c"clMemBlockingFreeINTEL"),
                    copy: function(platform, c"clEnqueueMemcpyINTEL"),
                    fill: function(platform, c"clEnqueueMemFillINTEL"),
                    set_usm_argument: function(platform, c"clSetKernelArgMemPointerINTEL"),
                    set_address_argument: None,
                },
                // Pinned memory may be a buffer on either route.
                MemoryRoute::Buffer | MemoryRoute::Svm => Self {
                    set_address_argument: function(platform, c"clSetKernelArgDevicePointerEXT"),
                    ..Self::default()
                },
                MemoryRoute::ProbedBuffer => Self::default(),
            }
        }
    }
}

/// # Safety
/// `platform` is one of the loader's, and `F` is the type of a pointer to that function.
unsafe fn function<F>(platform: cl_platform_id, name: &CStr) -> Option<F> {
    // SAFETY: the caller vouches for the platform, and the name is a C string.
    let address = unsafe { cl!(clGetExtensionFunctionAddressForPlatform(platform, name.as_ptr())) };
    let address: *const c_void = address.map_or(null(), <*mut c_void>::cast_const);
    // SAFETY: an optional function pointer is laid out as a nullable pointer.
    unsafe { std::mem::transmute_copy(&address) }
}
