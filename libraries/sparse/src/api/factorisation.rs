//! csrilu02 and csric02.

use super::context::classic_queue;
use super::conversions::csr;
use super::descriptors::general_base;
use super::{Factor, Handle, NO_BUFFER, Out, Table};
use crate::abi::*;
use crate::descriptors::SparseMatrix;
use crate::error::{Error, Result};
use crate::factorisation::Factorisation;
use crate::queue::Queue;
use crate::types::{DataType, flag};

static LU: Table<Factorisation> = Table::new();
static CHOLESKY: Table<Factorisation> = Table::new();

fn operands(
    handle: Handle,
    [m, nnz]: [i32; 2],
    descr: Handle,
    arrays: [Address; 3],
    kind: u32,
) -> Result<(Queue, SparseMatrix)> {
    Ok((classic_queue(handle)?, csr([m, m, nnz], arrays, general_base(descr)?, kind)?))
}

fn zero_pivot(table: &Table<Factorisation>, handle: Handle, info: Handle, position: &Out<i32>) -> Result {
    let queue = classic_queue(handle)?;
    position.check()?;
    queue.check_can_wait()?;
    let row = table.with(info, |it| it.zero_pivot(&queue))?;
    if queue.has_device_scalars {
        queue.upload(position.as_ptr() as Address, &[row.unwrap_or(-1)])?;
    } else {
        position.write(row.unwrap_or(-1))?;
    }
    row.map_or(Ok(()), |_| Err(Error::ZeroPivot))
}

export! {
    fn CreateCsrilu02Info(info: Out<Handle>) { LU.create(&info, Factorisation::default()) }
    fn CreateCsric02Info(info: Out<Handle>) { CHOLESKY.create(&info, Factorisation::default()) }
    fn DestroyCsrilu02Info(info: Handle) { LU.destroy_any(info) }
    fn DestroyCsric02Info(info: Handle) { CHOLESKY.destroy_any(info) }
    fn Xcsrilu02_zeroPivot(handle: Handle, info: Handle, row: Out<i32>) { zero_pivot(&LU, handle, info, &row) }
    fn Xcsric02_zeroPivot(handle: Handle, info: Handle, row: Out<i32>) { zero_pivot(&CHOLESKY, handle, info, &row) }
}

macro_rules! export_factorisation {
    ($letter:literal, $kind:expr, $table:ident, $is_cholesky:literal,
     $size:ident $size_ext:ident $analysis:ident $run:ident) => {
        export_typed! {
            $letter:
            fn $size(
                handle: Handle, m: i32, nnz: i32, descr: Handle, _: Address, _: Address, _: Address, info: Handle,
                bytes: Out<i32>,
            ) {
                operands(handle, [m, nnz], descr, [0; 3], $kind)?;
                $table.check(info).and_then(|()| bytes.write(NO_BUFFER as i32))
            }

            fn $size_ext(
                handle: Handle, m: i32, nnz: i32, descr: Handle, _: Address, _: Address, _: Address, info: Handle,
                bytes: Out<usize>,
            ) {
                operands(handle, [m, nnz], descr, [0; 3], $kind)?;
                $table.check(info).and_then(|()| bytes.write(NO_BUFFER))
            }

            fn $analysis(
                handle: Handle, m: i32, nnz: i32, descr: Handle, values: Address, offsets: Address, indices: Address,
                info: Handle, policy: u32, _: Address,
            ) {
                let (queue, a) = operands(handle, [m, nnz], descr, [offsets, indices, values], $kind)?;
                flag(policy)?;
                $table.with(info, |it| it.analyse(&queue, &a))
            }

            fn $run(
                handle: Handle, m: i32, nnz: i32, descr: Handle, values: Address, offsets: Address, indices: Address,
                info: Handle, policy: u32, _: Address,
            ) {
                let (queue, a) = operands(handle, [m, nnz], descr, [offsets, indices, values], $kind)?;
                flag(policy)?;
                $table.with(info, |it| it.run(&queue, &a, $is_cholesky))
            }
        }
    };
}

macro_rules! export_factorisations {
    ($letter:literal, $kind:expr) => {
        export_factorisation!(
            $letter, $kind, LU, false, csrilu02_bufferSize csrilu02_bufferSizeExt csrilu02_analysis csrilu02
        );
        export_factorisation!(
            $letter, $kind, CHOLESKY, true, csric02_bufferSize csric02_bufferSizeExt csric02_analysis csric02
        );
        export_typed! {
            $letter:
            fn csrilu02_numericBoost(handle: Handle, info: Handle, enable: i32, tolerance: Factor, value: Factor) {
                let (queue, bytes) = (classic_queue(handle)?, DataType::new($kind)?.bytes());
                let boost = match enable {
                    0 => None,
                    _ => Some([queue.scalar(&tolerance, 8)?, queue.scalar(&value, bytes)?]),
                };
                LU.set(info, |it| it.boost = boost)
            }
        }
    };
}

for_each_type!(export_factorisations);
