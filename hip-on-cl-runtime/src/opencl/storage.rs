//! One allocation of the driver's, by any route.

use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use cl3::ext::*;
use opencl_devices::{Managed, MemoryRoute, Pinned, log};

use super::{Class, Context, Object, Passing, check_waiting};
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
    /// Pages that the device reaches in place, at its own address.
    HostBuffer {
        buffer: Option<Object>,
        device_address: usize,
    },
}

impl Storage {
    /// What kernels use fastest.
    pub fn on_device(context: &'static Context, size: usize) -> Result<Self> {
        let (raw, device) = (context.object.raw(), context.info.handle.id());
        let storage = match context.info.memory.route {
            MemoryRoute::Usm => {
                let allocate = context.extensions.device_alloc.ok_or(Error::NotSupported)?;
                let properties = usm_properties(context, size).as_ptr();
                // SAFETY: the handles are live, and the list ends with a zero.
                Self::new(
                    context,
                    unsafe { allocate(raw, device, properties, size, 0, null_mut()) },
                    size,
                    Backing::Usm,
                )
            }
            MemoryRoute::Svm => Self::svm(context, size, Backing::Svm),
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
                let properties = usm_properties(context, size).as_ptr();
                // SAFETY: the handle is live, and the list ends with a zero.
                let pointer = unsafe { allocate(context.object.raw(), properties, size, 0, null_mut()) };
                Self::new(context, pointer, size, Backing::Usm)
            }
            Pinned::HostBuffer => Self::pages(context, size).map(Self::shared_in_place),
            Pinned::MappedBuffer { .. } => Self::mapped_buffer(context, size),
        }
    }

    /// Memory at one address for both sides. The host has it first.
    pub fn managed(context: &'static Context, size: usize) -> Result<Self> {
        match context.info.memory.managed {
            Managed::LikePinned => Self::pinned(context, size),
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
        let is_for_kernels = !storage.is_handed_over() && !matches!(storage.backing, Backing::Pages);
        context.add_storage(storage.address, size, is_for_kernels.then(|| storage.passing()));
        Ok(storage)
    }

    fn pages(context: &'static Context, size: usize) -> Result<Self> {
        let (access, flags) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
        // SAFETY: a new anonymous mapping touches no memory in use.
        let pointer = unsafe { libc::mmap(null_mut(), size, access, flags, -1, 0) };
        ensure(pointer != libc::MAP_FAILED, Error::OutOfMemory)?;
        Self::new(context, pointer, size, Backing::Pages).inspect(Self::prepare_pages)
    }

    fn svm(context: &'static Context, size: usize, backing: Backing) -> Result<Self> {
        // SAFETY: the context is live.
        let pointer = unsafe { cl!(clSVMAlloc(context.object.raw(), CL_MEM_READ_WRITE, size, 0)) };
        Self::new(context, pointer.unwrap_or(null_mut()), size, backing)
    }

    fn mapped_svm(context: &'static Context, size: usize) -> Result<Self> {
        let storage = Self::svm(context, size, Backing::HandedOverSvm { is_mapped: AtomicBool::new(false) })?;
        storage.map().map(|()| storage)
    }

    fn addressed_buffer(context: &'static Context, size: usize) -> Result<Self> {
        // SAFETY: no host memory is given.
        let (buffer, address) = unsafe { create_addressed_buffer(context, null_mut(), size) }?;
        Self::new(context, address, size, Backing::Buffer(buffer))
    }

    /// Gives these pages to the device too, if its driver can do so without a copy.
    fn shared_in_place(mut self) -> Self {
        // SAFETY: the buffer is released before the pages are.
        let created = unsafe { create_addressed_buffer(self.context, self.pointer(), self.size) };
        if let Some((buffer, address)) = created.ok().filter(|(buffer, _)| self.shows_writes_to(buffer)) {
            self.context.add_storage(address as usize, self.size, Some(Passing::DeviceAddress));
            self.backing = Backing::HostBuffer { buffer: Some(buffer), device_address: address as usize };
        }
        self
    }

    /// Rusticl keeps a copy without saying so, where the kernel refuses it the pages.
    fn shows_writes_to(&self, buffer: &Object) -> bool {
        let (queue, mark, first) = (&self.context.service, u32::MAX, self.pointer().cast::<u32>());
        let pattern = (&raw const mark).cast();
        // SAFETY: the word lies in the buffer and in the pages, which nobody else has yet, and the fill ends here.
        unsafe {
            let filled =
                checked!(clEnqueueFillBuffer(queue.raw(), buffer.raw(), pattern, 4, 0, 4, 0, null(), null_mut()));
            filled.and_then(|()| queue.finish()).is_ok() && first.replace(0) == mark
        }
    }

    /// Where kernels find an address of the host's, if they reach it in place but elsewhere.
    pub fn displaced(&self, address: usize) -> Option<usize> {
        let Backing::HostBuffer { device_address, .. } = self.backing else { return None };
        Some(device_address + (address - self.address))
    }

    fn probed_buffer(context: &'static Context, size: usize) -> Result<Self> {
        let buffer = create_buffer(&context.object, 0, size)?;
        Self::new(context, context.probe_address(&buffer)?, size, Backing::Buffer(buffer))
    }

    fn mapped_buffer(context: &'static Context, size: usize) -> Result<Self> {
        let buffer = create_buffer(&context.object, CL_MEM_ALLOC_HOST_PTR, size)?;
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
            Backing::HostBuffer { .. } => Passing::DeviceAddress,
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

    /// Whether it is handed over, and mapped now.
    pub fn is_with_host(&self) -> bool {
        matches!(&self.backing, Backing::HandedOverSvm { is_mapped } if is_mapped.load(Relaxed))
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

fn usm_properties(context: &Context, size: usize) -> &'static [cl_mem_properties_intel] {
    const FLAGS: cl_mem_properties_intel = 0x10001;
    const UNRESTRICTED_SIZE: cl_mem_properties_intel = 1 << 23;
    let is_lifted = context.info.memory.lifts_size_limit && size > context.info.limits.allocation_bytes;
    if is_lifted { &[FLAGS, UNRESTRICTED_SIZE, 0] } else { &[0] }
}

/// With its address on the device.
///
/// # Safety
/// `host` is null, or has `size` bytes that outlive the buffer.
unsafe fn create_addressed_buffer(context: &Context, host: *mut c_void, size: usize) -> Result<(Object, *mut c_void)> {
    let (raw, properties) = (context.object.raw(), [CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, CL_TRUE.into(), 0]);
    let flags = if host.is_null() { 0 } else { CL_MEM_USE_HOST_PTR };
    // SAFETY: the list ends with a zero, the caller vouches for the host's memory, and the new buffer is ours.
    let buffer = unsafe {
        let created = created!(clCreateBufferWithProperties(raw, properties.as_ptr(), flags, size, host));
        Object::adopt(created.or(Err(Error::OutOfMemory))?, Class::Buffer)
    };
    let (mut address, query) = (null_mut::<c_void>(), CL_MEM_DEVICE_ADDRESS_EXT);
    // SAFETY: `address` has the 8 bytes that the driver is told of.
    unsafe { checked!(clGetMemObjectInfo(buffer.raw(), query, 8, (&raw mut address).cast(), null_mut())) }?;
    Ok((buffer, address))
}

pub(super) fn create_buffer(context: &Object, flags: cl_mem_flags, size: usize) -> Result<Object> {
    // SAFETY: no host memory is given, and the new buffer is ours.
    unsafe {
        let created = created!(clCreateBuffer(context.raw(), flags, size, null_mut()));
        Ok(Object::adopt(created.or(Err(Error::OutOfMemory))?, Class::Buffer))
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        self.context.remove_storage(self.address);
        self.displaced(self.address).inspect(|&address| self.context.remove_storage(address));
        if process::is_ending() {
            return;
        }
        if let Backing::HostBuffer { buffer, .. } = &mut self.backing {
            buffer.take();
        }
        let (context, queue) = (self.context.object.raw(), &self.context.service);
        let pointer = self.pointer();
        if matches!(&self.backing, Backing::HandedOverSvm { is_mapped } if is_mapped.load(Relaxed)) {
            _ = self.unmap();
        }
        // SAFETY: the backing says which call gave `pointer`, and its last user is gone.
        unsafe {
            match (&self.backing, self.context.extensions.free) {
                (Backing::Pages | Backing::HostBuffer { .. }, _) => _ = libc::munmap(pointer, self.size),
                (Backing::Usm, Some(free)) => _ = check_waiting("clMemBlockingFreeINTEL", || free(context, pointer)),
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
