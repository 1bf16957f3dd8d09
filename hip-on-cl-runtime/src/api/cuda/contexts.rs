//! Contexts. Each device has one, so the current context is the current device.

use super::prelude::*;
use crate::api::contexts::{find, handle};
use crate::api::streams;
use crate::stream::completion;
use crate::submit::capture;

/// Null stands for the current one.
fn device_of(context: hipCtx_t) -> Result<&'static Device> {
    if context.is_null() { Device::current() } else { find(context) }
}

pub fn cuCtxCreate_v4(context: Out<hipCtx_t>, params: In<CUctxCreateParams>, flags: u32, ordinal: i32) -> Result<()> {
    let params = params.get().copied().unwrap_or_default();
    ensure(params.cigParams.is_null(), Error::NotSupported)?;
    cuCtxCreate_v3(context, params.execAffinityParams, params.numExecAffinityParams, flags, ordinal)
}

pub fn cuCtxCreate_v3(
    context: Out<hipCtx_t>,
    affinities: *mut CUexecAffinityParam,
    count: i32,
    flags: u32,
    ordinal: i32,
) -> Result<()> {
    ensure(affinities.is_null() || count == 0, Error::NotSupported)?;
    cuCtxCreate_v2(context, flags, ordinal)
}

pub fn cuCtxCreate_v2(context: Out<hipCtx_t>, flags: u32, ordinal: i32) -> Result<()> {
    Device::get(ordinal)?;
    hip!(hipCtxCreate(context.as_ptr(), flags, ordinal))
}

pub fn cuCtxGetDevice_v2(ordinal: Out<i32>, context: hipCtx_t) -> Result<()> {
    ordinal.write(device_of(context)?.ordinal as i32)
}

pub fn cuCtxSynchronize_v2(context: hipCtx_t) -> Result<()> {
    let device = device_of(context)?;
    capture::permit_device_wait(device).and_then(|()| completion::synchronize_device(device))
}

pub fn cuCtxGetId(context: hipCtx_t, id: Out<u64>) -> Result<()> {
    id.write(device_of(context)?.ordinal as u64 + 1)
}

/// The release in which contexts last changed.
pub fn cuCtxGetApiVersion(context: hipCtx_t, version: Out<u32>) -> Result<()> {
    device_of(context).and_then(|_| version.write(3020))
}

pub fn cuStreamGetCtx(stream: hipStream_t, context: Out<hipCtx_t>) -> Result<()> {
    context.write(handle(streams::find(stream)?.device))
}

pub fn cuStreamGetCtx_v2(stream: hipStream_t, context: Out<hipCtx_t>, part: Out<CUgreenCtx>) -> Result<()> {
    context.write_optional(handle(streams::find(stream)?.device));
    part.write_optional(null_mut());
    Ok(())
}
