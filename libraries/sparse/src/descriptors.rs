//! What the generic API knows of vectors and matrices. Arrays may be null until an operation needs them.

use std::sync::Arc;

use crate::abi::*;
use crate::error::{Result, valid};
use crate::memory::Kept;
use crate::types::{DataType, Operation, check_array, item};

/// Past this, no device holds an array, and sums of sizes in bytes could overflow.
const MOST_ITEMS: i64 = 1 << 48;

fn check_sizes(sizes: &[i64]) -> Result {
    valid(sizes.iter().all(|size| (0..=MOST_ITEMS).contains(size)))
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Format {
    Csr = HIPSPARSE_FORMAT_CSR,
    Csc = HIPSPARSE_FORMAT_CSC,
    Coo = HIPSPARSE_FORMAT_COO,
}

#[derive(Clone)]
pub struct SparseMatrix {
    pub format: Format,
    pub size: [i64; 2],
    pub entries: i64,
    /// The offsets of CSR and CSC, or the rows of COO.
    pub major: Indices,
    /// The columns of CSR and COO, or the rows of CSC.
    pub minor: Indices,
    pub values: Address,
    pub kind: DataType,
    pub is_upper: bool,
    pub is_unit: bool,
    pub batch_count: i32,
    /// For `major`, and for the two other arrays.
    pub batch_strides: [i64; 2],
    /// What preprocessing has left for products with the matrix, and with its transpose.
    pub prepared: [Option<Arc<Kept>>; 2],
}

impl SparseMatrix {
    pub fn new(
        format: Format,
        size: [i64; 2],
        entries: i64,
        [major, minor]: [Indices; 2],
        values: Address,
        kind: DataType,
    ) -> Result<Self> {
        check_sizes(&[size[0], size[1], entries])?;
        valid(entries <= size[0].saturating_mul(size[1]) && major.holds(entries))?;
        valid(size.iter().all(|&it| minor.holds(it - 1)))?;
        let (is_upper, is_unit, batch_count, batch_strides, prepared) = (false, false, 1, [0; 2], [None, None]);
        Ok(Self {
            format,
            size,
            entries,
            major,
            minor,
            values,
            kind,
            is_upper,
            is_unit,
            batch_count,
            batch_strides,
            prepared,
        })
    }

    /// What turns rows and columns into the major and the minor dimension.
    pub fn storage(&self) -> Operation {
        Operation { is_transposed: self.format == Format::Csc, is_conjugate: false }
    }

    pub fn major_count(&self) -> i64 {
        if self.format == Format::Coo { self.entries } else { self.storage().apply(self.size)[0] + 1 }
    }

    /// Each entry's place in the major and in the minor dimension.
    pub fn keys(&self) -> [Keys; 2] {
        let lines = if self.format == Format::Coo { 0 } else { self.major_count() - 1 };
        [Keys { indices: self.major, lines }, Keys::listed(self.minor)]
    }

    /// A matrix without entries needs no arrays.
    pub fn check_pattern(&self) -> Result {
        self.major.check(if self.entries == 0 { 0 } else { self.major_count() })?;
        self.minor.check(self.entries)
    }

    pub fn check_arrays(&self) -> Result {
        self.check_pattern()?;
        check_array(self.values, self.entries, self.kind.bytes())
    }

    pub fn set_arrays(&mut self, [major, minor, values]: [Address; 3]) -> Result {
        for (address, bytes) in [(major, self.major.bytes()), (minor, self.minor.bytes()), (values, self.kind.bytes())]
        {
            check_array(address, 0, bytes)?;
        }
        (self.major.address, self.minor.address, self.values) = (major, minor, values);
        self.prepared = [None, None];
        Ok(())
    }

    /// For an operation that is about to write a new pattern.
    pub fn set_entries(&mut self, entries: i64) {
        (self.entries, self.prepared) = (entries, [None, None]);
    }

    pub fn set_batch(&mut self, count: i32, strides: [i64; 2]) -> Result {
        check_sizes(&strides)?;
        let is_apart = |stride, least| count == 1 || stride == 0 || stride >= least;
        valid(count > 0 && is_apart(strides[0], self.major_count()) && is_apart(strides[1], self.entries))?;
        (self.batch_count, self.batch_strides) = (count, strides);
        Ok(())
    }

    /// A single matrix stands for each of a batch.
    pub fn of_batch(&self, index: i32) -> Self {
        let [lines, entries] = self.batch_strides.map(|it| it.wrapping_mul((index % self.batch_count).into()));
        let (major, minor) = (self.major.skip(lines), self.minor.skip(entries));
        Self { major, minor, values: item(self.values, entries, self.kind.bytes()), ..self.clone() }
    }
}

/// A dense vector is one of these too, with one column.
#[derive(Clone, Copy)]
pub struct DenseMatrix {
    pub size: [i64; 2],
    pub leading: i64,
    pub values: Address,
    pub kind: DataType,
    pub is_by_rows: bool,
    pub batch_count: i32,
    pub batch_stride: i64,
}

impl DenseMatrix {
    pub fn new(size: [i64; 2], leading: i64, values: Address, kind: DataType, is_by_rows: bool) -> Result<Self> {
        let matrix = Self { size, leading, values, kind, is_by_rows, batch_count: 1, batch_stride: 0 };
        check_sizes(&[size[0], size[1], leading, matrix.extent()])?;
        valid(leading >= size[usize::from(is_by_rows)]).map(|()| matrix)
    }

    fn extent(&self) -> i64 {
        self.leading.saturating_mul(self.size[usize::from(!self.is_by_rows)])
    }

    /// As kernels see op(matrix).
    pub fn view(&self, op: Operation) -> Result<Dense> {
        check_array(self.values, self.size[0] * self.size[1], self.kind.bytes())?;
        let [row_stride, column_stride] = op.apply(if self.is_by_rows { [self.leading, 1] } else { [1, self.leading] });
        Ok(Dense { values: self.values, row_stride, column_stride, is_conjugate: op.is_conjugate.into() })
    }

    pub fn set_batch(&mut self, count: i32, stride: i64) -> Result {
        check_sizes(&[stride])?;
        valid(count > 0 && (count == 1 || stride == 0 || stride >= self.extent()))?;
        (self.batch_count, self.batch_stride) = (count, stride);
        Ok(())
    }

    /// A single matrix stands for each of a batch.
    pub fn of_batch(&self, index: i32) -> Self {
        let first = self.batch_stride.wrapping_mul((index % self.batch_count).into());
        Self { values: item(self.values, first, self.kind.bytes()), ..*self }
    }
}

#[derive(Clone, Copy)]
pub struct SparseVector {
    pub size: i64,
    pub entries: i64,
    pub indices: Indices,
    pub values: Address,
    pub kind: DataType,
}

impl SparseVector {
    pub fn new(size: i64, entries: i64, indices: Indices, values: Address, kind: DataType) -> Result<Self> {
        check_sizes(&[size, entries])?;
        valid(entries <= size && indices.holds(size - 1)).map(|()| Self { size, entries, indices, values, kind })
    }
}
