//! SpMV, SpMM, SDDMM, and the operations on vectors.

use super::context::QUEUES;
use super::descriptors::{DENSE, DENSE_VECTORS, SPARSE, SPARSE_VECTORS};
use super::{Factor, Handle, NO_BUFFER, Out, Table, scalars};
use crate::abi::*;
use crate::descriptors::DenseMatrix;
use crate::error::{Result, valid};
use crate::memory::Layout;
use crate::products::{Product, SampledProduct};
use crate::types::{DataType, Operation};
use crate::vectors::Vectors;

fn product(
    dense: &Table<DenseMatrix>,
    handle: Handle,
    ops: [u32; 2],
    [a, b, c]: [Handle; 3],
    kind: u32,
) -> Result<Product> {
    let (queue, ops) = (QUEUES.get(handle)?, [Operation::new(ops[0])?, Operation::new(ops[1])?]);
    Product { queue, ops, a: SPARSE.get(a)?, b: dense.get(b)?, c: dense.get(c)?, kind: DataType::new(kind)? }.checked()
}

fn spmv(handle: Handle, op: u32, operands: [Handle; 3], kind: u32, algorithm: u32) -> Result<Product> {
    valid(algorithm <= CUSPARSE_SPMV_BSR_ALG1)?;
    product(&DENSE_VECTORS, handle, [op, HIPSPARSE_OPERATION_NON_TRANSPOSE], operands, kind)
}

fn spmm(handle: Handle, ops: [u32; 2], operands: [Handle; 3], kind: u32, algorithm: u32) -> Result<Product> {
    valid(algorithm <= CUSPARSE_SPMM_BSR_ALG1)?;
    product(&DENSE, handle, ops, operands, kind)
}

fn preprocess(product: &Product, a: Handle, buffer: Address) -> Result {
    let prepared = product.preprocess(buffer)?;
    SPARSE.set(a, |it| it.prepared = prepared)
}

fn multiply(product: &Product, a: Handle, [alpha, beta]: [&Factor; 2], buffer: Address) -> Result {
    let scalars = scalars(&product.queue, product.kind, alpha, beta)?;
    if let Some(slot) = product.spoiled_slot(buffer) {
        SPARSE.set(a, |it| it.prepared[slot] = None)?;
    }
    product.run(scalars, buffer)
}

fn sddmm(handle: Handle, ops: [u32; 2], [a, b, c]: [Handle; 3], kind: u32, algorithm: u32) -> Result<SampledProduct> {
    valid(algorithm == HIPSPARSE_SDDMM_ALG_DEFAULT)?;
    let (queue, ops) = (QUEUES.get(handle)?, [Operation::new(ops[0])?, Operation::new(ops[1])?]);
    let (a, b, c) = (DENSE.get(a)?, DENSE.get(b)?, SPARSE.get(c)?);
    SampledProduct { queue, ops, a, b, c, kind: DataType::new(kind)? }.checked()
}

fn vectors(handle: Handle, x: Handle, y: Handle) -> Result<Vectors> {
    Vectors { queue: QUEUES.get(handle)?, x: SPARSE_VECTORS.get(x)?, y: DENSE_VECTORS.get(y)? }.checked()
}

fn dot(handle: Handle, op: u32, x: Handle, y: Handle, kind: u32) -> Result<(Vectors, Operation)> {
    let vectors = vectors(handle, x, y)?;
    DataType::new(kind)?.computes(&[vectors.x.kind])?;
    Ok((vectors, Operation::new(op)?))
}

export! {
    fn SpMV_bufferSize(
        handle: Handle, op: u32, _: Factor, a: Handle, x: Handle, _: Factor, y: Handle, kind: u32, algorithm: u32,
        bytes: Out<usize>,
    ) {
        bytes.write(spmv(handle, op, [a, x, y], kind, algorithm)?.buffer_size())
    }

    fn SpMV_preprocess(
        handle: Handle, op: u32, _: Factor, a: Handle, x: Handle, _: Factor, y: Handle, kind: u32, algorithm: u32,
        buffer: Address,
    ) {
        preprocess(&spmv(handle, op, [a, x, y], kind, algorithm)?, a, buffer)
    }

    fn SpMV(
        handle: Handle, op: u32, alpha: Factor, a: Handle, x: Handle, beta: Factor, y: Handle, kind: u32,
        algorithm: u32, buffer: Address,
    ) {
        multiply(&spmv(handle, op, [a, x, y], kind, algorithm)?, a, [&alpha, &beta], buffer)
    }

    fn SpMM_bufferSize(
        handle: Handle, op_a: u32, op_b: u32, _: Factor, a: Handle, b: Handle, _: Factor, c: Handle, kind: u32,
        algorithm: u32, bytes: Out<usize>,
    ) {
        bytes.write(spmm(handle, [op_a, op_b], [a, b, c], kind, algorithm)?.buffer_size())
    }

    fn SpMM_preprocess(
        handle: Handle, op_a: u32, op_b: u32, _: Factor, a: Handle, b: Handle, _: Factor, c: Handle, kind: u32,
        algorithm: u32, buffer: Address,
    ) {
        preprocess(&spmm(handle, [op_a, op_b], [a, b, c], kind, algorithm)?, a, buffer)
    }

    fn SpMM(
        handle: Handle, op_a: u32, op_b: u32, alpha: Factor, a: Handle, b: Handle, beta: Factor, c: Handle, kind: u32,
        algorithm: u32, buffer: Address,
    ) {
        multiply(&spmm(handle, [op_a, op_b], [a, b, c], kind, algorithm)?, a, [&alpha, &beta], buffer)
    }

    fn SDDMM_bufferSize(
        handle: Handle, op_a: u32, op_b: u32, _: Factor, a: Handle, b: Handle, _: Factor, c: Handle, kind: u32,
        algorithm: u32, bytes: Out<usize>,
    ) {
        sddmm(handle, [op_a, op_b], [a, b, c], kind, algorithm)?;
        bytes.write(NO_BUFFER)
    }

    fn SDDMM_preprocess(
        handle: Handle, op_a: u32, op_b: u32, _: Factor, a: Handle, b: Handle, _: Factor, c: Handle, kind: u32,
        algorithm: u32, _: Address,
    ) {
        sddmm(handle, [op_a, op_b], [a, b, c], kind, algorithm).map(drop)
    }

    fn SDDMM(
        handle: Handle, op_a: u32, op_b: u32, alpha: Factor, a: Handle, b: Handle, beta: Factor, c: Handle, kind: u32,
        algorithm: u32, _: Address,
    ) {
        let product = sddmm(handle, [op_a, op_b], [a, b, c], kind, algorithm)?;
        product.run(scalars(&product.queue, product.kind, &alpha, &beta)?)
    }

    fn Gather(handle: Handle, y: Handle, x: Handle) { vectors(handle, x, y)?.gather_or_scatter(false) }
    fn Scatter(handle: Handle, x: Handle, y: Handle) { vectors(handle, x, y)?.gather_or_scatter(true) }

    fn Axpby(handle: Handle, alpha: Factor, x: Handle, beta: Factor, y: Handle) {
        let vectors = vectors(handle, x, y)?;
        vectors.axpby(scalars(&vectors.queue, vectors.x.kind, &alpha, &beta)?)
    }

    fn SpVV_bufferSize(handle: Handle, op: u32, x: Handle, y: Handle, _: Address, kind: u32, bytes: Out<usize>) {
        let (vectors, _) = dot(handle, op, x, y, kind)?;
        bytes.write(Layout::size_of(|layout| vectors.dot_sums(layout)))
    }

    fn SpVV(handle: Handle, op: u32, x: Handle, y: Handle, result: Address, kind: u32, buffer: Address) {
        let (vectors, op) = dot(handle, op, x, y, kind)?;
        vectors.dot(op, result, buffer)
    }
}
