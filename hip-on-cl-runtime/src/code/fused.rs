//! One launch that does the work of a row of small ones. [`kernel_fit::fusion`] makes its kernel.

use std::sync::{Arc, LazyLock};

use formats::bundle::{Bundle, Needs, Parameter};
use kernel_fit::fusion::{self, Node, Part};
use opencl_devices::{MemoryRoute, log};

use super::{Launch, Module, Shape};
use crate::device::Device;
use crate::error::{Error, Result};
use crate::memory::{self, Allocation, Kind};
use crate::stream::Stream;

/// A larger launch hides the time that it takes to start, and runs faster when specialised.
const MOST_THREADS: u64 = 1 << 17;
const MOST_BLOCKS: u64 = 512;
/// Each part lengthens the build, and its shared memory is set aside in every block.
const MOST_PARTS: usize = 16;
const MOST_SHARED_BYTES: u32 = 16 << 10;

static SETTING: LazyLock<Option<bool>> = LazyLock::new(|| std::env::var_os("HIPSPV_FUSE").map(|it| it != "0"));

pub struct Fused {
    pub launch: Launch,
    /// It must outlast the launches, which must not overlap.
    pub memory: Arc<Allocation>,
}

/// The launches that are to be fused.
#[derive(Default)]
pub struct Row<'a> {
    /// A launch of each kernel and shape of block.
    parts: Vec<&'a Launch>,
    nodes: Vec<Node>,
}

impl<'a> Row<'a> {
    /// Only on NVIDIA's GPUs is it known to gain.
    pub fn is_wanted_on(device: &Device) -> bool {
        SETTING.unwrap_or(device.info.target.ptx.is_some())
    }

    pub fn launches(&self) -> usize {
        self.nodes.len()
    }

    /// Adds the launch if it is small, and goes with the others.
    pub fn try_add(&mut self, launch: &'a Launch, device: &'static Device) -> bool {
        let Some(values) = launch.values_for_fusion(device) else { return false };
        let is_same =
            |it: &&Launch| Arc::ptr_eq(&it.function, &launch.function) && it.shape.block == launch.shape.block;
        let part = self.parts.iter().position(is_same).unwrap_or(self.parts.len());
        if part == self.parts.len() {
            let mode = |it: &Launch| (it.function.module.bundle().warp_size, it.function.kernel().is_fast_math);
            let shared: u32 = self.parts.iter().chain([&launch]).map(|it| it.function.kernel().static_shared).sum();
            if part == MOST_PARTS || shared > MOST_SHARED_BYTES || self.parts.iter().any(|it| mode(it) != mode(launch))
            {
                return false;
            }
            self.parts.push(launch);
        }
        self.nodes.push(Node { part, grid: launch.shape.grid, values });
        true
    }

    /// Builds the kernel too, so that no later launch fails for it.
    pub fn fuse(&self, stream: &Stream) -> Result<Fused> {
        let part = |it: &&'a Launch| Part { kernel: it.function.kernel(), block: it.shape.block };
        let kernel = fusion::kernel(&Vec::from_iter(self.parts.iter().map(part)));
        let (device, mut kernel) = (stream.device, kernel.map_err(|_| Error::InvalidImage)?);
        // Where pointers are mere numbers, the driver is not told of any launch's memory.
        kernel.needs.set(Needs::INDIRECT_POINTERS, device.info.memory.route != MemoryRoute::ProbedBuffer);
        let (threads, warp_size) = (kernel.max_threads.unwrap_or(1), self.parts[0].function.module.bundle().warp_size);
        let bundle = Bundle { warp_size, kernels: vec![kernel], ..Bundle::default() };
        let module = Module::new(bundle.to_bytes(), |bytes| Bundle::parse(bytes))?;
        let function = module.function(fusion::NAME).ok_or(Error::InvalidImage)?;

        let fusion::Memory { table, counter_bytes, blocks } = fusion::memory(&self.nodes);
        let memory = Allocation::new(device, Kind::Device, counter_bytes + table.len(), 0)?;
        memory.write(0, &[vec![0; counter_bytes], table].concat())?;
        let arguments = [memory.address + counter_bytes, memory.address].into_iter().flat_map(usize::to_le_bytes);
        let shape = Shape { grid: [blocks, 1, 1], block: [threads, 1, 1], shared_bytes: 0 };
        let launch = Launch::new(device, function, shape, arguments.collect())?;
        launch.build_ahead(stream)?;
        log!("fused {} launches of a graph", self.nodes.len());
        Ok(Fused { launch, memory })
    }
}

impl Launch {
    /// The bits of its parameters, if it is short, and needs nothing done for it at each launch.
    fn values_for_fusion(&self, device: &'static Device) -> Option<Vec<u64>> {
        let (kernel, module) = (self.function.kernel(), &self.function.module);
        let [blocks, threads] = [self.shape.grid, self.shape.block].map(|it| it.map(u64::from).iter().product::<u64>());
        // The fused block may have lanes that this one lacks.
        let fills_warps = threads.is_multiple_of(module.bundle().warp_size.into());
        let is_plain = blocks <= MOST_BLOCKS
            && blocks * threads <= MOST_THREADS
            && !self.is_cooperative
            && !kernel.needs.intersects(Needs::INDIRECT_POINTERS | Needs::STACK)
            && (fills_warps || !kernel.needs.contains(Needs::WARPS))
            && self.function.inline_length().is_some();
        let bits = |offset: u32, size: u32| {
            let bytes = &self.arguments[offset as usize..][..size as usize];
            bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte))
        };
        let stays = |&address: &u64| {
            let allocation = memory::find_for_kernel(address as usize).map(|place| place.allocation);
            address == 0 || allocation.is_some_and(|it| it.kind == Kind::Device && it.device == device)
        };
        let value = |parameter: &Parameter| match *parameter {
            Parameter::Value { offset, size } => Some(bits(offset, size)),
            Parameter::Pointer { offset } => Some(bits(offset, 8)).filter(stays),
            Parameter::Segment(kind) => Some(module.segment(kind, device).ok()??.address() as u64).filter(stays),
            _ => None,
        };
        let values = is_plain.then(|| kernel.parameters.iter().map(value).collect::<Option<_>>())??;
        (!self.may_stray(device) && !self.is_misaligned(device)).then_some(values)
    }
}
