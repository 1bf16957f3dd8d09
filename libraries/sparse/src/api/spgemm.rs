//! SpGEMM's steps. Of the vendors' buffers only one holds anything: the one that must live to the last step.

use super::context::QUEUES;
use super::descriptors::SPARSE;
use super::{Factor, Handle, NO_BUFFER, Out, Table, scalars};
use crate::abi::*;
use crate::error::{Error, Result, valid};
use crate::spgemm::{Counted, SparseProduct};
use crate::types::{DataType, Operation};

static COUNTS: Table<Option<Counted>> = Table::new();

struct Call {
    product: SparseProduct,
    c: Handle,
    descr: Handle,
}

/// The steps that find only the pattern have no type of their own.
fn call([handle, a, b, c, descr]: [Handle; 5], ops: [u32; 2], kind: Option<u32>, algorithm: u32) -> Result<Call> {
    valid(algorithm <= HIPSPARSE_SPGEMM_ALG3)?;
    COUNTS.check(descr)?;
    let (queue, ops) = (QUEUES.get(handle)?, [Operation::new(ops[0])?, Operation::new(ops[1])?]);
    let (a, b, result) = (SPARSE.get(a)?, SPARSE.get(b)?, SPARSE.get(c)?);
    let kind = kind.map_or(Ok(result.kind), DataType::new)?;
    Ok(Call { product: SparseProduct { queue, ops, a, b, c: result, kind }.checked()?, c, descr })
}

/// Answers if a step is asked for the size of a buffer that it does not need.
fn unused(bytes: &Out<usize>, buffer: Address) -> Result {
    if buffer == 0 { bytes.write(NO_BUFFER) } else { bytes.check() }
}

impl Call {
    fn count(&self, bytes: &Out<usize>, buffer: Address) -> Result {
        if buffer == 0 {
            return bytes.write(self.product.buffer_size());
        }
        // A program may guess the size, and our sizes are not the vendors'. With too little, we allocate.
        let buffer = if bytes.read()? < self.product.buffer_size() { 0 } else { buffer };
        COUNTS.with(self.descr, |counted| {
            *counted = None;
            let entries = counted.insert(self.product.count(buffer)?).entries;
            SPARSE.set(self.c, |it| it.set_entries(entries))
        })
    }

    fn write(&self, scalars: impl FnOnce(&Counted) -> Result<Option<[Scalar; 2]>>) -> Result {
        COUNTS.with(self.descr, |counted| {
            let counted = counted.as_ref().ok_or(Error::Invalid)?;
            self.product.write(counted, scalars(counted)?)
        })
    }
}

export! {
    fn SpGEMM_createDescr(descr: Out<Handle>) { COUNTS.create(&descr, None) }
    fn SpGEMM_destroyDescr(descr: Handle) { COUNTS.destroy_any(descr) }

    fn SpGEMM_workEstimation(
        handle: Handle, op_a: u32, op_b: u32, _: Factor, a: Handle, b: Handle, _: Factor, c: Handle, kind: u32,
        algorithm: u32, descr: Handle, bytes: Out<usize>, buffer: Address,
    ) {
        call([handle, a, b, c, descr], [op_a, op_b], Some(kind), algorithm)?;
        unused(&bytes, buffer)
    }

    fn SpGEMM_compute(
        handle: Handle, op_a: u32, op_b: u32, _: Factor, a: Handle, b: Handle, _: Factor, c: Handle, kind: u32,
        algorithm: u32, descr: Handle, bytes: Out<usize>, buffer: Address,
    ) {
        call([handle, a, b, c, descr], [op_a, op_b], Some(kind), algorithm)?.count(&bytes, buffer)
    }

    fn SpGEMM_copy(
        handle: Handle, op_a: u32, op_b: u32, alpha: Factor, a: Handle, b: Handle, beta: Factor, c: Handle, kind: u32,
        algorithm: u32, descr: Handle,
    ) {
        let call = call([handle, a, b, c, descr], [op_a, op_b], Some(kind), algorithm)?;
        let [alpha, beta] = scalars(&call.product.queue, call.product.kind, &alpha, &beta)?;
        call.write(|counted| Ok(Some([alpha, call.product.beta_for(counted, beta)?])))
    }

    fn SpGEMMreuse_workEstimation(
        handle: Handle, op_a: u32, op_b: u32, a: Handle, b: Handle, c: Handle, algorithm: u32, descr: Handle,
        bytes: Out<usize>, buffer: Address,
    ) {
        call([handle, a, b, c, descr], [op_a, op_b], None, algorithm)?;
        unused(&bytes, buffer)
    }

    fn SpGEMMreuse_nnz(
        handle: Handle, op_a: u32, op_b: u32, a: Handle, b: Handle, c: Handle, algorithm: u32, descr: Handle,
        bytes2: Out<usize>, buffer2: Address, bytes3: Out<usize>, buffer3: Address, bytes4: Out<usize>,
        buffer4: Address,
    ) {
        let call = call([handle, a, b, c, descr], [op_a, op_b], None, algorithm)?;
        [&bytes2, &bytes3, &bytes4].into_iter().try_for_each(Out::check)?;
        unused(&bytes2, buffer2)?;
        unused(&bytes3, buffer3)?;
        call.count(&bytes4, buffer4)
    }

    fn SpGEMMreuse_copy(
        handle: Handle, op_a: u32, op_b: u32, a: Handle, b: Handle, c: Handle, algorithm: u32, descr: Handle,
        bytes: Out<usize>, buffer: Address,
    ) {
        let call = call([handle, a, b, c, descr], [op_a, op_b], None, algorithm)?;
        unused(&bytes, buffer)?;
        if buffer == 0 { Ok(()) } else { call.write(|_| Ok(None)) }
    }

    fn SpGEMMreuse_compute(
        handle: Handle, op_a: u32, op_b: u32, alpha: Factor, a: Handle, b: Handle, beta: Factor, c: Handle, kind: u32,
        algorithm: u32, descr: Handle,
    ) {
        let call = call([handle, a, b, c, descr], [op_a, op_b], Some(kind), algorithm)?;
        call.write(|_| scalars(&call.product.queue, call.product.kind, &alpha, &beta).map(Some))
    }
}

export! {
    only Cuda, "cusparse";
    fn SpGEMM_estimateMemory(
        handle: Handle, op_a: u32, op_b: u32, _: Factor, a: Handle, b: Handle, _: Factor, c: Handle, kind: u32,
        algorithm: u32, descr: Handle, _: f32, bytes3: Out<usize>, buffer3: Address, bytes2: Out<usize>,
    ) {
        let call = call([handle, a, b, c, descr], [op_a, op_b], Some(kind), algorithm)?;
        unused(&bytes3, buffer3)?;
        bytes2.write_optional(call.product.buffer_size());
        Ok(())
    }
}
