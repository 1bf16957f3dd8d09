//! hipBLASLt and cuBLASLt.

mod attributes;
mod descriptors;
mod layout;
mod matmul;

use library_support::Stream;

use self::descriptors::{PREFERENCES, TRANSFORMS};
use self::layout::Layout;
use self::matmul::Matmul;
use super::{Out, export};
use crate::abi::*;
use crate::call::read_scalar;
use crate::error::{Error, Result, require};
use crate::handle::settings;
use crate::scalar::{computed, is_fp8};
use crate::vendor::Vendor;
use crate::view::require_present;
use crate::work::Queue;

fn queue(handle: usize, stream: Stream) -> Result<Queue> {
    let mut queue = settings(handle)?.queue;
    queue.stream = stream;
    Ok(queue)
}

/// Our one algorithm, which needs no work space of the program's.
fn write_algorithm(vendor: Vendor, results: &Out<u8>) -> Result {
    if vendor == Vendor::Cuda {
        let algo = cublasLtMatmulAlgo_t { data: [0; 8] };
        let result =
            cublasLtMatmulHeuristicResult_t { algo, workspaceSize: 0, state: 0, wavesCount: 1.0, reserved: [0; 4] };
        return results.cast().write(result);
    }
    let algo = hipblasLtMatmulAlgo_t { data: [0; 16], max_workspace_bytes: 0 };
    results.cast().write(hipblasLtMatmulHeuristicResult_t {
        algo,
        workspaceSize: 0,
        state: 0,
        wavesCount: 1.0,
        reserved: [0; 4],
    })
}

/// C = alpha A + beta B, between any orders, and between floats, halves and bfloat16.
fn transform(
    vendor: Vendor,
    descriptor: usize,
    terms: [[usize; 3]; 2],
    c: usize,
    c_layout: usize,
) -> Result<Option<Combine>> {
    let descriptor = TRANSFORMS.read(descriptor)?;
    let c = Layout::read(vendor, c_layout)?.at(c);
    let scale_type = vendor.data_type(descriptor.get(CUBLASLT_MATRIX_TRANSFORM_DESC_SCALE_TYPE))?;
    let mode = descriptor.get(CUBLASLT_MATRIX_TRANSFORM_DESC_POINTER_MODE);
    let suits = |it| computed(it) == computed(scale_type) && !is_fp8(it) && !matches!(it, TYPE_I8 | TYPE_I32);
    require(suits(c.view.type_) && suits(scale_type) && (0..=1).contains(&mode), Error::NotSupported)?;
    let term = |[factor, address, layout]: [usize; 3], transpose| -> Result<(Scalar, View)> {
        // SAFETY: the program passed a scalar, where the pointer mode says.
        let factor = unsafe { read_scalar(factor, scale_type, mode == 1) };
        if address == 0 && factor.as_ref().map_or(true, |it| it.is(0) || mode == 1) || factor?.is(0) {
            return Ok((Scalar::number(scale_type, 0), c.view));
        }
        let it = Layout::read(vendor, layout)?.at(address).after(vendor.operation(descriptor.get(transpose))?);
        require(suits(it.view.type_), Error::NotSupported)?;
        require(
            it.shape == c.shape && (address != c.view.address.addr() || it.view.is_same_as(&c.view)),
            Error::Value,
        )?;
        Ok((factor?, it.in_batch_of(c.batches)?))
    };
    let (alpha, a) = term(terms[0], CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSA)?;
    let (beta, b) = term(terms[1], CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSB)?;
    if c.shape.contains(&0) || c.batches == 0 {
        return Ok(None);
    }
    require_present(&[a, b, c.view])?;
    Ok(Some(Combine { b, alpha, beta, ..Combine::copy(c.shape[0], c.shape[1], a, c.view, c.batches) }))
}

export! {
    [Hip hipblasLtMatmulAlgoGetHeuristic, Cuda cublasLtMatmulAlgoGetHeuristic]
    |vendor| (
        handle: usize, descriptor: usize, a: usize, b: usize, c: usize, d: usize, preference: usize,
        capacity: i32, results: Out<u8>, count: Out<i32>
    ) {
        settings(handle)?;
        PREFERENCES.read(preference)?;
        require(capacity > 0, Error::Value).and(results.check()).and(count.check())?;
        Matmul::read(vendor, descriptor, [a, b, c, d])?;
        write_algorithm(vendor, &results)?;
        count.write(1)
    }

    [Hip hipblasLtMatmul, Cuda cublasLtMatmul]
    |vendor| (
        handle: usize, descriptor: usize, alpha: usize, a: usize, a_layout: usize, b: usize, b_layout: usize,
        beta: usize, c: usize, c_layout: usize, d: usize, d_layout: usize,
        _algorithm: usize, _workspace: usize, _bytes: usize, stream: Stream
    ) {
        let queue = queue(handle, stream)?;
        let matmul = Matmul::read(vendor, descriptor, [a_layout, b_layout, c_layout, d_layout])?;
        // SAFETY: the program passed these for that descriptor.
        unsafe { matmul.run(&queue, [alpha, beta], [a, b, c, d]) }
    }

    [Hip hipblasLtMatrixTransform, Cuda cublasLtMatrixTransform]
    |vendor| (
        handle: usize, descriptor: usize, alpha: usize, a: usize, a_layout: usize, beta: usize, b: usize,
        b_layout: usize, c: usize, c_layout: usize, stream: Stream
    ) {
        let queue = queue(handle, stream)?;
        let combine = transform(vendor, descriptor, [[alpha, a, a_layout], [beta, b, b_layout]], c, c_layout)?;
        combine.map_or(Ok(()), |it| queue.combine(&it))
    }
}
