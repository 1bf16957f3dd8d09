//! NVRTC, as a layer on hiprtc. The two give their results the same numbers.

use std::ffi::{OsStr, c_char, c_int};

use hip_abi::cuda::*;
use hip_abi::{hiprtcProgram, hiprtcResult, name_in};

use crate::boundary::{Error, In, Out, Result, Text, entry, texts};
use crate::programs::{self, State, results, with_program};

/// The compute capabilities that `--gpu-architecture` is known to take.
const ARCHITECTURES: &[c_int] = &[50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90];

#[unsafe(no_mangle)]
extern "C" fn nvrtcGetErrorString(result: nvrtcResult) -> *const c_char {
    name_in(RTC_RESULT_NAMES, result).unwrap_or(c"NVRTC_ERROR unknown").as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcVersion(major: Out<u32>, minor: Out<u32>) -> nvrtcResult {
    entry(|| major.write(CUDA_VERSION / 1000).and(minor.write(CUDA_VERSION % 1000 / 10)))
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcGetNumSupportedArchs(count: Out<c_int>) -> nvrtcResult {
    entry(|| count.write(ARCHITECTURES.len() as c_int))
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcGetSupportedArchs(all: Out<c_int>) -> nvrtcResult {
    entry(|| all.write_slice(ARCHITECTURES))
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcCreateProgram(
    handle: Out<hiprtcProgram>,
    source: Text,
    name: Text,
    count: c_int,
    headers: In<Text>,
    header_names: In<Text>,
) -> nvrtcResult {
    programs::hiprtcCreateProgram(handle, source, name, count, headers, header_names)
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcDestroyProgram(handle: Out<hiprtcProgram>) -> nvrtcResult {
    entry(|| {
        let program = handle.read().and_then(programs::destroy);
        program.or(Err(Error(NVRTC_ERROR_INVALID_PROGRAM))).and_then(|()| handle.write(std::ptr::null_mut()))
    })
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcCompileProgram(handle: hiprtcProgram, count: c_int, options: In<Text>) -> nvrtcResult {
    with_program(handle, |state| {
        let options =
            texts(&options, count)?.into_iter().map(|it| it.to_str().and_then(spelling).map_or(it, OsStr::new));
        state.compile(&options.chain([OsStr::new("--cuda-source")]).collect::<Vec<_>>())
    })
}

/// The compiler's flag for an option that is NVRTC's alone, or means more there. It is empty for one that changes nothing
/// in the code.
fn spelling(option: &str) -> Option<&'static str> {
    let option = option.strip_prefix("--").or(option.strip_prefix('-'))?;
    Some(match option {
        "dc" | "device-c" | "rdc=true" | "relocatable-device-code=true" => "-fgpu-rdc",
        "default-device" | "device-as-default-execution-space" => "-D__HIPSPV_RTC_DEFAULT_DEVICE__",
        "minimal" | "no-source-include" | "no-cache" | "pch" | "device-int128" => "",
        _ if option.starts_with("builtin-") || option.starts_with("pch-") => "",
        _ => return None,
    })
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcAddNameExpression(handle: hiprtcProgram, text: Text) -> nvrtcResult {
    programs::hiprtcAddNameExpression(handle, text)
}

#[unsafe(no_mangle)]
extern "C" fn nvrtcGetLoweredName(handle: hiprtcProgram, text: Text, name: Out<*const c_char>) -> nvrtcResult {
    programs::hiprtcGetLoweredName(handle, text, name)
}

fn code(state: &State) -> Result<&[u8]> {
    state.compiled.as_ref().map(|it| &it.bytes[..]).ok_or(Error(NVRTC_ERROR_INVALID_PROGRAM))
}

results! {
    // Even an empty log has its terminator.
    nvrtcGetProgramLogSize, nvrtcGetProgramLog: |state| Ok(if state.log.is_empty() { &b"\0"[..] } else { &state.log }.into());
    nvrtcGetPTXSize, nvrtcGetPTX: |state| Ok([jit::text::encode(code(state)?), vec![0]].concat().into());
    nvrtcGetCUBINSize, nvrtcGetCUBIN: |state| code(state).map(Into::into);
}

/// NVRTC has no result that says "not supported". Its formats and its precompiled headers are NVIDIA's own.
macro_rules! unsupported {
    ($($function:ident)*) => {$(
        // In C's calling convention a function may ignore its arguments.
        #[unsafe(no_mangle)]
        extern "C" fn $function() -> nvrtcResult {
            eprintln!("hipspv: {} is not supported", stringify!($function));
            NVRTC_ERROR_INVALID_INPUT
        }
    )*};
}

unsupported! {
    nvrtcGetLTOIR nvrtcGetLTOIRSize nvrtcGetOptiXIR nvrtcGetOptiXIRSize nvrtcSetFlowCallback
    nvrtcGetPCHHeapSize nvrtcSetPCHHeapSize nvrtcGetPCHCreateStatus nvrtcGetPCHHeapSizeRequired
}
