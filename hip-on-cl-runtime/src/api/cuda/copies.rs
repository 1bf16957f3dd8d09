//! The copies that HIP lacks, or describes otherwise.

use super::boundary::renumbered;
use super::prelude::*;
use crate::api::textures::array_copies::Side::{Array, Pointer};
use crate::api::textures::array_copies::run_of_bytes;
use crate::api::{contexts, copies};

pub use {cudaMemcpy3DBatchAsync as cuMemcpy3DBatchAsync_v2, cudaMemcpyBatchAsync as cuMemcpyBatchAsync_v2};

pub fn cuMemcpy(to: *mut c_void, from: *const c_void, bytes: usize) -> Result<()> {
    hip!(hipMemcpy(to, from, bytes, hipMemcpyDefault))
}

pub fn cuMemcpyAsync(to: *mut c_void, from: *const c_void, bytes: usize, stream: hipStream_t) -> Result<()> {
    hip!(hipMemcpyAsync(to, from, bytes, hipMemcpyDefault, stream))
}

fn ordinal(context: hipCtx_t) -> Result<i32> {
    contexts::find(context).map(|device| device.ordinal as i32)
}

pub fn cuMemcpyPeer(
    to: *mut c_void,
    target: hipCtx_t,
    from: *const c_void,
    source: hipCtx_t,
    bytes: usize,
) -> Result<()> {
    hip!(hipMemcpyPeer(to, ordinal(target)?, from, ordinal(source)?, bytes))
}

#[rustfmt::skip]
pub fn cuMemcpyPeerAsync(
    to: *mut c_void, target: hipCtx_t, from: *const c_void, source: hipCtx_t, bytes: usize, stream: hipStream_t,
) -> Result<()> {
    hip!(hipMemcpyPeerAsync(to, ordinal(target)?, from, ordinal(source)?, bytes, stream))
}

#[allow(clippy::too_many_arguments)]
#[rustfmt::skip]
pub fn cudaMemcpyBatchAsync(
    to: Out<*mut c_void>, from: Out<*mut c_void>, sizes: Out<usize>, count: usize,
    hints: Out<hipMemcpyAttributes>, starts: Out<usize>, hint_count: usize, stream: hipStream_t,
) -> Result<()> {
    let (to, from, sizes, hints, starts) = (to.as_ptr(), from.as_ptr(), sizes.as_ptr(), hints.as_ptr(), starts.as_ptr());
    hip!(hipMemcpyBatchAsync(to, from, sizes, count, hints, starts, hint_count, &mut 0, stream))
}

pub fn cudaMemcpy3DBatchAsync(
    count: usize,
    all: Out<hipMemcpy3DBatchOp>,
    flags: u64,
    stream: hipStream_t,
) -> Result<()> {
    hip!(hipMemcpy3DBatchAsync(count, all.as_ptr(), &mut 0, flags, stream))
}

#[rustfmt::skip]
pub fn cudaMemcpyToArrayAsync(
    to: hipArray_t, x: usize, y: usize, from: usize, bytes: usize, way: hipMemcpyKind, stream: hipStream_t,
) -> Result<()> {
    copies::submit(run_of_bytes(Array(to, x, y), Pointer(from, bytes), bytes, way)?, stream)
}

#[rustfmt::skip]
pub fn cudaMemcpyFromArrayAsync(
    to: usize, from: hipArray_t, x: usize, y: usize, bytes: usize, way: hipMemcpyKind, stream: hipStream_t,
) -> Result<()> {
    copies::submit(run_of_bytes(Pointer(to, bytes), Array(from, x, y), bytes, way)?, stream)
}

#[allow(clippy::too_many_arguments)]
#[rustfmt::skip]
pub fn cudaMemcpyArrayToArray(
    to: hipArray_t, to_x: usize, to_y: usize, from: hipArray_t, x: usize, y: usize, bytes: usize, way: hipMemcpyKind,
) -> Result<()> {
    copies::run(run_of_bytes(Array(to, to_x, to_y), Array(from, x, y), bytes, way)?)
}

const MEMORY_TYPES: [(CUmemorytype, hipMemoryType); 4] = [
    (CU_MEMORYTYPE_HOST, hipMemoryTypeHost),
    (CU_MEMORYTYPE_DEVICE, hipMemoryTypeDevice),
    (CU_MEMORYTYPE_ARRAY, hipMemoryTypeArray),
    (CU_MEMORYTYPE_UNIFIED, hipMemoryTypeUnified),
];

/// `$types` renumbers the two memory types.
macro_rules! copy {
    ($type:ident from $other:expr, $types:expr $(; $($member:ident)*)?) => {
        Ok(with_members!($type from $other;
            srcXInBytes srcY srcHost srcDevice srcArray srcPitch dstXInBytes dstY dstHost dstDevice dstArray dstPitch
            WidthInBytes Height $($($member)*)?;
            srcMemoryType: renumbered($other.srcMemoryType, &$types)?,
            dstMemoryType: renumbered($other.dstMemoryType, &$types)?))
    };
}

macro_rules! copy_3d {
    ($type:ident from $other:expr, $types:expr) => {
        copy!($type from $other, $types; srcZ srcLOD srcHeight dstZ dstLOD dstHeight Depth)
    };
}

impl ToHip for CUDA_MEMCPY2D {
    type Twin = hip_Memcpy2D;

    fn to_hip(&self) -> Result<Self::Twin> {
        copy!(hip_Memcpy2D from self, MEMORY_TYPES)
    }
}

impl ToHip for CUDA_MEMCPY3D {
    type Twin = HIP_MEMCPY3D;

    fn to_hip(&self) -> Result<Self::Twin> {
        copy_3d!(HIP_MEMCPY3D from self, MEMORY_TYPES)
    }
}

impl FromHip<HIP_MEMCPY3D> for CUDA_MEMCPY3D {
    fn from_hip(it: &HIP_MEMCPY3D) -> Result<Self> {
        copy_3d!(Self from it, MEMORY_TYPES.map(|(cuda, hip)| (hip, cuda)))
    }
}

/// An address tells its device, so the contexts add nothing.
fn between_peers(it: &CUDA_MEMCPY3D_PEER) -> Result<HIP_MEMCPY3D> {
    copy_3d!(HIP_MEMCPY3D from it, MEMORY_TYPES)
}

pub fn cuMemcpy3DPeer(copy: In<CUDA_MEMCPY3D_PEER>) -> Result<()> {
    hip!(hipDrvMemcpy3D(&between_peers(copy.get()?)?))
}

pub fn cuMemcpy3DPeerAsync(copy: In<CUDA_MEMCPY3D_PEER>, stream: hipStream_t) -> Result<()> {
    hip!(hipDrvMemcpy3DAsync(&between_peers(copy.get()?)?, stream))
}
