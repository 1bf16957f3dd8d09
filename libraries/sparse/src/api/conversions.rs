//! Conversions between formats, and sorts.

use super::context::{QUEUES, classic_queue};
use super::descriptors::{DENSE, SPARSE, any_base, general_base};
use super::{Handle, NO_BUFFER, Out};
use crate::abi::*;
use crate::conversions::{Conversion, count_nonzeros, move_values};
use crate::descriptors::{DenseMatrix, Format, SparseMatrix};
use crate::error::{Result, valid};
use crate::memory::{Layout, Temporary};
use crate::primitives::{Sort, copy_keys, find_offsets};
use crate::queue::Queue;
use crate::rows::transpose;
use crate::types::{DataType, Operation, flag};

/// A caller's array of so many `int`.
fn ints(address: Address, count: impl Into<i64>, base: u32) -> Result<Indices> {
    let array = Indices::new(address, HIPSPARSE_INDEX_32I, base)?;
    array.check(count.into()).map(|()| array)
}

fn ints_for_offsets(address: Address, lines: i32, base: u32) -> Result<Indices> {
    valid(lines >= 0)?;
    ints(address, i64::from(lines) + 1, base)
}

pub fn csr(
    [m, n, nnz]: [i32; 3],
    [offsets, indices, values]: [Address; 3],
    base: u32,
    kind: u32,
) -> Result<SparseMatrix> {
    let pattern = [ints(offsets, 0, base)?, ints(indices, 0, base)?];
    SparseMatrix::new(Format::Csr, [m.into(), n.into()], nnz.into(), pattern, values, DataType::new(kind)?)
}

fn conversion(handle: Handle, sparse: Handle, dense: Handle, algorithm: u32) -> Result<Conversion> {
    valid(algorithm == HIPSPARSE_SPARSETODENSE_ALG_DEFAULT)?;
    Conversion { queue: QUEUES.get(handle)?, sparse: SPARSE.get(sparse)?, dense: DENSE.get(dense)? }.checked()
}

fn sorting_queue(handle: Handle, [m, n, nnz]: [i32; 3]) -> Result<Queue> {
    let queue = classic_queue(handle)?;
    valid(m >= 0 && n >= 0 && nnz >= 0 && (nnz == 0 || m > 0 && n > 0)).map(|()| queue)
}

fn sort_size(nnz: i32) -> usize {
    Layout::size_of(|layout| Sort::new(layout, nnz.into()))
}

/// Sorts by two keys, and moves the items of the arrays that are not null.
fn sort(queue: &Queue, nnz: i32, keys: [(Keys, i64); 2], arrays: &[Address], buffer: Address) -> Result {
    arrays.iter().try_for_each(|&array| Indices::narrow(array).check(0))?;
    let (_space, sort) = Temporary::new(queue, buffer, |layout| Sort::new(layout, nnz.into()))?;
    sort.run(queue, &keys)?;
    arrays.iter().filter(|&&array| array != 0).try_for_each(|&array| sort.apply(queue, array))
}

fn sort_coo(handle: Handle, sizes: [i32; 3], [major, minor, permutation]: [Address; 3], buffer: Address) -> Result {
    let (queue, [lines, length, nnz]) = (sorting_queue(handle, sizes)?, sizes);
    // The base is not given, so an index may equal the size.
    let key = |array, size: i32| ints(array, nnz, 0).map(|it| (Keys::listed(it), i64::from(size) + 1));
    sort(&queue, nnz, [key(minor, length)?, key(major, lines)?], &[major, minor, permutation], buffer)
}

fn sort_compressed(handle: Handle, sizes: [i32; 3], descr: Handle, arrays: [Address; 3], buffer: Address) -> Result {
    let (queue, [lines, length, nnz]) = (sorting_queue(handle, sizes)?, sizes);
    let (base, [offsets, indices, permutation]) = (any_base(descr)?, arrays);
    let major = Keys { indices: ints(offsets, nnz, base)?, lines: lines.into() };
    let keys = [(Keys::listed(ints(indices, nnz, base)?), length.into()), (major, lines.into())];
    sort(&queue, nnz, keys, &[indices, permutation], buffer)
}

export! {
    fn SparseToDense_bufferSize(handle: Handle, from: Handle, to: Handle, algorithm: u32, bytes: Out<usize>) {
        conversion(handle, from, to, algorithm)?;
        bytes.write(NO_BUFFER)
    }

    fn SparseToDense(handle: Handle, from: Handle, to: Handle, algorithm: u32, _: Address) {
        conversion(handle, from, to, algorithm)?.to_dense()
    }

    fn DenseToSparse_bufferSize(handle: Handle, from: Handle, to: Handle, algorithm: u32, bytes: Out<usize>) {
        let conversion = conversion(handle, to, from, algorithm)?;
        bytes.write(Layout::size_of(|layout| conversion.census(layout)))
    }

    fn DenseToSparse_analysis(handle: Handle, from: Handle, to: Handle, algorithm: u32, buffer: Address) {
        let entries = conversion(handle, to, from, algorithm)?.analyse(buffer)?;
        SPARSE.set(to, |it| it.set_entries(entries))
    }

    fn DenseToSparse_convert(handle: Handle, from: Handle, to: Handle, algorithm: u32, buffer: Address) {
        conversion(handle, to, from, algorithm)?.to_sparse(buffer)?;
        SPARSE.set(to, |it| it.set_entries(it.entries))
    }

    fn Xcoo2csr(handle: Handle, rows: Address, nnz: i32, m: i32, offsets: Address, base: u32) {
        let (queue, rows) = (classic_queue(handle)?, ints(rows, nnz, base)?);
        if m == 0 && offsets == 0 {
            return Ok(());
        }
        find_offsets(&queue, rows, 0, nnz.into(), m.into(), ints_for_offsets(offsets, m, base)?)
    }

    fn Xcsr2coo(handle: Handle, offsets: Address, nnz: i32, m: i32, rows: Address, base: u32) {
        let queue = sorting_queue(handle, [m, 1, nnz])?;
        let keys = Keys { indices: ints(offsets, nnz, base)?, lines: m.into() };
        copy_keys(&queue, keys, 0, nnz.into(), ints(rows, nnz, base)?)
    }

    fn CreateIdentityPermutation(handle: Handle, n: i32, permutation: Address) {
        copy_keys(&classic_queue(handle)?, Keys::POSITIONS, 0, n.into(), ints(permutation, n, 0)?)
    }

    fn Csr2cscEx2_bufferSize(
        handle: Handle, m: i32, n: i32, nnz: i32, _: Address, _: Address, _: Address, _: Address, _: Address,
        _: Address, kind: u32, action: u32, base: u32, algorithm: u32, bytes: Out<usize>,
    ) {
        QUEUES.check(handle)?;
        csr([m, n, nnz], [0; 3], base, kind)?;
        valid(flag(action).is_ok() && algorithm <= HIPSPARSE_CSR2CSC_ALG2)?;
        bytes.write(sort_size(nnz))
    }

    fn Csr2cscEx2(
        handle: Handle, m: i32, n: i32, nnz: i32, values: Address, offsets: Address, indices: Address,
        new_values: Address, new_offsets: Address, new_indices: Address, kind: u32, action: u32, base: u32,
        algorithm: u32, buffer: Address,
    ) {
        let (queue, has_values, count) = (QUEUES.get(handle)?, flag(action)?, nnz.into());
        let from = csr([m, n, nnz], [offsets, indices, values], base, kind)?;
        let to = csr([n, m, nnz], [new_offsets, new_indices, new_values], base, kind)?;
        valid(algorithm <= HIPSPARSE_CSR2CSC_ALG2)?;
        let check = if has_values { SparseMatrix::check_arrays } else { SparseMatrix::check_pattern };
        check(&from).and(check(&to))?;
        if new_offsets == 0 {
            return Ok(());
        }
        let (_space, sort) = Temporary::new(&queue, buffer, |layout| Sort::new(layout, count))?;
        transpose(&queue, &sort, from.keys(), count, n.into(), [to.major, to.minor])?;
        let (indices, element) = (Indices::narrow(sort.order), from.kind.element);
        let gather = MoveArguments { indices, packed: new_values, spread: values, count, element, is_scatter: 0 };
        if has_values { move_values(&queue, &gather) } else { Ok(()) }
    }

    fn Xcoosort_bufferSizeExt | Xcsrsort_bufferSizeExt | Xcscsort_bufferSizeExt(
        handle: Handle, m: i32, n: i32, nnz: i32, _: Address, _: Address, bytes: Out<usize>,
    ) {
        sorting_queue(handle, [m, n, nnz])?;
        bytes.write(sort_size(nnz))
    }

    fn XcoosortByRow(
        handle: Handle, m: i32, n: i32, nnz: i32, rows: Address, columns: Address, order: Address, buffer: Address,
    ) {
        sort_coo(handle, [m, n, nnz], [rows, columns, order], buffer)
    }

    fn XcoosortByColumn(
        handle: Handle, m: i32, n: i32, nnz: i32, rows: Address, columns: Address, order: Address, buffer: Address,
    ) {
        sort_coo(handle, [n, m, nnz], [columns, rows, order], buffer)
    }

    fn Xcsrsort(
        handle: Handle, m: i32, n: i32, nnz: i32, descr: Handle, offsets: Address, indices: Address, order: Address,
        buffer: Address,
    ) {
        sort_compressed(handle, [m, n, nnz], descr, [offsets, indices, order], buffer)
    }

    fn Xcscsort(
        handle: Handle, m: i32, n: i32, nnz: i32, descr: Handle, offsets: Address, indices: Address, order: Address,
        buffer: Address,
    ) {
        sort_compressed(handle, [n, m, nnz], descr, [offsets, indices, order], buffer)
    }
}

macro_rules! export_nnz {
    ($letter:literal, $kind:expr) => {
        export_typed! {
            $letter:
            fn nnz(
                handle: Handle, direction: u32, m: i32, n: i32, descr: Handle, values: Address, leading: i32,
                counts: Address, total: Address,
            ) {
                let (queue, op) = (classic_queue(handle)?, Operation::new(flag(direction)?.into())?);
                general_base(descr)?;
                let size = [m.into(), n.into()];
                let matrix = DenseMatrix::new(size, leading.into(), values, DataType::new($kind)?, false)?;
                ints(counts, op.apply(size)[0], 0)?;
                count_nonzeros(&queue, &matrix, op, counts, total)
            }
        }
    };
}

for_each_type!(export_nnz);
