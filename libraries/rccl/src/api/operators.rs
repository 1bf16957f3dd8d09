//! The operators of reductions, with those that a program makes.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use hip_abi::boundary::entry;

use super::{In, Out, find};
use crate::abi::*;
use crate::communicator::Communicator;
use crate::error::{Error, Result, valid};
use crate::operation::Scalar;
use crate::reduce::{DataType, Operator};

const UNKNOWN: &str = "the communicator has no such operator";

pub fn decode(communicator: &Communicator, op: ncclRedOp_t, data_type: DataType) -> Result<(Operator, Option<Scalar>)> {
    Ok(match op {
        ncclSum => (Operator::Sum, None),
        ncclProd => (Operator::Product, None),
        ncclMax => (Operator::Maximum, None),
        ncclMin => (Operator::Minimum, None),
        ncclAvg => (Operator::Average, None),
        _ => {
            let (code, factor) = communicator.factors.lock().get(&op).cloned().ok_or(Error::argument(UNKNOWN))?;
            valid(code == data_type.code, "the operator was made for another data type")?;
            (Operator::Sum, Some(factor))
        }
    })
}

#[unsafe(no_mangle)]
extern "C" fn ncclRedOpCreatePreMulSum(
    op: Out<ncclRedOp_t>,
    scalar: In<u8>,
    code: ncclDataType_t,
    residence: ncclScalarResidence_t,
    handle: ncclComm_t,
) -> ncclResult_t {
    /// One count for all communicators, so that none takes another's operator.
    static MADE: AtomicU32 = AtomicU32::new(0);
    entry(|| {
        let (communicator, bytes) = (find(handle)?, DataType::new(code)?.bytes);
        let factor = match residence {
            ncclScalarDevice => Scalar::OnDevice(communicator.device().buffer(scalar.address(), bytes)?),
            ncclScalarHostImmediate => Scalar::Value(scalar.slice(bytes)?.to_vec()),
            _ => return Err(Error::argument("there is no such residence")),
        };
        let number = ncclNumOps + MADE.fetch_add(1, Relaxed) % (ncclMaxRedOp - ncclNumOps);
        op.write(number).map(|()| _ = communicator.factors.lock().insert(number, (code, factor)))
    })
}

#[unsafe(no_mangle)]
extern "C" fn ncclRedOpDestroy(op: ncclRedOp_t, handle: ncclComm_t) -> ncclResult_t {
    entry(|| valid(find(handle)?.factors.lock().remove(&op).is_some(), UNKNOWN))
}
