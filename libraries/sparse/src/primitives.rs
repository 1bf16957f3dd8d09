//! The scan, the sort and the searches of `kernels/primitives.hip`.

use library_support::{Kernels, kernels};

use crate::abi::*;
use crate::error::{Result, supported};
use crate::memory::Layout;
use crate::queue::{Queue, blocks, tiles};

static KERNELS: Kernels = kernels!("primitives");

/// Sorts, analyses and SpGEMM count in 32 bits.
pub fn check_countable(sizes: &[i64]) -> Result {
    supported(sizes.iter().all(|&size| size < i32::MAX.into()))
}

/// An exclusive sum, in place.
pub struct Scan {
    count: i64,
    /// The tiles' totals and their scan, unless there is one tile.
    totals: Option<(Address, Box<Scan>)>,
}

impl Scan {
    pub fn new(layout: &mut Layout, count: i64) -> Self {
        let tiles = tiles(count, SCAN_TILE);
        Self { count, totals: (tiles > 1).then(|| (layout.take(tiles, 8), Box::new(Self::new(layout, tiles)))) }
    }

    pub fn run(&self, queue: &Queue, items: Indices) -> Result {
        let totals = self.totals.as_ref().map_or(0, |it| it.0);
        let arguments = ScanArguments { items, totals, count: self.count, gate: queue.gate };
        queue.launch(&KERNELS, "scan_tiles", blocks(tiles(self.count, SCAN_TILE), BLOCK), &arguments)?;
        let Some((totals, scan)) = &self.totals else { return Ok(()) };
        scan.run(queue, Indices::wide(*totals))?;
        queue.for_each(&KERNELS, "scan_add_totals", self.count, &arguments)
    }
}

/// A stable sort that leaves the keys where they are, and finds their order.
pub struct Sort {
    count: i64,
    pub order: Address,
    /// As large as `order`, and free after the sort.
    pub spare: Address,
    counts: Address,
    scan: Scan,
}

impl Sort {
    pub fn new(layout: &mut Layout, count: i64) -> Self {
        let counters = tiles(count, SORT_TILE) << SORT_BITS;
        let (order, spare, counts) = (layout.take(count, 4), layout.take(count, 4), layout.take(counters, 4));
        Self { count, order, spare, counts, scan: Scan::new(layout, counters) }
    }

    /// Each key comes with a bound that it is below. The last one counts most.
    pub fn run(&self, queue: &Queue, keys: &[(Keys, i64)]) -> Result {
        let shifts = |bound: i64| (0..=(bound - 1).max(1).ilog2() as i32).step_by(SORT_BITS as usize);
        let passes = Vec::from_iter(keys.iter().flat_map(|&(keys, bound)| shifts(bound).map(move |it| (keys, it))));
        let (shape, mut from) = (blocks(tiles(self.count, SORT_TILE), SORT_BLOCK), 0);
        let (count, gate) = (self.count as i32, queue.gate);
        for (index, &(keys, shift)) in passes.iter().enumerate() {
            let to = if (passes.len() - index) % 2 == 1 { self.order } else { self.spare };
            let counting = SortArguments { keys, from, to: 0, counts: self.counts, count, shift, gate };
            queue.launch(&KERNELS, "sort_pass", shape, &counting)?;
            self.scan.run(queue, Indices::narrow(self.counts))?;
            queue.launch(&KERNELS, "sort_pass", shape, &SortArguments { to, ..counting })?;
            from = to;
        }
        Ok(())
    }

    /// Puts an array of 32-bit integers in the order that was found.
    pub fn apply(&self, queue: &Queue, array: Address) -> Result {
        copy_keys(queue, Keys::listed(Indices::narrow(array)), self.order, self.count, Indices::narrow(self.spare))?;
        queue.copy(array, self.spare, 4 * self.count)
    }
}

/// Lists the keys, in `order` unless that is null.
pub fn copy_keys(queue: &Queue, keys: Keys, order: Address, entries: i64, result: Indices) -> Result {
    let arguments = KeyArguments { keys, order, result, entries, lines: 0, gate: queue.gate };
    queue.for_each(&KERNELS, "copy_keys", entries, &arguments)
}

/// Makes the word at `flag` 0 if the indices are sorted, and otherwise 1.
pub fn find_descent(queue: &Queue, of: Indices, entries: i64, flag: Address) -> Result {
    let (keys, result) = (Keys::listed(of), Indices::narrow(flag));
    let arguments = KeyArguments { keys, order: 0, result, entries, lines: 0, gate: Gate::OPEN };
    queue.fill(flag, 0, 4)?;
    queue.for_each(&KERNELS, "find_descent", entries, &arguments)
}

/// Compresses indices that are sorted, or that `order` sorts, to the offsets of so many lines.
pub fn find_offsets(queue: &Queue, of: Indices, order: Address, entries: i64, lines: i64, result: Indices) -> Result {
    let arguments = KeyArguments { keys: Keys::listed(of), order, result, entries, lines, gate: queue.gate };
    queue.for_each(&KERNELS, "find_offsets", lines + 1, &arguments)
}
