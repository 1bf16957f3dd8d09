//! Linking the bitcode of programs that were compiled with `-fgpu-rdc`. The options tune AMD's code generator, and
//! are ignored.

use std::ffi::{c_uint, c_void};

use hip_abi::*;
use jit::Linker;

use crate::boundary::{Array, Handles, Result, Text, entry, required};

static LINKERS: Handles<Linker> = Handles::new();

fn check_kind(kind: hiprtcJITInputType) -> Result {
    required([hipJitInputLLVMBitcode, hipJitInputLLVMBundledBitcode, hipJitInputSpirv].contains(&kind).then_some(()))
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcLinkCreate(
    option_count: c_uint,
    options: Array<hiprtcJIT_option>,
    _values: *mut *mut c_void,
    handle: Option<&mut usize>,
) -> hiprtcResult {
    entry(|| {
        options.read(option_count as usize)?;
        let handle = required(handle)?;
        *handle = LINKERS.insert(Linker::default());
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcLinkAddData(
    handle: usize,
    kind: hiprtcJITInputType,
    data: Array<u8>,
    size: usize,
    _name: Text,
    _option_count: c_uint,
    _options: *mut hiprtcJIT_option,
    _values: *mut *mut c_void,
) -> hiprtcResult {
    LINKERS.with(handle, |linker| {
        check_kind(kind)?;
        linker.add(required(Some(data.read(size)?).filter(|data| !data.is_empty()))?.into());
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcLinkAddFile(
    handle: usize,
    kind: hiprtcJITInputType,
    path: Text,
    _option_count: c_uint,
    _options: *mut hiprtcJIT_option,
    _values: *mut *mut c_void,
) -> hiprtcResult {
    LINKERS.with(handle, |linker| {
        check_kind(kind)?;
        linker.add(std::fs::read(required(path.get())?).map_err(|_| HIPRTC_ERROR_PROGRAM_CREATION_FAILURE)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcLinkComplete(
    handle: usize,
    code: Option<&mut *const u8>,
    size: Option<&mut usize>,
) -> hiprtcResult {
    LINKERS.with(handle, |linker| {
        let (code, size) = (required(code)?, required(size)?);
        // hiprtc has no call that fetches a linker's log.
        let linked = linker.complete().inspect_err(|error| eprint!("{error}")).map_err(|_| HIPRTC_ERROR_LINKING)?;
        (*code, *size) = (linked.as_ptr(), linked.len());
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcLinkDestroy(handle: usize) -> hiprtcResult {
    entry(|| LINKERS.remove(handle))
}
