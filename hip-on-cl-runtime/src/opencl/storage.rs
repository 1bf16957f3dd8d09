//! One allocation of the driver's, by any route.

use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use cl3::ext::*;
use opencl_devices::{Managed, MemoryRoute, Pinned, log};

use super::{Class, Context, Object, Passing};
use crate::error::{Error, Result, ensure};
use crate::process;

/// Of every allocation, as on a GPU.
pub const ALIGNMENT: usize = 256;

pub struct Storage {
    pub context: &'static Context,
    pub address: usize,
    pub size: usize,
    backing: Backing,
}

enum Backing {
    /// Pages of the operating system's.
    Pages,
    Usm,
    Svm,
    HandedOverSvm {
        is_mapped: AtomicBool,
    },
    Buffer(Object),
    /// `address` is the host's.
    MappedBuffer(Object),
}

impl Storage {
    /// What kernels use fastest.
    pub fn on_device(context: &'static Context, size: usize) -> Result<Self> {
        let (raw, device) = (context.object.raw(), context.info.handle.id());
        let storage = match context.info.memory.route {
            MemoryRoute::Usm => {
                let allocate = context.extensions.device_alloc.ok_or(Error::NotSupported)?;
                // SAFETY: the handles are live, and the optional arguments are null.
                Self::new(context, unsafe { allocate(raw, device, null(), size, 0, null_mut()) }, size, Backing::Usm)
            }
            MemoryRoute::Svm => Self::svm(context, size),
            MemoryRoute::Buffer => Self::addressed_buffer(context, size),
            MemoryRoute::ProbedBuffer => Self::probed_buffer(context, size),
        }?;
        if context.info.memory.host_reaches_device {
            storage.prepare_pages();
        }
        Ok(storage)
    }

    /// Host memory that the device copies fastest.
    pub fn pinned(context: &'static Context, size: usize) -> Result<Self> {
        match context.info.memory.pinned {
            Pinned::Heap => Self::pages(context, size),
            Pinned::Usm => {
                let allocate = context.extensions.host_alloc.ok_or(Error::NotSupported)?;
                // SAFETY: the handle is live, and the optional arguments are null.
                let pointer = unsafe { allocate(context.object.raw(), null(), size, 0, null_mut()) };
                Self::new(context, pointer, size, Backing::Usm)
            }
            Pinned::MappedBuffer { .. } => Self::mapped_buffer(context, size),
        }
    }

    /// Memory at one address for both sides. The host has it first.
    pub fn managed(context: &'static Context, size: usize) -> Result<Self> {
        match context.info.memory.managed {
            Managed::LikePinned => Self::pinned(context, size),
            Managed::Usm => {
                let allocate = context.extensions.shared_alloc.ok_or(Error::NotSupported)?;
                let (raw, device) = (context.object.raw(), context.info.handle.id());
                // SAFETY: the handles are live, and the optional arguments are null.
                Self::new(context, unsafe { allocate(raw, device, null(), size, 0, null_mut()) }, size, Backing::Usm)
            }
            Managed::Svm => Self::mapped_svm(context, size).or_else(|error| {
                // NVIDIA's driver has refused small requests with memory to spare.
                ensure(context.info.memory.pinned == Pinned::MappedBuffer { reachable: true }, error)?;
                log!("{size} bytes of managed memory stay on the host, as the driver refuses them");
                Self::pinned(context, size)
            }),
        }
    }

    fn new(context: &'static Context, pointer: *mut c_void, size: usize, backing: Backing) -> Result<Self> {
        ensure(!pointer.is_null(), Error::OutOfMemory)?;
        let storage = Self { context, address: pointer as usize, size, backing };
        context.add_storage(storage.address, size, storage.passing());
        Ok(storage)
    }

    fn pages(context: &'static Context, size: usize) -> Result<Self> {
        let (access, flags) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
        // SAFETY: a new anonymous mapping touches no memory in use.
        let pointer = unsafe { libc::mmap(null_mut(), size, access, flags, -1, 0) };
        ensure(pointer != libc::MAP_FAILED, Error::OutOfMemory)?;
        Self::new(context, pointer, size, Backing::Pages).inspect(Self::prepare_pages)
    }

    fn svm(context: &'static Context, size: usize) -> Result<Self> {
        // SAFETY: the context is live.
        let pointer = unsafe { cl!(clSVMAlloc(context.object.raw(), CL_MEM_READ_WRITE, size, 0)) };
        Self::new(context, pointer.unwrap_or(null_mut()), size, Backing::Svm)
    }

    fn mapped_svm(context: &'static Context, size: usize) -> Result<Self> {
        let mut storage = Self::svm(context, size)?;
        storage.backing = Backing::HandedOverSvm { is_mapped: AtomicBool::new(false) };
        storage.map().map(|()| storage)
    }

    fn addressed_buffer(context: &'static Context, size: usize) -> Result<Self> {
        let (raw, properties) = (context.object.raw(), [CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, CL_TRUE.into(), 0]);
        // SAFETY: the list ends with a zero, no host memory is given, and the new buffer is ours.
        let buffer = unsafe {
            let created = created!(clCreateBufferWithProperties(raw, properties.as_ptr(), 0, size, null_mut()));
            Object::adopt(created.or(Err(Error::OutOfMemory))?, Class::Buffer)
        };
        let (mut address, query) = (null_mut::<c_void>(), CL_MEM_DEVICE_ADDRESS_EXT);
        // SAFETY: `address` has the 8 bytes that the driver is told of.
        unsafe { checked!(clGetMemObjectInfo(buffer.raw(), query, 8, (&raw mut address).cast(), null_mut())) }?;
        Self::new(context, address, size, Backing::Buffer(buffer))
    }

    fn probed_buffer(context: &'static Context, size: usize) -> Result<Self> {
        let buffer = create_buffer(context, 0, size)?;
        Self::new(context, context.probe_address(&buffer)?, size, Backing::Buffer(buffer))
    }

    fn mapped_buffer(context: &'static Context, size: usize) -> Result<Self> {
        let buffer = create_buffer(context, CL_MEM_ALLOC_HOST_PTR, size)?;
        let (queue, raw, access) = (context.service.raw(), buffer.raw(), CL_MAP_READ | CL_MAP_WRITE);
        // SAFETY: the range is the whole buffer.
        let pointer =
            unsafe { created!(clEnqueueMapBuffer(queue, raw, CL_TRUE, access, 0, size, 0, null(), null_mut())) };
        Self::new(context, pointer.map_err(|_| Error::OutOfMemory)?, size, Backing::MappedBuffer(buffer))
    }

    /// Makes new host memory like a GPU's: zero, which careless programs rely on, and in large pages, for speed.
    fn prepare_pages(&self) {
        const PAGE: usize = 4096;
        let end = self.address + self.size;
        let first_page = self.address.next_multiple_of(PAGE).min(end);
        let last_page = (end / PAGE * PAGE).max(first_page);
        // SAFETY: all of it is ours and unused. Discarded pages read as zero.
        unsafe {
            (self.address as *mut u8).write_bytes(0, first_page - self.address);
            (last_page as *mut u8).write_bytes(0, end - last_page);
            libc::madvise(first_page as *mut c_void, last_page - first_page, libc::MADV_DONTNEED);
            libc::madvise(first_page as *mut c_void, last_page - first_page, libc::MADV_HUGEPAGE);
        }
    }

    /// How a pointer into it becomes a kernel's argument.
    pub fn passing(&self) -> Passing {
        match self.backing {
            Backing::Usm => Passing::Usm,
            Backing::Svm | Backing::HandedOverSvm { .. } | Backing::Pages => Passing::Svm,
            Backing::Buffer(_) if self.context.info.memory.route == MemoryRoute::Buffer => Passing::DeviceAddress,
            Backing::Buffer(_) | Backing::MappedBuffer(_) => Passing::Integer,
        }
    }

    /// The buffer, where copies must name one and not an address.
    pub(super) fn buffer(&self) -> Option<cl_mem> {
        if let Backing::Buffer(buffer) = &self.backing { Some(buffer.raw()) } else { None }
    }

    /// Whether it must be mapped for the host, and unmapped for the device.
    pub fn is_handed_over(&self) -> bool {
        matches!(self.backing, Backing::HandedOverSvm { .. })
    }

    fn note_mapped(&self, now: bool) {
        if let Backing::HandedOverSvm { is_mapped } = &self.backing {
            is_mapped.store(now, Relaxed);
        }
    }

    /// Hands shared virtual memory to the host, and waits for that.
    pub fn map(&self) -> Result<()> {
        let (queue, pointer, access) = (self.context.service.raw(), self.pointer(), CL_MAP_READ | CL_MAP_WRITE);
        // SAFETY: the range is this allocation.
        unsafe { checked!(clEnqueueSVMMap(queue, CL_TRUE, access, pointer, self.size, 0, null(), null_mut())) }
            .map(|()| self.note_mapped(true))
    }

    /// Hands it to the device, and waits for that.
    pub fn unmap(&self) -> Result<()> {
        // SAFETY: the pointer is this allocation's.
        unsafe { checked!(clEnqueueSVMUnmap(self.context.service.raw(), self.pointer(), 0, null(), null_mut())) }?;
        self.note_mapped(false);
        self.context.service.finish()
    }

    fn pointer(&self) -> *mut c_void {
        self.address as *mut c_void
    }
}

fn create_buffer(context: &Context, flags: cl_mem_flags, size: usize) -> Result<Object> {
    // SAFETY: no host memory is given, and the new buffer is ours.
    unsafe {
        let created = created!(clCreateBuffer(context.object.raw(), flags, size, null_mut()));
        Ok(Object::adopt(created.or(Err(Error::OutOfMemory))?, Class::Buffer))
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        self.context.remove_storage(self.address);
        if process::is_ending() {
            return;
        }
        let (context, queue) = (self.context.object.raw(), &self.context.service);
        let pointer = self.pointer();
        if matches!(&self.backing, Backing::HandedOverSvm { is_mapped } if is_mapped.load(Relaxed)) {
            _ = self.unmap();
        }
        // SAFETY: the backing says which call gave `pointer`, and its last user is gone.
        unsafe {
            match (&self.backing, self.context.extensions.free) {
                (Backing::Pages, _) => _ = libc::munmap(pointer, self.size),
                (Backing::Usm, Some(free)) => _ = free(context, pointer),
                (Backing::Svm | Backing::HandedOverSvm { .. }, _) => _ = cl!(clSVMFree(context, pointer)),
                (Backing::MappedBuffer(buffer), _) => {
                    cl!(clEnqueueUnmapMemObject(queue.raw(), buffer.raw(), pointer, 0, null(), null_mut()));
                    _ = queue.finish();
                }
                (Backing::Usm | Backing::Buffer(_), _) => {}
            }
        }
    }
}
