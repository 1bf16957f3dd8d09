//! SpSV and SpSM. The vendors differ in whether `SpSM_solve` has a last argument, which is not read.

use super::context::QUEUES;
use super::descriptors::{DENSE, DENSE_VECTORS, SPARSE};
use super::{Factor, Handle, NO_BUFFER, Out, Table};
use crate::abi::*;
use crate::descriptors::DenseMatrix;
use crate::error::{Error, Result, Vendor, valid};
use crate::solve::{Analysis, Triangle};
use crate::types::{DataType, Operation, flag};

/// The tables of one of the two.
struct Family {
    analyses: Table<Option<Analysis>>,
    dense: &'static Table<DenseMatrix>,
}

static SPSV: Family = Family { analyses: Table::new(), dense: &DENSE_VECTORS };
static SPSM: Family = Family { analyses: Table::new(), dense: &DENSE };

struct Call {
    family: &'static Family,
    triangle: Triangle,
    op_b: Operation,
    sides: [Handle; 2],
    descr: Handle,
}

impl Family {
    fn call(
        &'static self,
        [handle, a, b, x, descr]: [Handle; 5],
        ops: [u32; 2],
        kind: u32,
        algorithm: u32,
    ) -> Result<Call> {
        valid(algorithm == HIPSPARSE_SPSV_ALG_DEFAULT)?;
        self.analyses.check(descr)?;
        let (queue, op, op_b) = (QUEUES.get(handle)?, Operation::new(ops[0])?, Operation::new(ops[1])?);
        let triangle = Triangle { queue, op, a: SPARSE.get(a)?, kind: DataType::new(kind)? }.checked()?;
        // Only the solve needs them.
        if !b.is_null() && !x.is_null() {
            triangle.check_sides(&self.dense.get(b)?, op_b, &self.dense.get(x)?)?;
        }
        Ok(Call { family: self, triangle, op_b, sides: [b, x], descr })
    }

    fn update(&self, handle: Handle, descr: Handle, values: Address, part: u32) -> Result {
        let (queue, is_diagonal) = (QUEUES.get(handle)?, flag(part)?);
        self.analyses.with(descr, |it| it.as_mut().ok_or(Error::Invalid)?.update(&queue, values, is_diagonal))
    }
}

impl Call {
    fn buffer_size(&self) -> usize {
        if self.triangle.queue.vendor == Vendor::Cuda { self.triangle.analysis_size() } else { NO_BUFFER }
    }

    fn analyse(&self, buffer: Address) -> Result {
        self.family.analyses.with(self.descr, |analysis| {
            // A failure may have overwritten the last one.
            *analysis = None;
            self.triangle.analyse(buffer).map(|new| *analysis = Some(new))
        })
    }

    fn solve(&self, alpha: &Factor) -> Result {
        let (b, x) = (self.family.dense.get(self.sides[0])?, self.family.dense.get(self.sides[1])?);
        let alpha = self.triangle.queue.scalar(alpha, self.triangle.kind.bytes())?;
        self.family.analyses.with(self.descr, |analysis| {
            self.triangle.solve(analysis.as_ref().ok_or(Error::Invalid)?, alpha, (&b, self.op_b), &x)
        })
    }
}

const AS_IS: u32 = HIPSPARSE_OPERATION_NON_TRANSPOSE;

export! {
    fn SpSV_createDescr(descr: Out<Handle>) { SPSV.analyses.create(&descr, None) }
    fn SpSM_createDescr(descr: Out<Handle>) { SPSM.analyses.create(&descr, None) }
    fn SpSV_destroyDescr(descr: Handle) { SPSV.analyses.destroy_any(descr) }
    fn SpSM_destroyDescr(descr: Handle) { SPSM.analyses.destroy_any(descr) }

    fn SpSV_bufferSize(
        handle: Handle, op: u32, _: Factor, a: Handle, x: Handle, y: Handle, kind: u32, algorithm: u32, descr: Handle,
        bytes: Out<usize>,
    ) {
        bytes.write(SPSV.call([handle, a, x, y, descr], [op, AS_IS], kind, algorithm)?.buffer_size())
    }

    fn SpSV_analysis(
        handle: Handle, op: u32, _: Factor, a: Handle, x: Handle, y: Handle, kind: u32, algorithm: u32, descr: Handle,
        buffer: Address,
    ) {
        SPSV.call([handle, a, x, y, descr], [op, AS_IS], kind, algorithm)?.analyse(buffer)
    }

    fn SpSV_solve(
        handle: Handle, op: u32, alpha: Factor, a: Handle, x: Handle, y: Handle, kind: u32, algorithm: u32,
        descr: Handle,
    ) {
        SPSV.call([handle, a, x, y, descr], [op, AS_IS], kind, algorithm)?.solve(&alpha)
    }

    fn SpSM_bufferSize(
        handle: Handle, op_a: u32, op_b: u32, _: Factor, a: Handle, b: Handle, c: Handle, kind: u32, algorithm: u32,
        descr: Handle, bytes: Out<usize>,
    ) {
        bytes.write(SPSM.call([handle, a, b, c, descr], [op_a, op_b], kind, algorithm)?.buffer_size())
    }

    fn SpSM_analysis(
        handle: Handle, op_a: u32, op_b: u32, _: Factor, a: Handle, b: Handle, c: Handle, kind: u32, algorithm: u32,
        descr: Handle, buffer: Address,
    ) {
        SPSM.call([handle, a, b, c, descr], [op_a, op_b], kind, algorithm)?.analyse(buffer)
    }

    fn SpSM_solve(
        handle: Handle, op_a: u32, op_b: u32, alpha: Factor, a: Handle, b: Handle, c: Handle, kind: u32,
        algorithm: u32, descr: Handle,
    ) {
        SPSM.call([handle, a, b, c, descr], [op_a, op_b], kind, algorithm)?.solve(&alpha)
    }
}

export! {
    only Cuda, "cusparse";
    fn SpSV_updateMatrix(handle: Handle, descr: Handle, values: Address, part: u32) {
        SPSV.update(handle, descr, values, part)
    }

    fn SpSM_updateMatrix(handle: Handle, descr: Handle, values: Address, part: u32) {
        SPSM.update(handle, descr, values, part)
    }
}
