//! Making, reading and changing the descriptors of vectors and matrices.

use super::{Handle, Out, Table};
use crate::abi::*;
use crate::descriptors::{DenseMatrix, Format, SparseMatrix, SparseVector};
use crate::error::{Error, Result, valid};
use crate::types::{DataType, check_array, flag};

pub static SPARSE: Table<SparseMatrix> = Table::new();
pub static DENSE: Table<DenseMatrix> = Table::new();
pub static SPARSE_VECTORS: Table<SparseVector> = Table::new();
pub static DENSE_VECTORS: Table<DenseMatrix> = Table::new();
static PROPERTIES: Table<Properties> = Table::new();

/// Writes all the answers, or none.
macro_rules! answer {
    ($($out:ident = $value:expr),+) => {{
        $($out.check()?;)+
        $($out.write($value)?;)+
        Ok(())
    }};
}

fn aligned(values: Address, kind: DataType) -> Result<Address> {
    check_array(values, 0, kind.bytes()).map(|()| values)
}

fn create_sparse(
    handle: &Out<Handle>,
    format: Format,
    [rows, columns, entries]: [i64; 3],
    arrays: [Address; 3],
    [major_type, minor_type, base, kind]: [u32; 4],
) -> Result {
    let indices = [Indices::new(0, major_type, base)?, Indices::new(0, minor_type, base)?];
    let mut matrix = SparseMatrix::new(format, [rows, columns], entries, indices, 0, DataType::new(kind)?)?;
    matrix.set_arrays(arrays)?;
    SPARSE.create(handle, matrix)
}

fn in_format<R>(handle: Handle, format: Format, action: impl FnOnce(&mut SparseMatrix) -> Result<R>) -> Result<R> {
    SPARSE.with(handle, |matrix| valid(matrix.format == format).and_then(|()| action(matrix)))
}

fn attribute(matrix: &mut SparseMatrix, which: u32, bytes: usize) -> Result<&mut bool> {
    valid(bytes == size_of::<u32>())?;
    Ok(if flag(which)? { &mut matrix.is_unit } else { &mut matrix.is_upper })
}

macro_rules! export_compressed {
    ($format:expr, $create:ident $create_const:ident $get:ident $get_const:ident $set:ident) => {
        export! {
            fn $create | $create_const(
                matrix: Out<Handle>, rows: i64, columns: i64, entries: i64, offsets: Address, indices: Address,
                values: Address, offset_type: u32, index_type: u32, base: u32, kind: u32,
            ) {
                let types = [offset_type, index_type, base, kind];
                create_sparse(&matrix, $format, [rows, columns, entries], [offsets, indices, values], types)
            }

            fn $get | $get_const(
                matrix: Handle, rows: Out<i64>, columns: Out<i64>, entries: Out<i64>, offsets: Out<Address>,
                indices: Out<Address>, values: Out<Address>, offset_type: Out<u32>, index_type: Out<u32>,
                base: Out<i32>, kind: Out<u32>,
            ) {
                in_format(matrix, $format, |it| answer!(
                    rows = it.size[0], columns = it.size[1], entries = it.entries, offsets = it.major.address,
                    indices = it.minor.address, values = it.values, offset_type = it.major.index_type(),
                    index_type = it.minor.index_type(), base = it.minor.base, kind = it.kind.code
                ))
            }

            fn $set(matrix: Handle, offsets: Address, indices: Address, values: Address) {
                in_format(matrix, $format, |it| it.set_arrays([offsets, indices, values]))
            }
        }
    };
}

export_compressed!(Format::Csr, CreateCsr CreateConstCsr CsrGet ConstCsrGet CsrSetPointers);
export_compressed!(Format::Csc, CreateCsc CreateConstCsc CscGet ConstCscGet CscSetPointers);

export! {
    fn CreateCoo | CreateConstCoo(
        matrix: Out<Handle>, rows: i64, columns: i64, entries: i64, major: Address, minor: Address, values: Address,
        index_type: u32, base: u32, kind: u32,
    ) {
        let types = [index_type, index_type, base, kind];
        create_sparse(&matrix, Format::Coo, [rows, columns, entries], [major, minor, values], types)
    }

    fn CooGet | ConstCooGet(
        matrix: Handle, rows: Out<i64>, columns: Out<i64>, entries: Out<i64>, major: Out<Address>, minor: Out<Address>,
        values: Out<Address>, index_type: Out<u32>, base: Out<i32>, kind: Out<u32>,
    ) {
        in_format(matrix, Format::Coo, |it| answer!(
            rows = it.size[0], columns = it.size[1], entries = it.entries, major = it.major.address,
            minor = it.minor.address, values = it.values, index_type = it.minor.index_type(), base = it.minor.base,
            kind = it.kind.code
        ))
    }

    fn CooSetPointers(matrix: Handle, rows: Address, columns: Address, values: Address) {
        in_format(matrix, Format::Coo, |it| it.set_arrays([rows, columns, values]))
    }

    fn CooSetStridedBatch(matrix: Handle, count: i32, stride: i64) {
        in_format(matrix, Format::Coo, |it| it.set_batch(count, [stride; 2]))
    }

    fn CsrSetStridedBatch(matrix: Handle, count: i32, offset_stride: i64, entry_stride: i64) {
        in_format(matrix, Format::Csr, |it| it.set_batch(count, [offset_stride, entry_stride]))
    }

    fn DestroySpMat(matrix: Handle) { SPARSE.destroy(matrix) }
    fn SpMatGetFormat(matrix: Handle, format: Out<u32>) { format.write(SPARSE.get(matrix)?.format as u32) }
    fn SpMatGetIndexBase(matrix: Handle, base: Out<i32>) { base.write(SPARSE.get(matrix)?.minor.base) }
    fn SpMatGetStridedBatch(matrix: Handle, count: Out<i32>) { count.write(SPARSE.get(matrix)?.batch_count) }

    fn SpMatGetSize(matrix: Handle, rows: Out<i64>, columns: Out<i64>, entries: Out<i64>) {
        SPARSE.with(matrix, |it| answer!(rows = it.size[0], columns = it.size[1], entries = it.entries))
    }

    fn SpMatGetValues | ConstSpMatGetValues(matrix: Handle, values: Out<Address>) {
        values.write(SPARSE.get(matrix)?.values)
    }

    fn SpMatSetValues(matrix: Handle, values: Address) {
        SPARSE.with(matrix, |it| aligned(values, it.kind).map(|values| it.values = values))
    }

    fn SpMatGetAttribute(matrix: Handle, which: u32, data: Out<u32>, bytes: usize) {
        SPARSE.with(matrix, |it| data.write((*attribute(it, which, bytes)?).into()))
    }

    fn SpMatSetAttribute(matrix: Handle, which: u32, data: Out<u32>, bytes: usize) {
        SPARSE.with(matrix, |it| {
            let target = attribute(it, which, bytes)?;
            flag(data.read()?).map(|value| *target = value)
        })
    }

    fn CreateDnMat | CreateConstDnMat(
        matrix: Out<Handle>, rows: i64, columns: i64, leading: i64, values: Address, kind: u32, order: u32,
    ) {
        valid(matches!(order, HIPSPARSE_ORDER_COL | HIPSPARSE_ORDER_ROW))?;
        let (kind, is_by_rows) = (DataType::new(kind)?, order == HIPSPARSE_ORDER_ROW);
        DENSE.create(&matrix, DenseMatrix::new([rows, columns], leading, aligned(values, kind)?, kind, is_by_rows)?)
    }

    fn DnMatGet | ConstDnMatGet(
        matrix: Handle, rows: Out<i64>, columns: Out<i64>, leading: Out<i64>, values: Out<Address>, kind: Out<u32>,
        order: Out<u32>,
    ) {
        DENSE.with(matrix, |it| answer!(
            rows = it.size[0], columns = it.size[1], leading = it.leading, values = it.values, kind = it.kind.code,
            order = if it.is_by_rows { HIPSPARSE_ORDER_ROW } else { HIPSPARSE_ORDER_COL }
        ))
    }

    fn DestroyDnMat(matrix: Handle) { DENSE.destroy(matrix) }

    fn DnMatGetValues | ConstDnMatGetValues(matrix: Handle, values: Out<Address>) {
        values.write(DENSE.get(matrix)?.values)
    }

    fn DnMatSetValues(matrix: Handle, values: Address) {
        DENSE.with(matrix, |it| aligned(values, it.kind).map(|values| it.values = values))
    }

    fn DnMatGetStridedBatch(matrix: Handle, count: Out<i32>, stride: Out<i64>) {
        DENSE.with(matrix, |it| answer!(count = it.batch_count, stride = it.batch_stride))
    }

    fn DnMatSetStridedBatch(matrix: Handle, count: i32, stride: i64) {
        DENSE.with(matrix, |it| it.set_batch(count, stride))
    }

    fn CreateDnVec | CreateConstDnVec(vector: Out<Handle>, size: i64, values: Address, kind: u32) {
        let kind = DataType::new(kind)?;
        DENSE_VECTORS.create(&vector, DenseMatrix::new([size, 1], size, aligned(values, kind)?, kind, false)?)
    }

    fn DnVecGet | ConstDnVecGet(vector: Handle, size: Out<i64>, values: Out<Address>, kind: Out<u32>) {
        DENSE_VECTORS.with(vector, |it| answer!(size = it.size[0], values = it.values, kind = it.kind.code))
    }

    fn DestroyDnVec(vector: Handle) { DENSE_VECTORS.destroy(vector) }

    fn DnVecGetValues | ConstDnVecGetValues(vector: Handle, values: Out<Address>) {
        values.write(DENSE_VECTORS.get(vector)?.values)
    }

    fn DnVecSetValues(vector: Handle, values: Address) {
        DENSE_VECTORS.with(vector, |it| aligned(values, it.kind).map(|values| it.values = values))
    }

    fn CreateSpVec | CreateConstSpVec(
        vector: Out<Handle>, size: i64, entries: i64, indices: Address, values: Address, index_type: u32, base: u32,
        kind: u32,
    ) {
        let (indices, kind) = (Indices::new(indices, index_type, base)?, DataType::new(kind)?);
        SPARSE_VECTORS.create(&vector, SparseVector::new(size, entries, indices, aligned(values, kind)?, kind)?)
    }

    fn SpVecGet | ConstSpVecGet(
        vector: Handle, size: Out<i64>, entries: Out<i64>, indices: Out<Address>, values: Out<Address>,
        index_type: Out<u32>, base: Out<i32>, kind: Out<u32>,
    ) {
        SPARSE_VECTORS.with(vector, |it| answer!(
            size = it.size, entries = it.entries, indices = it.indices.address, values = it.values,
            index_type = it.indices.index_type(), base = it.indices.base, kind = it.kind.code
        ))
    }

    fn DestroySpVec(vector: Handle) { SPARSE_VECTORS.destroy(vector) }
    fn SpVecGetIndexBase(vector: Handle, base: Out<i32>) { base.write(SPARSE_VECTORS.get(vector)?.indices.base) }

    fn SpVecGetValues | ConstSpVecGetValues(vector: Handle, values: Out<Address>) {
        values.write(SPARSE_VECTORS.get(vector)?.values)
    }

    fn SpVecSetValues(vector: Handle, values: Address) {
        SPARSE_VECTORS.with(vector, |it| aligned(values, it.kind).map(|values| it.values = values))
    }
}

/// What `hipsparseMatDescr_t` holds.
#[derive(Clone, Copy, Default)]
struct Properties {
    matrix_type: u32,
    fill_mode: u32,
    diagonal: u32,
    base: u32,
}

/// The index base of a matrix that must be a general one.
pub fn general_base(handle: Handle) -> Result<u32> {
    let Properties { matrix_type, base, .. } = PROPERTIES.get(handle)?;
    if matrix_type == HIPSPARSE_MATRIX_TYPE_GENERAL { Ok(base) } else { Err(Error::MatrixType) }
}

pub fn any_base(handle: Handle) -> Result<u32> {
    Ok(PROPERTIES.get(handle)?.base)
}

macro_rules! export_property {
    ($field:ident, $last:ident, $set:ident, $get:literal) => {
        export! {
            fn $set(descr: Handle, value: u32) {
                valid(value <= $last)?;
                PROPERTIES.set(descr, |it| it.$field = value).or(Err(Error::Uninitialised))
            }
        }
        export_property!($field, concat!("hipsparse", $get));
        export_property!($field, concat!("cusparse", $get));
    };
    ($field:ident, $name:expr) => {
        const _: () = {
            #[unsafe(export_name = $name)]
            extern "C" fn get(descr: Handle) -> u32 {
                PROPERTIES.get(descr).map_or(u32::MAX, |it| it.$field)
            }
        };
    };
}

export_property!(matrix_type, HIPSPARSE_MATRIX_TYPE_TRIANGULAR, SetMatType, "GetMatType");
export_property!(fill_mode, HIPSPARSE_FILL_MODE_UPPER, SetMatFillMode, "GetMatFillMode");
export_property!(diagonal, HIPSPARSE_DIAG_TYPE_UNIT, SetMatDiagType, "GetMatDiagType");
export_property!(base, HIPSPARSE_INDEX_BASE_ONE, SetMatIndexBase, "GetMatIndexBase");

export! {
    fn CreateMatDescr(descr: Out<Handle>) { PROPERTIES.create(&descr, Properties::default()) }
    fn DestroyMatDescr(descr: Handle) { PROPERTIES.destroy_any(descr) }
}

export! {
    only Hip, "hipsparse";
    fn CopyMatDescr(to: Handle, from: Handle) {
        let properties = PROPERTIES.get(from)?;
        PROPERTIES.set(to, |it| *it = properties)
    }
}
