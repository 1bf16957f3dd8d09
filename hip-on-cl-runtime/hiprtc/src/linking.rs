//! Linking the bitcode of programs that were compiled with `-fgpu-rdc`. The options tune AMD's code generator, and
//! are ignored.

use std::ffi::{c_uint, c_void};
use std::sync::Arc;

use hip_abi::handles::Handles;
use hip_abi::*;
use jit::Linker;
use parking_lot::Mutex;

use crate::boundary::{Error, In, Out, Result, Text, entry, required, with_object};

static LINKERS: Handles<Mutex<Linker>> = Handles::new();

fn check_kind(kind: hiprtcJITInputType) -> Result {
    required([hipJitInputLLVMBitcode, hipJitInputLLVMBundledBitcode, hipJitInputSpirv].contains(&kind).then_some(()))
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcLinkCreate(
    option_count: c_uint,
    options: In<hiprtcJIT_option>,
    _values: *mut *mut c_void,
    handle: Out<hiprtcLinkState>,
) -> hiprtcResult {
    entry(|| {
        options.slice(option_count as usize)?;
        handle.check()?;
        handle.write(LINKERS.insert(Arc::default()))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcLinkAddData(
    handle: hiprtcLinkState,
    kind: hiprtcJITInputType,
    data: In<u8>,
    size: usize,
    _name: Text,
    _option_count: c_uint,
    _options: *mut hiprtcJIT_option,
    _values: *mut *mut c_void,
) -> hiprtcResult {
    with_object(&LINKERS, handle, |linker| {
        check_kind(kind)?;
        linker.add(required(Some(data.slice(size)?).filter(|data| !data.is_empty()))?.into());
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcLinkAddFile(
    handle: hiprtcLinkState,
    kind: hiprtcJITInputType,
    path: Text,
    _option_count: c_uint,
    _options: *mut hiprtcJIT_option,
    _values: *mut *mut c_void,
) -> hiprtcResult {
    with_object(&LINKERS, handle, |linker| {
        check_kind(kind)?;
        linker.add(std::fs::read(path.path()?).map_err(|_| Error(HIPRTC_ERROR_PROGRAM_CREATION_FAILURE))?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcLinkComplete(handle: hiprtcLinkState, code: Out<*const u8>, size: Out<usize>) -> hiprtcResult {
    with_object(&LINKERS, handle, |linker| {
        code.check().and(size.check())?;
        // hiprtc has no call that fetches a linker's log.
        let linked =
            linker.complete().inspect_err(|error| eprint!("{error}")).map_err(|_| Error(HIPRTC_ERROR_LINKING))?;
        code.write(linked.as_ptr()).and(size.write(linked.len()))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcLinkDestroy(handle: hiprtcLinkState) -> hiprtcResult {
    entry(|| required(LINKERS.remove(handle)).map(drop))
}
