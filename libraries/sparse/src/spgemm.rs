//! The product of two sparse matrices. One step counts its entries, so that the caller can allocate, and another makes
//! them. All that lies between the two is in one buffer.

use library_support::{Kernels, Shape, kernels};

use crate::abi::*;
use crate::descriptors::{Format, SparseMatrix};
use crate::error::{Error, Result, supported, valid};
use crate::memory::{Kept, Layout};
use crate::primitives::{Scan, check_countable, copy_keys};
use crate::queue::Queue;
use crate::rows::RowView;
use crate::types::{DataType, Operation};

static KERNELS: Kernels = kernels!("spgemm");

/// c = alpha op(a) op(b) + beta c
pub struct SparseProduct {
    pub queue: Queue,
    pub ops: [Operation; 2],
    pub a: SparseMatrix,
    pub b: SparseMatrix,
    pub c: SparseMatrix,
    pub kind: DataType,
}

/// All that the layout of the buffer depends on.
type Signature = [(Format, [i64; 2], i64, Operation); 2];

pub struct Counted {
    kept: Kept,
    signature: Signature,
    pub entries: i64,
    /// As c's descriptor said before the count.
    earlier_entries: i64,
}

struct Plan {
    views: [RowView; 2],
    scan: Scan,
    arguments: SpgemmArguments,
}

impl SparseProduct {
    pub fn checked(self) -> Result<Self> {
        let ([rows, depth], [b_rows, columns]) = (self.ops[0].apply(self.a.size), self.ops[1].apply(self.b.size));
        valid(depth == b_rows && [rows, columns] == self.c.size)?;
        supported(self.c.format == Format::Csr && [&self.a, &self.b, &self.c].iter().all(|it| it.batch_count == 1))?;
        check_countable(&[rows, depth, columns, self.a.entries, self.b.entries])?;
        self.kind.computes(&[self.a.kind, self.b.kind, self.c.kind]).map(|()| self)
    }

    fn signature(&self) -> Signature {
        [(&self.a, self.ops[0]), (&self.b, self.ops[1])].map(|(it, op)| (it.format, it.size, it.entries, op))
    }

    fn plan(&self, layout: &mut Layout) -> Plan {
        let views = [RowView::new(layout, &self.a, self.ops[0]), RowView::new(layout, &self.b, self.ops[1])];
        // The flag follows the last offset, so that one copy fetches both.
        let (rows, offsets) = (self.c.size[0], Indices::wide(layout.take(self.c.size[0] + 2, 8)));
        let arguments = SpgemmArguments {
            a: views[0].rows,
            b: views[1].rows,
            heaps: layout.take(self.a.entries, 8),
            is_unsorted: offsets.skip(rows + 1).address,
            offsets,
            columns: Indices::NONE,
            values: 0,
            alpha: Scalar::ZERO,
            beta: Scalar::ZERO,
        };
        Plan { views, scan: Scan::new(layout, rows + 1), arguments }
    }

    pub fn buffer_size(&self) -> usize {
        Layout::size_of(|layout| self.plan(layout))
    }

    /// Threads go their own ways, so blocks are as small as the device likes them.
    fn for_each_row(&self, name: &str, arguments: &SpgemmArguments) -> Result {
        let shape = Shape::linear(self.c.size[0] as u64, if self.queue.is_cpu { 1 } else { 32 }, 1 << 22);
        self.queue.launch(&KERNELS, name, shape, arguments)
    }

    pub fn count(&self, buffer: Address) -> Result<Counted> {
        self.a.check_pattern()?;
        self.b.check_pattern()?;
        self.queue.check_can_wait()?;
        let kept = Kept::within(buffer, self.buffer_size())?;
        let Plan { views, scan, arguments } = self.plan(&mut Layout::at(kept.address));
        views.iter().try_for_each(|view| view.build(&self.queue))?;
        let last = arguments.offsets.skip(self.c.size[0]);
        self.queue.fill(last.address, 0, 16)?;
        self.for_each_row("spgemm_pattern", &arguments)?;
        scan.run(&self.queue, arguments.offsets)?;
        let answers = self.queue.download(last, 2)?;
        let (entries, is_sorted) = (answers[0], answers[1] == 0);
        valid(is_sorted)?;
        if !self.c.major.holds(entries) {
            return Err(Error::TooLarge);
        }
        Ok(Counted { kept, signature: self.signature(), entries, earlier_entries: self.c.entries })
    }

    /// c's earlier values count only if it had the product's pattern. Any other c must be empty, or beta zero.
    pub fn beta_for(&self, counted: &Counted, beta: Scalar) -> Result<Scalar> {
        if counted.earlier_entries == counted.entries {
            return Ok(beta);
        }
        if counted.earlier_entries != 0 && !beta.is_known_zero(self.kind) {
            supported(beta.address != 0)?;
            self.queue.check_can_wait()?;
            let words = self.queue.download(Indices::narrow(beta.address), self.kind.bytes() / 4)?;
            supported(words.iter().all(|&word| word == 0))?;
        }
        Ok(Scalar::ZERO)
    }

    /// Writes c's pattern, and its values if there are scalars.
    pub fn write(&self, counted: &Counted, scalars: Option<[Scalar; 2]>) -> Result {
        valid(counted.signature == self.signature() && counted.entries == self.c.entries)?;
        let check = if scalars.is_some() { SparseMatrix::check_arrays } else { SparseMatrix::check_pattern };
        [&self.a, &self.b, &self.c].into_iter().try_for_each(check)?;
        self.c.major.check(self.c.major_count())?;
        let planned = self.plan(&mut Layout::at(counted.kept.address)).arguments;
        copy_keys(&self.queue, Keys::listed(planned.offsets), 0, self.c.major_count(), self.c.major)?;
        let arguments = SpgemmArguments { columns: self.c.minor, values: self.c.values, ..planned };
        match scalars {
            _ if counted.entries == 0 => Ok(()),
            Some([alpha, beta]) => {
                self.for_each_row(&self.kind.kernel("spgemm")?, &SpgemmArguments { alpha, beta, ..arguments })
            }
            None => self.for_each_row("spgemm_pattern", &arguments),
        }
    }
}
