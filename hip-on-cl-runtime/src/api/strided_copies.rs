//! Copies of two and three dimensions. HIP describes them in five ways, which all come to two operands and an extent.

use hip_abi::*;

use super::copies::{self, check_direction, run, submit};
use super::properties::MAX_PITCH;
use super::textures::arrays;
use super::{In, Out, entry};
use crate::device::Device;
use crate::error::{Error, Result, Status, ensure, valid};
use crate::transfer::{Copy, Extent, Strided};

/// The memory that one side of a copy lies in.
#[derive(Clone, Copy)]
pub struct Operand {
    pub layout: Strided,
    /// What the copy must stay within.
    pub bounds: Extent,
    /// Of an array. Otherwise positions count bytes.
    pub element_bytes: Option<usize>,
}

fn array_box(handle: hipArray_t) -> Result<Operand> {
    let array = arrays::find(handle).or(Err(Error::InvalidValue))?;
    let texels = array.texels();
    let (address, row_pitch, [_, height, depth]) = (texels.place.address(), texels.row_pitch, texels.size);
    Ok(Operand {
        layout: Strided { address, row_pitch, slice_pitch: texels.slice_pitch() },
        bounds: Extent { width: row_pitch, height, depth },
        element_bytes: Some(array.format.bytes()),
    })
}

impl Operand {
    /// Rows of `pitch` bytes, in slices of `rows`.
    pub fn pointer(address: usize, pitch: usize, rows: usize) -> Result<Self> {
        valid(address != 0 && pitch <= MAX_PITCH)?;
        Ok(Self {
            layout: Strided { address, row_pitch: pitch, slice_pitch: pitch.saturating_mul(rows) },
            bounds: Extent { width: pitch, height: usize::MAX, depth: usize::MAX },
            element_bytes: None,
        })
    }

    /// Where `extent` starts, if it fits at `[x, y, z]`. `x` counts bytes.
    pub fn at(self, [x, y, z]: [usize; 3], extent: Extent) -> Result<Strided> {
        let Strided { address, row_pitch, slice_pitch } = self.layout;
        let fits = |start: usize, length, bound| start.checked_add(length).is_some_and(|end| end <= bound);
        valid(fits(x, extent.width, self.bounds.width) && fits(y, extent.height, self.bounds.height))?;
        valid(fits(z, extent.depth, self.bounds.depth))?;
        let start =
            || address.checked_add(x)?.checked_add(y.checked_mul(row_pitch)?)?.checked_add(z.checked_mul(slice_pitch)?);
        let start = start().ok_or(Error::InvalidValue)?;
        // A position must not lead out of one allocation, into another or into the host's memory.
        valid(crate::memory::find(address).is_none_or(|place| start - address < place.room()))?;
        Ok(Strided { address: start, ..self.layout })
    }

    fn in_bytes(&self, x: usize) -> usize {
        x.saturating_mul(self.element_bytes.unwrap_or(1))
    }
}

fn nothing() -> Result<Copy> {
    copies::linear(0, 0, 0, hipMemcpyDefault)
}

/// `width` and each `x` count the elements of an array, where there is one.
fn of_elements(to: (Operand, [usize; 3]), from: (Operand, [usize; 3]), size: hipExtent) -> Result<Copy> {
    let sizes = [to.0.element_bytes, from.0.element_bytes];
    valid(sizes.contains(&None) || sizes[0] == sizes[1])?;
    let width = to.0.in_bytes(size.width).max(from.0.in_bytes(size.width));
    let extent = Extent { width, height: size.height, depth: size.depth };
    if extent.bytes() == 0 {
        return nothing();
    }
    let start = |(operand, [x, y, z]): (Operand, [usize; 3])| {
        ensure(operand.element_bytes.is_some() || width <= operand.bounds.width, Error::InvalidPitchValue)?;
        operand.at([operand.in_bytes(x), y, z], extent)
    };
    copies::strided(start(to)?, start(from)?, extent)
}

fn rows(to: (usize, usize), from: (usize, usize), width: usize, height: usize, way: hipMemcpyKind) -> Result<Copy> {
    check_direction(way)?;
    ensure(width <= to.1.min(from.1), Error::InvalidPitchValue)?;
    if width == 0 || height == 0 {
        return nothing();
    }
    let layout = |(address, pitch)| Operand::pointer(address, pitch, 0).map(|operand| operand.layout);
    copies::strided(layout(to)?, layout(from)?, Extent { width, height, depth: 1 })
}

#[unsafe(no_mangle)]
#[rustfmt::skip]
extern "C" fn hipMemcpy2D(
    to: usize, to_pitch: usize, from: usize, from_pitch: usize, width: usize, height: usize, way: hipMemcpyKind,
) -> Status {
    entry(|| run(rows((to, to_pitch), (from, from_pitch), width, height, way)?))
}

#[unsafe(no_mangle)]
#[rustfmt::skip]
extern "C" fn hipMemcpy2DAsync(
    to: usize, to_pitch: usize, from: usize, from_pitch: usize, width: usize, height: usize, way: hipMemcpyKind,
    stream: hipStream_t,
) -> Status {
    entry(|| submit(rows((to, to_pitch), (from, from_pitch), width, height, way)?, stream))
}

fn array_or_pointer(array: hipArray_t, pointer: hipPitchedPtr, at: hipPos) -> Result<(Operand, [usize; 3])> {
    valid(array.is_null() != pointer.ptr.is_null())?;
    let operand = if array.is_null() {
        Operand::pointer(pointer.ptr.addr(), pointer.pitch, pointer.ysize)
    } else {
        array_box(array)
    };
    Ok((operand?, [at.x, at.y, at.z]))
}

pub fn runtime_3d(it: &hipMemcpy3DParms) -> Result<Copy> {
    check_direction(it.kind)?;
    let to = array_or_pointer(it.dstArray, it.dstPtr, it.dstPos)?;
    of_elements(to, array_or_pointer(it.srcArray, it.srcPtr, it.srcPos)?, it.extent)
}

fn between_peers(it: &hipMemcpy3DPeerParms) -> Result<Copy> {
    Device::get(it.dstDevice).and(Device::get(it.srcDevice))?;
    let to = array_or_pointer(it.dstArray, it.dstPtr, it.dstPos)?;
    of_elements(to, array_or_pointer(it.srcArray, it.srcPtr, it.srcPos)?, it.extent)
}

pub fn driver_3d(it: &HIP_MEMCPY3D) -> Result<Copy> {
    let extent = Extent { width: it.WidthInBytes, height: it.Height, depth: it.Depth };
    if extent.bytes() == 0 {
        return nothing();
    }
    let operand = |memory, host: usize, device: usize, array, pitch: usize, rows: usize| {
        // Zero means that the copy's rows, or slices, follow one another.
        let (pitch, rows) =
            (if pitch == 0 { extent.width } else { pitch }, if rows == 0 { extent.height } else { rows });
        match memory {
            hipMemoryTypeHost | hipMemoryTypeUnregistered => Operand::pointer(host, pitch, rows),
            hipMemoryTypeDevice | hipMemoryTypeManaged | hipMemoryTypeUnified => Operand::pointer(device, pitch, rows),
            hipMemoryTypeArray => array_box(array),
            _ => Err(Error::InvalidValue),
        }
    };
    let to = operand(it.dstMemoryType, it.dstHost.addr(), it.dstDevice.addr(), it.dstArray, it.dstPitch, it.dstHeight)?;
    let from =
        operand(it.srcMemoryType, it.srcHost.addr(), it.srcDevice.addr(), it.srcArray, it.srcPitch, it.srcHeight)?;
    let to = to.at([it.dstXInBytes, it.dstY, it.dstZ], extent)?;
    copies::strided(to, from.at([it.srcXInBytes, it.srcY, it.srcZ], extent)?, extent)
}

#[rustfmt::skip]
fn driver_2d(it: &hip_Memcpy2D) -> Result<Copy> {
    let &hip_Memcpy2D {
        srcXInBytes, srcY, srcMemoryType, srcHost, srcDevice, srcArray, srcPitch,
        dstXInBytes, dstY, dstMemoryType, dstHost, dstDevice, dstArray, dstPitch, WidthInBytes, Height,
    } = it;
    driver_3d(&HIP_MEMCPY3D {
        srcXInBytes, srcY, srcMemoryType, srcHost, srcDevice, srcArray, srcPitch,
        dstXInBytes, dstY, dstMemoryType, dstHost, dstDevice, dstArray, dstPitch, WidthInBytes, Height,
        Depth: 1,
        ..Default::default()
    })
}

macro_rules! described_by {
    ($($blocking:ident $asynchronous:ident: $read:ident($description:ty);)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $blocking(description: In<$description>) -> Status {
            entry(|| run($read(description.get()?)?))
        }

        #[unsafe(no_mangle)]
        extern "C" fn $asynchronous(description: In<$description>, stream: hipStream_t) -> Status {
            entry(|| submit($read(description.get()?)?, stream))
        }
    )*};
}

described_by! {
    hipMemcpy3D hipMemcpy3DAsync: runtime_3d(hipMemcpy3DParms);
    hipMemcpy3DPeer hipMemcpy3DPeerAsync: between_peers(hipMemcpy3DPeerParms);
    hipDrvMemcpy3D hipDrvMemcpy3DAsync: driver_3d(HIP_MEMCPY3D);
    hipMemcpyParam2D hipMemcpyParam2DAsync: driver_2d(hip_Memcpy2D);
}

#[unsafe(no_mangle)]
extern "C" fn hipDrvMemcpy2DUnaligned(description: In<hip_Memcpy2D>) -> Status {
    hipMemcpyParam2D(description)
}

/// Checks every copy of a batch before it submits any.
fn submit_batch(
    count: usize,
    failed: &Out<usize>,
    stream: hipStream_t,
    copy: impl Fn(usize) -> Result<Copy>,
) -> Result<()> {
    valid(count > 0)?;
    failed.write_optional(usize::MAX);
    let checked = (0..count).map(|index| copy(index).inspect_err(|_| failed.write_optional(index)));
    checked.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(|copy| submit(copy, stream))
}

/// The attributes are hints: every source is read in the stream's order, and a pageable one within the call.
#[unsafe(no_mangle)]
#[rustfmt::skip]
extern "C" fn hipMemcpyBatchAsync(
    targets: In<usize>, sources: In<usize>, sizes: In<usize>, count: usize,
    _attributes: usize, _attribute_starts: usize, _attribute_count: usize, failed: Out<usize>, stream: hipStream_t,
) -> Status {
    entry(|| {
        let (to, from, bytes) = (targets.slice(count)?, sources.slice(count)?, sizes.slice(count)?);
        submit_batch(count, &failed, stream, |at| copies::linear(to[at], from[at], bytes[at], hipMemcpyDefault))
    })
}

fn batched(it: &hipMemcpy3DBatchOp) -> Result<Copy> {
    // SAFETY: both members of the union are plain numbers, for which any bits are valid.
    let members = |operand: &hipMemcpy3DOperand| unsafe { (operand.op.ptr, operand.op.array) };
    let arrays = [&it.dst, &it.src].into_iter().filter(|operand| operand.type_ == hipMemcpyOperandTypeArray);
    let element_bytes = arrays.flat_map(|operand| array_box(members(operand).1.array)).map(|it| it.in_bytes(1)).next();
    let operand = |operand: &hipMemcpy3DOperand| match (operand.type_, members(operand)) {
        (hipMemcpyOperandTypeArray, (_, it)) => Ok((array_box(it.array)?, [it.offset.x, it.offset.y, it.offset.z])),
        (hipMemcpyOperandTypePointer, (pointer, _)) => {
            let pitch = pointer.rowLength.max(it.extent.width).saturating_mul(element_bytes.unwrap_or(1));
            Ok((Operand::pointer(pointer.ptr.addr(), pitch, pointer.layerHeight.max(it.extent.height))?, [0; 3]))
        }
        _ => Err(Error::InvalidValue),
    };
    of_elements(operand(&it.dst)?, operand(&it.src)?, it.extent)
}

#[unsafe(no_mangle)]
extern "C" fn hipMemcpy3DBatchAsync(
    count: usize,
    copies: In<hipMemcpy3DBatchOp>,
    failed: Out<usize>,
    flags: u64,
    stream: hipStream_t,
) -> Status {
    entry(|| {
        valid(flags == 0)?;
        let copies = copies.slice(count)?;
        submit_batch(count, &failed, stream, |index| batched(&copies[index]))
    })
}
