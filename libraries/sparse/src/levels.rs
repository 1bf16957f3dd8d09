//! Level scheduling, for triangular solves and factorisations. A row's level is one more than the highest among the
//! rows that it needs. A wide level gets a launch, and a run of narrow ones shares one block, with barriers between
//! them. So nothing spins, and no block waits for another.

use library_support::{Kernels, Shape, kernels};

use crate::abi::*;
use crate::error::{Result, valid};
use crate::memory::Layout;
use crate::queue::{Queue, tiles};

pub static KERNELS: Kernels = kernels!("triangular");

pub struct Schedule {
    levels: Levels,
    rows: i32,
    /// The host's copy of the levels' offsets. Without one, each row is a level.
    offsets: Option<Vec<i32>>,
}

/// A pattern on the host.
pub struct Pattern {
    offsets: Vec<i64>,
    columns: Vec<i64>,
}

impl Pattern {
    /// Checks that a square matrix's indices stay within it. A capture cannot wait for them, and gets none.
    pub fn download(queue: &Queue, matrix: &Rows) -> Result<Option<Self>> {
        if queue.stream.is_capturing()? {
            return Ok(None);
        }
        let offsets = queue.download(matrix.offsets, matrix.rows + 1)?;
        let end = offsets[offsets.len() - 1];
        valid(offsets[0] >= 0 && offsets.is_sorted() && end <= matrix.entries)?;
        let columns = queue.download(matrix.columns, end)?;
        valid(columns.iter().all(|column| (0..matrix.rows).contains(column)))?;
        Ok(Some(Self { offsets, columns }))
    }

    fn row(&self, row: usize) -> &[i64] {
        &self.columns[self.offsets[row] as usize..self.offsets[row + 1] as usize]
    }

    pub fn is_sorted(&self) -> bool {
        (0..self.offsets.len() - 1).all(|row| self.row(row).is_sorted_by(|a, b| a < b))
    }

    fn levels(&self, is_upper: bool) -> Vec<usize> {
        let count = self.offsets.len() - 1;
        // One more than a row's level, so a row that has not had its turn is no dependence.
        let mut depths = vec![0; count];
        for row in (0..count).map(|step| if is_upper { count - 1 - step } else { step }) {
            depths[row] = 1 + self.row(row).iter().map(|&column| depths[column as usize]).max().unwrap_or(0);
        }
        depths.into_iter().map(|depth| depth - 1).collect()
    }
}

impl Schedule {
    pub fn new(layout: &mut Layout, rows: i64, is_upper: bool) -> Self {
        let (order, offsets) = (layout.take(rows, 4), layout.take(rows + 1, 4));
        let levels = Levels { rows: order, offsets, chunk: 0, first: 0, end: 0, is_upper: is_upper.into() };
        Self { levels, rows: rows as i32, offsets: None }
    }

    /// Sorts the rows by level.
    pub fn analyse(&mut self, queue: &Queue, pattern: &Pattern) -> Result {
        let levels = pattern.levels(self.levels.is_upper != 0);
        let mut offsets = vec![0; levels.iter().max().map_or(1, |last| last + 2)];
        levels.iter().for_each(|level| offsets[level + 1] += 1);
        (1..offsets.len()).for_each(|level| offsets[level] += offsets[level - 1]);
        let (mut next, mut rows) = (offsets.clone(), vec![0; levels.len()]);
        for (row, &level) in levels.iter().enumerate() {
            rows[next[level] as usize] = row as i32;
            next[level] += 1;
        }
        queue.upload(self.levels.rows, &rows)?;
        queue.upload(self.levels.offsets, &offsets)?;
        self.offsets = Some(offsets);
        Ok(())
    }

    /// Each row has `columns` items of work in each of `groups` independent problems.
    pub fn run(&self, queue: &Queue, [columns, groups]: [i64; 2], launch: impl Fn(Shape, Levels) -> Result) -> Result {
        // A level is narrow if one block takes no longer for it than a launch would.
        let (threads, chunk, narrow) = if queue.is_cpu { (1, 1024, 4096) } else { (BLOCK, BLOCK.into(), 1024) };
        let shape =
            |blocks: i64| Shape { grid: [blocks as u32, groups as u32, 1], block: [threads, 1, 1], shared_bytes: 0 };
        let one_block = |levels: Levels| launch(shape(1), Levels { chunk: 1 << 62, ..levels });
        let Some(offsets) = &self.offsets else {
            return one_block(Levels { rows: 0, offsets: 0, end: self.rows, ..self.levels });
        };
        let items = |level: i32| i64::from(offsets[level as usize + 1] - offsets[level as usize]) * columns;
        let (mut first, count) = (0, offsets.len() as i32 - 1);
        while first < count {
            let end = (first..count).find(|&level| items(level) > narrow).unwrap_or(count);
            if end > first {
                one_block(Levels { first, end, ..self.levels })?;
            }
            if end < count {
                launch(shape(tiles(items(end), chunk)), Levels { chunk, first: end, end: end + 1, ..self.levels })?;
            }
            first = end.saturating_add(1);
        }
        Ok(())
    }
}
