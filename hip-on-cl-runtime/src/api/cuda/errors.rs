//! The last error, and the numbers, names and descriptions of CUDA's two sets of error codes.

use std::ffi::CStr;

use super::boundary::driver_entry;
use super::prelude::*;
use crate::api::errors;

#[unsafe(no_mangle)]
extern "C" fn cudaGetLastError() -> cudaError_t {
    errors::hipGetLastError()
}

#[unsafe(no_mangle)]
extern "C" fn cudaPeekAtLastError() -> cudaError_t {
    errors::hipPeekAtLastError()
}

const UNRECOGNISED: &CStr = c"unrecognized error code";

#[unsafe(no_mangle)]
extern "C" fn cudaGetErrorName(code: cudaError_t) -> *const c_char {
    name_in(cuda::ERROR_NAMES, code).unwrap_or(UNRECOGNISED).as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn cudaGetErrorString(code: cudaError_t) -> *const c_char {
    name_in(cuda::ERROR_NAMES, code).map_or(UNRECOGNISED, |_| description(code)).as_ptr()
}

fn answer(text: &Out<*const c_char>, found: Option<&'static CStr>) -> Result<()> {
    text.write(found.map_or(std::ptr::null(), CStr::as_ptr)).and(valid(found.is_some()))
}

#[unsafe(no_mangle)]
extern "C" fn cuGetErrorName(code: CUresult, name: Out<*const c_char>) -> CUresult {
    driver_entry("cuGetErrorName", &mut || answer(&name, name_in(RESULT_NAMES, code)))
}

#[unsafe(no_mangle)]
extern "C" fn cuGetErrorString(code: CUresult, text: Out<*const c_char>) -> CUresult {
    driver_entry("cuGetErrorString", &mut || answer(&text, name_in(RESULT_NAMES, code).map(|_| description(code))))
}

/// The driver API has fewer codes, and the same numbers for those that it has.
pub(super) fn driver_code(code: cudaError_t) -> CUresult {
    match code {
        cudaErrorInvalidSymbol => CUDA_ERROR_NOT_FOUND,
        cudaErrorInvalidDeviceFunction => CUDA_ERROR_INVALID_HANDLE,
        cudaErrorInvalidConfiguration..=cudaErrorMissingConfiguration => CUDA_ERROR_INVALID_VALUE,
        _ => code,
    }
}

/// Programs and scripts match these strings, so they are the ones that CUDA returns. Most are HIP's too.
fn description(code: cudaError_t) -> &'static CStr {
    match code {
        cudaErrorProfilerNotInitialized => c"profiler not initialized: call cudaProfilerInitialize()",
        cudaErrorInvalidHostPointer => c"invalid host pointer",
        cudaErrorInvalidTexture => c"invalid texture reference",
        cudaErrorInvalidTextureBinding => c"texture is not bound to a pointer",
        cudaErrorInvalidChannelDescriptor => c"invalid channel descriptor",
        cudaErrorAddressOfConstant => c"invalid address of constant",
        cudaErrorTextureFetchFailed => c"fetch from texture failed",
        cudaErrorTextureNotBound => c"cannot fetch from a texture that is not bound",
        cudaErrorSynchronizationError => c"incorrect use of __syncthreads()",
        cudaErrorInvalidFilterSetting => c"linear filtering not supported for non-float type",
        cudaErrorInvalidNormSetting => c"read as normalized float not supported for data type",
        cudaErrorMixedDeviceExecution => c"device emulation mode and device execution mode cannot be mixed",
        cudaErrorNotYetImplemented => c"feature not yet implemented",
        cudaErrorMemoryValueTooLarge => c"memory size or pointer value too large to fit in 32 bit",
        cudaErrorStubLibrary => c"CUDA driver is a stub library",
        cudaErrorInsufficientDriver => c"CUDA driver version is insufficient for CUDA runtime version",
        cudaErrorCallRequiresNewerDriver => c"API call is not supported in the installed CUDA driver",
        cudaErrorInvalidSurface => c"invalid surface reference",
        cudaErrorDuplicateVariableName => c"duplicate global variable looked up by string name",
        cudaErrorDuplicateTextureName => c"duplicate texture looked up by string name",
        cudaErrorDuplicateSurfaceName => c"duplicate surface looked up by string name",
        cudaErrorDevicesUnavailable => c"CUDA-capable device(s) is/are busy or unavailable",
        cudaErrorIncompatibleDriverContext => c"incompatible driver context",
        cudaErrorLaunchMaxDepthExceeded => c"launch would exceed maximum depth of nested launches",
        cudaErrorLaunchFileScopedTex => {
            c"launch failed because kernel uses unsupported, file-scoped textures (texture objects are supported)"
        }
        cudaErrorLaunchFileScopedSurf => {
            c"launch failed because kernel uses unsupported, file-scoped surfaces (surface objects are supported)"
        }
        cudaErrorSyncDepthExceeded => {
            c"cudaDeviceSynchronize failed because caller's grid depth exceeds cudaLimitDevRuntimeSyncDepth"
        }
        cudaErrorLaunchPendingCountExceeded => {
            c"launch failed because launch would exceed cudaLimitDevRuntimePendingLaunchCount"
        }
        cudaErrorNoDevice => c"no CUDA-capable device is detected",
        cudaErrorDeviceNotLicensed => c"device doesn't have valid Grid license",
        cudaErrorSoftwareValidityNotEstablished => c"integrity checks failed",
        cudaErrorStartupFailure => c"startup failure in cuda runtime",
        cudaErrorInvalidPtx => c"a PTX JIT compilation failed",
        cudaErrorNvlinkUncorrectable => c"uncorrectable NVLink error detected during the execution",
        cudaErrorJitCompilerNotFound => c"PTX JIT compiler library not found",
        cudaErrorUnsupportedPtxVersion => c"the provided PTX was compiled with an unsupported toolchain.",
        cudaErrorJitCompilationDisabled => c"PTX JIT compilation was disabled",
        cudaErrorUnsupportedExecAffinity => c"the provided execution affinity is not supported",
        cudaErrorUnsupportedDevSideSync => c"the provided PTX contains unsupported call to cudaDeviceSynchronize",
        cudaErrorContained => c"Invalid access of peer GPU memory over nvlink or a hardware error",
        cudaErrorLossyQuery => c"attempted introspection would be semantically lossy",
        cudaErrorLaunchIncompatibleTexturing => c"launch uses incompatible texturing mode",
        cudaErrorTooManyPeers => c"peer mapping resources exhausted",
        cudaErrorHardwareStackError => c"hardware stack error",
        cudaErrorIllegalInstruction => c"an illegal instruction was encountered",
        cudaErrorMisalignedAddress => c"misaligned address",
        cudaErrorInvalidAddressSpace => c"operation not supported on global/shared address space",
        cudaErrorInvalidPc => c"invalid program counter",
        cudaErrorTensorMemoryLeak => c"tensor memory not completely freed",
        cudaErrorNotPermitted => c"operation not permitted",
        cudaErrorSystemNotReady => c"system not yet initialized",
        cudaErrorSystemDriverMismatch => c"system has unsupported display driver / cuda driver combination",
        cudaErrorCompatNotSupportedOnDevice => c"forward compatibility was attempted on non supported HW",
        cudaErrorMpsConnectionFailed => c"MPS client failed to connect to the MPS control daemon or the MPS server",
        cudaErrorMpsRpcFailure => c"the remote procedural call between the MPS server and the MPS client failed",
        cudaErrorMpsServerNotReady => c"MPS server is not ready to accept new MPS client requests",
        cudaErrorMpsMaxClientsReached => c"the hardware resources required to create MPS client have been exhausted",
        cudaErrorMpsMaxConnectionsReached => {
            c"the hardware resources required to support device connections have been exhausted"
        }
        cudaErrorMpsClientTerminated => c"the MPS client has been terminated by the server",
        cudaErrorCdpNotSupported => {
            c"is using CUDA Dynamic Parallelism, but the current configuration, like MPS, does not support it"
        }
        cudaErrorCdpVersionMismatch => {
            c"unsupported interaction between different versions of CUDA Dynamic Parallelism"
        }
        cudaErrorTimeout => c"wait operation timed out",
        cudaErrorExternalDevice => c"an async error has occured in external entity outside of CUDA",
        cudaErrorInvalidClusterSize => c"a kernel launch error has occurred due to cluster misconfiguration",
        cudaErrorFunctionNotLoaded => {
            c"the function handle is not loaded when calling an API that requires a loaded function"
        }
        cudaErrorInvalidResourceType => {
            c"one or more resources passed in are not valid resource types for the operation"
        }
        cudaErrorInvalidResourceConfiguration => {
            c"one or more resources are insufficient or non-applicable for the operation"
        }
        cudaErrorApiFailureBase => c"api failure base",
        _ => errors::description(code),
    }
}
