//! The few kinds of work that all routines come to, and the queue that takes them.
//!
//! Nothing here checks arguments. Every view is of the program's memory, for the shape that it passed, or of scratch
//! memory that is freed in the stream's order.

mod combine;
mod copy;
pub mod openblas;
mod product;
mod solve;
mod tiles;
mod vectors;

use std::env;
use std::sync::LazyLock;

use library_support::{Kernels, Scratch, Shape, Stream, current_device, device_facts, kernels};

pub use self::copy::copy_matrix;
use crate::abi::*;
use crate::error::{Error, Result, require};
use crate::scalar::size_of_type;

static VECTORS: Kernels = kernels!("vectors");
static GIVENS: Kernels = kernels!("givens");
static COMBINE: Kernels = kernels!("combine");
static GEMV: Kernels = kernels!("gemv");
static GEMM: Kernels = kernels!("gemm");
static MMA: Kernels = kernels!("mma");
static SOLVERS: Kernels = kernels!("solvers");

/// What `HIPSPV_BLAS` asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Route {
    Fastest,
    Kernels,
    /// The kernels that a large GPU with matrix units would get.
    Gpu,
}

/// A stream, with what is known of its device.
#[derive(Clone, Copy)]
pub struct Queue {
    pub stream: Stream,
    device: i32,
    route: Route,
    multiprocessors: i64,
    shared_bytes: u32,
    is_cpu: bool,
    has_fp64: bool,
    has_matrix_units: bool,
    may_use_host: bool,
    /// The program lets a product of floats round its factors.
    allows_tf32: bool,
}

impl Queue {
    pub fn on_current_device(stream: Stream) -> Result<Self> {
        let route = match env::var("HIPSPV_BLAS").as_deref() {
            Ok("kernels") => Route::Kernels,
            Ok("gpu") => Route::Gpu,
            // `hipspv check` would not see what OpenBLAS writes.
            _ if env::var_os(formats::check_log::VARIABLE).is_some() => Route::Kernels,
            _ => Route::Fastest,
        };
        Self::new(stream, current_device()?, route)
    }

    pub fn for_current_device(self) -> Result<Self> {
        let device = current_device()?;
        if device == self.device { Ok(self) } else { Self::new(self.stream, device, self.route) }
    }

    fn new(stream: Stream, device: i32, route: Route) -> Result<Self> {
        let (facts, pretends) = (device_facts(device)?, route == Route::Gpu);
        Ok(Self {
            stream,
            device,
            route,
            multiprocessors: if pretends { 16 } else { facts.multiprocessors.max(1).into() },
            shared_bytes: facts.shared_bytes,
            is_cpu: facts.is_cpu && !pretends,
            has_fp64: facts.has_fp64,
            has_matrix_units: facts.ptx_capability >= 80 || pretends,
            may_use_host: facts.is_cpu && facts.shares_all_memory && route == Route::Fastest,
            allows_tf32: false,
        })
    }

    pub fn with_tf32(self, is_allowed: bool) -> Self {
        static IS_FORBIDDEN: LazyLock<bool> = LazyLock::new(|| env::var("NVIDIA_TF32_OVERRIDE").as_deref() == Ok("0"));
        Self { allows_tf32: is_allowed && !*IS_FORBIDDEN, ..self }
    }

    /// With `blocks` for each problem of the batch.
    fn launch<A>(
        &self,
        kernels: &Kernels,
        name: &str,
        [blocks, threads]: [i64; 2],
        batches: u32,
        arguments: &A,
    ) -> Result {
        const MOST_ALONG_Y: u32 = 65535;
        require(blocks <= i64::from(u32::MAX) / threads, Error::NotSupported)?;
        let layers = batches.div_ceil(MOST_ALONG_Y);
        let grid = [blocks as u32, batches.div_ceil(layers), layers];
        let shape = Shape { grid, block: [threads as u32, 1, 1], shared_bytes: 0 };
        // SAFETY: each caller passes its kernel's struct from arguments.h, whose views are as this module's head says.
        Ok(unsafe { kernels.launch(name, shape, self.stream, arguments) }?)
    }

    /// A batch of dense matrices, for as long as the [`Scratch`] lives.
    pub fn temporary(&self, element: Type, rows: i64, columns: i64, batches: u32) -> Result<(Scratch, View)> {
        let factors = [rows as usize, columns as usize, batches as usize];
        let bytes = factors.into_iter().try_fold(size_of_type(element), usize::checked_mul).ok_or(Error::Memory)?;
        let scratch = self.stream.scratch(bytes)?;
        let stride = if batches == 1 { 0 } else { rows * columns };
        let view = View { stride, ..View::new(scratch.address, element, rows) };
        Ok((scratch, view))
    }

    /// Lends a copy of `bytes` to `work` on the device, and waits for its results.
    pub fn with_copy_of(&self, bytes: &mut [u8], is_read: bool, work: impl FnOnce(usize) -> Result) -> Result {
        self.require_waiting()?;
        let (scratch, host) = (self.stream.scratch(bytes.len())?, bytes.as_mut_ptr().expose_provenance());
        if is_read {
            // SAFETY: both are ours and of that size, and pageable memory is done with on return.
            unsafe { self.stream.copy(scratch.address, host, bytes.len()) }?;
        }
        work(scratch.address)?;
        // SAFETY: as above.
        unsafe { self.stream.copy(host, scratch.address, bytes.len()) }?;
        Ok(self.stream.synchronize()?)
    }

    /// A graph cannot give a result to the host before the call returns.
    pub fn require_waiting(&self) -> Result {
        require(!self.stream.is_capturing()?, Error::NotSupported)
    }
}

fn parts(whole: i64, part: impl Into<i64>) -> i64 {
    (whole as u64).div_ceil(part.into() as u64) as i64
}

/// How many different matrices a batch has.
fn distinct(view: &View, batches: u32) -> u32 {
    if view.stride == 0 && view.is_array == 0 { 1 } else { batches }
}
