//! A loaded bundle. Its variables get memory on a device when that first needs them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, Weak};

use formats::bundle;
use formats::bundle::{Bundle, Segment, SegmentKind, Variable};
use kernel_fit::Constants;
use opencl_devices::complain;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::Function;
use crate::device::Device;
use crate::error::{Error, Result};
use crate::memory::{Allocation, Kind, Place};
use crate::opencl::ALIGNMENT;

self_cell::self_cell! {
    struct Code {
        owner: Vec<u8>,
        #[covariant]
        dependent: Bundle,
    }
}

pub struct Module {
    code: Code,
    functions: Mutex<FxHashMap<usize, Weak<Function>>>,
    /// Keeps the builds of kernels that only other kernels launch, until [`Self::release_functions`].
    all_functions: Mutex<Option<Arc<[Arc<Function>]>>>,
    memory: Mutex<Memory>,
    initial_constants: OnceLock<Option<Constants>>,
    /// The host, or a kernel, has been given an address in the constant segment.
    constants_may_change: AtomicBool,
}

#[derive(Default)]
struct Memory {
    /// One for all devices. It outlives a reset, since the host holds pointers to it.
    managed: Option<Place>,
    /// By ordinal.
    instances: FxHashMap<usize, Instance>,
}

struct Instance {
    resets: u64,
    /// By [`SegmentKind`]. `None` is an empty one.
    segments: [Option<Place>; 3],
}

impl Module {
    /// `parse` is [`Bundle::parse`] or [`Bundle::parse_embedded`].
    pub fn new(bytes: Vec<u8>, parse: fn(&[u8]) -> std::result::Result<Bundle, bundle::Error>) -> Result<Arc<Self>> {
        let code = Code::try_new(bytes, |bytes| parse(bytes)).map_err(Self::refuse)?;
        let (functions, all_functions, memory, initial_constants, constants_may_change) = Default::default();
        Ok(Arc::new(Self { code, functions, all_functions, memory, initial_constants, constants_may_change }))
    }

    /// Explains why bytes are not a usable bundle.
    pub fn refuse(why: bundle::Error) -> Error {
        complain!("cannot load kernels: {why}");
        Error::InvalidImage
    }

    pub fn bundle(&self) -> &Bundle<'_> {
        self.code.borrow_dependent()
    }

    pub fn function(self: &Arc<Self>, name: &str) -> Option<Arc<Function>> {
        let index = self.bundle().kernels.binary_search_by_key(&name, |kernel| kernel.name).ok()?;
        let mut functions = self.functions.lock();
        let known = functions.entry(index).or_default();
        Some(known.upgrade().unwrap_or_else(|| {
            let function = Function::new(self.clone(), index);
            *known = Arc::downgrade(&function);
            function
        }))
    }

    /// In the bundle's order.
    pub fn all_functions(self: &Arc<Self>) -> Arc<[Arc<Function>]> {
        let all = || self.bundle().kernels.iter().filter_map(|kernel| self.function(kernel.name)).collect();
        self.all_functions.lock().get_or_insert_with(all).clone()
    }

    /// Each holds the module in turn, so this must come when it is unloaded.
    pub fn release_functions(&self) {
        self.all_functions.lock().take();
    }

    /// The address and size of a variable.
    pub fn variable(&self, name: &str, device: &'static Device) -> Result<(usize, usize)> {
        // C++ mangles the name of a `static` one, and relocatable code adds a suffix.
        let is_static = |it: &&Variable| it.name.split('.').next() == Some(&format!("_ZL{}{name}", name.len()));
        let variable = self.bundle().variable(name).or_else(|| self.bundle().variables.iter().find(is_static));
        let variable = variable.ok_or(Error::NotFound)?;
        self.constants_may_change.fetch_or(variable.segment == SegmentKind::Constant, Ordering::SeqCst);
        let start = self.segment(variable.segment, device)?.map_or(0, |place| place.address());
        Ok((start + variable.offset as usize, variable.size as usize))
    }

    pub(super) fn export_constants(&self) {
        self.constants_may_change.store(true, Ordering::SeqCst);
    }

    /// What the constant segment holds on every device, if that is known.
    pub(super) fn constants(&self) -> Option<&Constants> {
        let segment = self.bundle().segment(SegmentKind::Constant);
        let initial = || {
            let mut relocations = self.bundle().segments.iter().flat_map(|segment| &segment.relocations);
            let is_exported = relocations.any(|relocation| relocation.target == SegmentKind::Constant);
            (segment.relocations.is_empty() && !is_exported).then(|| Constants(image(segment, [0; 3]).into()))
        };
        self.initial_constants
            .get_or_init(initial)
            .as_ref()
            .filter(|_| !self.constants_may_change.load(Ordering::SeqCst))
    }

    pub(super) fn segment(&self, kind: SegmentKind, device: &'static Device) -> Result<Option<Place>> {
        // Opening a device builds kernels, which must not hold up other users of the variables.
        device.context()?;
        let resets = device.resets();
        let mut memory = self.memory.lock();
        if memory.instances.get(&device.ordinal).is_none_or(|instance| instance.resets != resets) {
            let segments = self.instantiate(device, memory.managed.clone())?;
            memory.managed.clone_from(&segments[SegmentKind::Managed as usize]);
            memory.instances.insert(device.ordinal, Instance { resets, segments });
        }
        Ok(memory.instances[&device.ordinal].segments[kind as usize].clone())
    }

    fn instantiate(&self, device: &'static Device, managed: Option<Place>) -> Result<[Option<Place>; 3]> {
        let is_new = |kind: &SegmentKind| *kind != SegmentKind::Managed || managed.is_none();
        let mut places = [None, None, managed.clone()];
        for kind in SegmentKind::ALL.into_iter().filter(is_new) {
            let memory = if kind == SegmentKind::Managed { Kind::Managed } else { Kind::Device };
            places[kind as usize] = allocate(self.bundle().segment(kind), memory, device)?;
        }
        let addresses = places.each_ref().map(|place| place.as_ref().map_or(0, Place::address));
        for kind in SegmentKind::ALL.into_iter().filter(is_new) {
            if let Some(place) = &places[kind as usize] {
                place.allocation.clear()?;
                place.allocation.write(place.offset, &image(self.bundle().segment(kind), addresses))?;
            }
        }
        Ok(places)
    }
}

fn allocate(segment: &Segment, kind: Kind, device: &'static Device) -> Result<Option<Place>> {
    if segment.size == 0 {
        return Ok(None);
    }
    let align = (segment.align as usize).max(ALIGNMENT);
    let size = (segment.size as usize).checked_add(if align > ALIGNMENT { align } else { 0 });
    let allocation = Allocation::new(device, kind, size.ok_or(Error::OutOfMemory)?, 0)?;
    Ok(Some(Place { offset: allocation.address.next_multiple_of(align) - allocation.address, allocation }))
}

/// A segment's bytes, up to the last that is not zero by default.
fn image(segment: &Segment, addresses: [usize; 3]) -> Vec<u8> {
    let mut image = Vec::new();
    let mut put = |offset: u64, bytes: &[u8]| {
        let range = offset as usize..offset as usize + bytes.len();
        image.resize(image.len().max(range.end), 0);
        image[range].copy_from_slice(bytes);
    };
    for chunk in &segment.chunks {
        put(chunk.offset, chunk.bytes);
    }
    for relocation in &segment.relocations {
        let target = addresses[relocation.target as usize].wrapping_add_signed(relocation.addend as isize);
        put(relocation.offset, &target.to_le_bytes());
    }
    image
}
