//! Where a call's work goes, and the fence around what is unsafe in sending it there.
//!
//! Every address that reaches a `Queue` is of an array that the API's caller vouches for, with the size that its
//! descriptor gives, or of work space that a `Layout` has laid out.

use hip_abi::boundary::In;
use library_support::{Kernels, Shape, Stream};

use crate::abi::{Address, BLOCK, Gate, Indices, Scalar};
use crate::error::{Error, Result, Vendor, valid};
use crate::types::check_array;

/// What a handle holds.
#[derive(Clone, Copy)]
pub struct Queue {
    pub stream: Stream,
    pub has_device_scalars: bool,
    pub is_cpu: bool,
    pub vendor: Vendor,
    /// For the scan, the sort and their searches.
    pub gate: Gate,
}

impl Gate {
    pub const OPEN: Self = Self { flag: 0, wanted: 0 };
}

pub fn blocks(count: i64, threads: u32) -> Shape {
    Shape { grid: [count as u32, 1, 1], block: [threads, 1, 1], shared_bytes: 0 }
}

pub fn tiles(items: i64, tile: impl Into<i64>) -> i64 {
    (items as u64).div_ceil(tile.into() as u64) as i64
}

impl Queue {
    /// `A` is the kernel's type of argument in `kernels/`.
    pub fn launch<A>(&self, kernels: &Kernels, name: &str, shape: Shape, arguments: &A) -> Result {
        if shape.grid.contains(&0) {
            return Ok(());
        }
        // SAFETY: see the head of this file.
        Ok(unsafe { kernels.launch(name, shape, self.stream, arguments) }?)
    }

    /// For a kernel that strides over its items.
    pub fn for_each<A>(&self, kernels: &Kernels, name: &str, items: i64, arguments: &A) -> Result {
        self.launch(kernels, name, blocks(tiles(items, BLOCK).min(1 << 22), BLOCK), arguments)
    }

    pub fn copy(&self, to: Address, from: Address, bytes: i64) -> Result {
        if bytes > 0 {
            // SAFETY: see the head of this file.
            unsafe { self.stream.copy(to as usize, from as usize, bytes as usize) }?;
        }
        Ok(())
    }

    pub fn fill(&self, to: Address, byte: u8, bytes: i64) -> Result {
        // SAFETY: see the head of this file.
        Ok(unsafe { self.stream.fill(to as usize, byte, bytes as usize) }?)
    }

    pub fn upload(&self, to: Address, items: &[i32]) -> Result {
        self.copy(to, items.as_ptr() as Address, size_of_val(items) as i64)
    }

    /// Waits for the stream.
    pub fn download(&self, array: Indices, count: i64) -> Result<Vec<i64>> {
        let mut bytes = vec![0_u8; (count * array.bytes()) as usize];
        self.copy(bytes.as_mut_ptr() as Address, array.address, bytes.len() as i64)?;
        self.stream.synchronize()?;
        let base = i64::from(array.base);
        Ok(if array.is_wide != 0 {
            bytes.as_chunks().0.iter().map(|&it| i64::from_ne_bytes(it).wrapping_sub(base)).collect()
        } else {
            bytes.as_chunks().0.iter().map(|&it| i64::from(i32::from_ne_bytes(it)) - base).collect()
        })
    }

    /// Refuses, before it has any effect, a call that would have to wait for a stream that a graph is capturing.
    pub fn check_can_wait(&self) -> Result {
        if self.stream.is_capturing()? { Err(Error::Unsupported) } else { Ok(()) }
    }

    /// An input that is on the host or on the device, as the pointer mode says.
    pub fn scalar(&self, pointer: &In<u8, Error>, bytes: i64) -> Result<Scalar> {
        let address = pointer.address() as Address;
        if self.has_device_scalars {
            return check_array(address, 1, bytes).map(|()| Scalar { address, ..Scalar::ZERO });
        }
        let mut bits = [0; 16];
        bits[..bytes as usize].copy_from_slice(pointer.slice(bytes as usize)?);
        let bits = u128::from_le_bytes(bits);
        Ok(Scalar { address: 0, low: bits as u64, high: (bits >> 64) as u64 })
    }

    /// Checks a place for [`Self::answer`].
    pub fn check_answer(&self, to: Address) -> Result {
        valid(to != 0)?;
        if self.has_device_scalars { Ok(()) } else { self.check_can_wait() }
    }

    /// Copies a result to where the pointer mode says. One for the host is there on return.
    pub fn answer(&self, to: Address, from: Address, bytes: i64) -> Result {
        self.copy(to, from, bytes)?;
        if self.has_device_scalars { Ok(()) } else { Ok(self.stream.synchronize()?) }
    }
}
