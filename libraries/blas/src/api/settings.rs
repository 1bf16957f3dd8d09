//! Handles, their settings, and versions.

use std::ffi::{c_char, c_void};

use hip_abi::cuda::{MAJOR_VERSION, MINOR_VERSION, PATCH_LEVEL};
use library_support::{Stream, device_facts};

use super::{In, Out, export};
use crate::abi::*;
use crate::error::{Error, Result, require};
use crate::handle::{self, change, settings};
use crate::vendor::Vendor;

const CUDART_VERSION: usize = CUBLAS_VER_MAJOR as usize * 1000;
const HIPBLASLT_VERSION: u32 = HIPBLASLT_VERSION_MAJOR * 100_000 + HIPBLASLT_VERSION_MINOR * 100;

fn rocblas_version() -> String {
    format!("{ROCBLAS_VERSION_MAJOR}.{ROCBLAS_VERSION_MINOR}.{ROCBLAS_VERSION_PATCH}")
}

fn require_math_mode(vendor: Vendor, mode: u32) -> Result {
    let is_known = match vendor {
        Vendor::Hip => mode <= HIPBLAS_TENSOR_OP_MATH,
        Vendor::Roc => mode <= rocblas_xf32_xdl_math_op,
        Vendor::Cuda => mode & !CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION <= CUBLAS_FP32_EMULATED_BF16X9_MATH,
    };
    require(is_known, Error::Enumerator)
}

/// Pointer modes and atomics modes are 0 or 1 for all vendors.
fn flag(mode: u32) -> Result<bool> {
    require(mode <= 1, Error::Enumerator).map(|()| mode == 1)
}

export! {
    [Hip hipblasCreate, Hip hipblasLtCreate, Roc rocblas_create_handle, Cuda cublasCreate_v2, Cuda cublasLtCreate,
     Cuda cublasXtCreate]
    |_| (handle: Out<*mut c_void>) {
        handle.check()?;
        handle.write(handle::create()?)
    }

    [Hip hipblasDestroy, Hip hipblasLtDestroy, Roc rocblas_destroy_handle, Cuda cublasDestroy_v2, Cuda cublasLtDestroy,
     Cuda cublasXtDestroy]
    |_| (handle: usize) { handle::destroy(handle) }

    [Cuda cublasXtDeviceSelect] |_| (handle: usize, count: i32, devices: In<i32>) {
        settings(handle)?;
        require(count > 0 && devices.slice(count as usize)?.iter().all(|&it| device_facts(it).is_ok()), Error::Value)
    }

    [Cuda cublasXtSetBlockDim] |_| (handle: usize, side: i32) {
        require(side > 0, Error::Value)?;
        change(handle, |it| it.xt_block_side = side)
    }

    [Cuda cublasXtGetBlockDim] |_| (handle: usize, side: Out<i32>) { side.write(settings(handle)?.xt_block_side) }

    [Cuda cublasXtSetPinningMemMode] |_| (handle: usize, mode: u32) {
        flag(mode)?;
        change(handle, |it| it.xt_pinning_mode = mode)
    }

    [Cuda cublasXtGetPinningMemMode]
    |_| (handle: usize, mode: Out<u32>) { mode.write(settings(handle)?.xt_pinning_mode) }

    [Hip hipblasSetStream, Roc rocblas_set_stream, Cuda cublasSetStream_v2]
    |_| (handle: usize, stream: Stream) { change(handle, |it| it.queue.stream = stream) }

    [Hip hipblasGetStream, Roc rocblas_get_stream, Cuda cublasGetStream_v2]
    |_| (handle: usize, stream: Out<Stream>) { stream.write(settings(handle)?.queue.stream) }

    [Hip hipblasSetPointerMode, Roc rocblas_set_pointer_mode, Cuda cublasSetPointerMode_v2]
    |_| (handle: usize, mode: u32) {
        let is_on_device = settings(handle).and(flag(mode))?;
        change(handle, |it| it.has_device_scalars = is_on_device)
    }

    [Hip hipblasGetPointerMode, Roc rocblas_get_pointer_mode, Cuda cublasGetPointerMode_v2]
    |_| (handle: usize, mode: Out<u32>) { mode.write(settings(handle)?.has_device_scalars.into()) }

    [Hip hipblasSetAtomicsMode, Roc rocblas_set_atomics_mode, Cuda cublasSetAtomicsMode]
    |_| (handle: usize, mode: u32) {
        settings(handle).and(flag(mode))?;
        change(handle, |it| it.atomics_mode = mode)
    }

    [Hip hipblasGetAtomicsMode, Roc rocblas_get_atomics_mode, Cuda cublasGetAtomicsMode]
    |_| (handle: usize, mode: Out<u32>) { mode.write(settings(handle)?.atomics_mode) }

    [Hip hipblasSetMathMode, Roc rocblas_set_math_mode, Cuda cublasSetMathMode]
    |vendor| (handle: usize, mode: u32) {
        settings(handle).and(require_math_mode(vendor, mode))?;
        change(handle, |it| it.math_mode = mode)
    }

    [Hip hipblasGetMathMode, Roc rocblas_get_math_mode, Cuda cublasGetMathMode]
    |_| (handle: usize, mode: Out<u32>) { mode.write(settings(handle)?.math_mode) }

    [Cuda cublasSetSmCountTarget]
    |_| (handle: usize, count: i32) {
        settings(handle).and(require(count >= 0, Error::Value))?;
        change(handle, |it| it.multiprocessor_target = count.cast_unsigned())
    }

    [Cuda cublasGetSmCountTarget]
    |_| (handle: usize, count: Out<u32>) { count.write(settings(handle)?.multiprocessor_target) }

    // Work space comes from the stream's pool, which a graph can capture too.
    [Hip hipblasSetWorkspace, Roc rocblas_set_workspace, Cuda cublasSetWorkspace_v2]
    |_| (handle: usize, _workspace: usize, _bytes: usize) { settings(handle).map(drop) }

    [Cuda cublasGetVersion_v2]
    |_| (_handle: usize, version: Out<u32>) { version.write(CUBLAS_VERSION) }

    [Hip hipblasLtGetVersion]
    |_| (handle: usize, version: Out<u32>) { settings(handle).and_then(|_| version.write(HIPBLASLT_VERSION)) }

    [Cuda cublasGetProperty, Cuda cublasLtGetProperty]
    |_| (property: u32, value: Out<u32>) {
        value.write(match property {
            MAJOR_VERSION => CUBLAS_VER_MAJOR,
            MINOR_VERSION => CUBLAS_VER_MINOR,
            PATCH_LEVEL => CUBLAS_VER_PATCH,
            _ => return Err(Error::Enumerator),
        })
    }

    [Roc rocblas_get_version_string_size]
    |_| (capacity: Out<usize>) { capacity.write(rocblas_version().len() + 1) }

    [Roc rocblas_get_version_string]
    |_| (text: Out<c_char>, capacity: usize) {
        require(capacity > rocblas_version().len(), Error::Size)?;
        text.write_text(&rocblas_version(), i32::MAX)
    }
}

/// Kernels are built when they are first used.
#[unsafe(no_mangle)]
extern "C" fn rocblas_initialize() {}

#[unsafe(no_mangle)]
extern "C" fn cublasLtGetVersion() -> usize {
    CUBLAS_VERSION as usize
}

#[unsafe(no_mangle)]
extern "C" fn cublasGetCudartVersion() -> usize {
    CUDART_VERSION
}

#[unsafe(no_mangle)]
extern "C" fn cublasLtGetCudartVersion() -> usize {
    CUDART_VERSION
}
