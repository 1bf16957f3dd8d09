//! A box of bytes in memory: one side of a copy, or the target of a fill.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use crate::device::Device;
use crate::error::{Error, Result, valid};
use crate::memory::{self, Allocation, Kind};
use crate::opencl::Side;

/// Bytes in a row, rows in a slice, and slices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub width: usize,
    pub height: usize,
    pub depth: usize,
}

/// Where a box starts, and the bytes from one row, and from one slice, to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strided {
    pub address: usize,
    pub row_pitch: usize,
    pub slice_pitch: usize,
}

/// A box that lies within one allocation, or in pageable memory.
#[derive(Clone)]
pub(super) struct Region {
    pub allocation: Option<Arc<Allocation>>,
    pub layout: Strided,
}

impl Extent {
    pub fn linear(bytes: usize) -> Self {
        Self { width: bytes, height: 1, depth: 1 }
    }

    pub fn bytes(self) -> usize {
        self.width.saturating_mul(self.height).saturating_mul(self.depth)
    }

    /// The same bytes in as few rows as all `layouts` allow.
    pub(super) fn flattened(mut self, layouts: &[Strided]) -> Self {
        if layouts.iter().all(|layout| Some(layout.slice_pitch) == layout.row_pitch.checked_mul(self.height)) {
            self = Self { height: self.height * self.depth, depth: 1, ..self };
        }
        if layouts.iter().all(|layout| layout.row_pitch == self.width) {
            self = Self { width: self.width * self.height, height: 1, ..self };
        }
        self
    }

    /// The slice and row of every row.
    pub(super) fn rows(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.depth).flat_map(move |slice| (0..self.height).map(move |row| (slice, row)))
    }
}

impl Strided {
    /// For a single slice.
    pub fn rows(address: usize, row_pitch: usize) -> Self {
        Self { address, row_pitch, slice_pitch: 0 }
    }

    /// The bytes from the first of a box to its last. `None` if rows overlap, or the count overflows.
    fn span(self, extent: Extent) -> Option<usize> {
        let stretch = |count: usize, pitch: usize, item: usize| {
            (count == 1 || pitch >= item).then(|| (count - 1).checked_mul(pitch)?.checked_add(item))?
        };
        stretch(extent.depth, self.slice_pitch, stretch(extent.height, self.row_pitch, extent.width)?)
    }
}

impl Region {
    pub fn new(layout: Strided, extent: Extent) -> Result<Self> {
        if extent.bytes() == 0 {
            return Ok(Self { allocation: None, layout });
        }
        let span = layout.span(extent).ok_or(Error::InvalidValue)?;
        let Some(place) = memory::find(layout.address) else {
            valid(is_plausible(layout.address, span) && !Device::any_owns(layout.address))?;
            return Ok(Self { allocation: None, layout });
        };
        // A program may register only a part of its buffer, and what follows is still its own.
        valid(span <= place.room() || place.allocation.kind == Kind::Registered && is_plausible(layout.address, span))?;
        Ok(Self { layout: Strided { address: place.address(), ..layout }, allocation: Some(place.allocation) })
    }

    /// The device whose own memory this is.
    pub fn device(&self) -> Option<&'static Device> {
        self.allocation.as_ref().filter(|it| it.kind == Kind::Device).map(|it| it.device)
    }

    /// Whether the program sees it only through the streams of `device`.
    pub fn is_hidden_from_host(&self, device: &Device) -> bool {
        self.device() == Some(device) && self.allocation.as_ref().is_some_and(|it| !it.synchronous.load(Relaxed))
    }

    pub fn row(&self, slice: usize, row: usize) -> Side<'_> {
        let address = self.layout.address + slice * self.layout.slice_pitch + row * self.layout.row_pitch;
        self.allocation.as_ref().map_or(Side::host(address), |it| it.side(address - it.address))
    }

    /// Whether a command in a queue of `device` uses this memory at its turn, and no earlier.
    pub fn suits_queue(&self, device: &Device) -> bool {
        match &self.allocation {
            Some(allocation) if allocation.is_mirrored() => false,
            Some(allocation) if allocation.device == device && allocation.kind != Kind::Registered => true,
            _ => self.device().is_none() && device.info.memory.kernels_reach_host,
        }
    }

    /// See [`Allocation::mark_written`].
    pub fn mark_written(&self, extent: Extent, source: Option<&Self>) -> Result<()> {
        for (slice, row) in extent.rows().take(extent.bytes()) {
            let [to, from] = [Some(self), source].map(|region| {
                let allocation = region?.allocation.as_deref()?;
                Some((allocation, region?.row(slice, row).address - allocation.address))
            });
            let Some((allocation, offset)) = to else { break };
            allocation.mark_written(offset..offset + extent.width, from)?;
        }
        Ok(())
    }

    pub fn is_mirrored(&self) -> bool {
        self.allocation.as_ref().is_some_and(|allocation| allocation.is_mirrored())
    }

    pub fn recall(&self) -> Result<()> {
        self.allocation.as_ref().map_or(Ok(()), |allocation| allocation.recall())
    }
}

/// Rules out the first page, and what is beyond any process's memory.
fn is_plausible(address: usize, span: usize) -> bool {
    address >= 4096 && span < 1 << 46 && address < 1 << 57
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOX: Extent = Extent { width: 8, height: 3, depth: 2 };

    fn pitches(row_pitch: usize, slice_pitch: usize) -> Strided {
        Strided { address: 0, row_pitch, slice_pitch }
    }

    #[test]
    fn a_span_ends_with_the_last_row() {
        assert_eq!(pitches(16, 64).span(BOX), Some(64 + 32 + 8));
        assert_eq!(pitches(7, 64).span(BOX), None);
        assert_eq!(pitches(16, usize::MAX).span(BOX), None);
    }

    #[test]
    fn only_what_is_contiguous_on_every_side_is_joined() {
        assert_eq!(BOX.flattened(&[pitches(8, 24)]), Extent::linear(48));
        assert_eq!(BOX.flattened(&[pitches(8, 24), pitches(16, 48)]), Extent { width: 8, height: 6, depth: 1 });
        assert_eq!(BOX.flattened(&[pitches(8, 32)]), Extent { width: 24, height: 1, depth: 2 });
    }
}
