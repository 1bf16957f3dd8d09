//! Launches with attributes.

use std::sync::Arc;

use super::prelude::*;
use super::streams::is_cache_hint;
use crate::api::launches::{self, ArgumentList};
use crate::api::module_launches::{self, Extra};
use crate::api::{cooperative, events};
use crate::code::{Launch, Shape};
use crate::stream::Stream;
use crate::submit::{self, Command};

#[rustfmt::skip]
pub fn cudaLaunchCooperativeKernel(
    stub: *const c_void, grid: dim3, block: dim3, list: Out<*mut c_void>, shared_bytes: usize, stream: hipStream_t,
) -> Result<()> {
    let shared_bytes = shared_bytes.try_into().or(Err(Error::InvalidValue))?;
    hip!(hipLaunchCooperativeKernel(stub, grid, block, list.as_ptr(), shared_bytes, stream))
}

/// A launch that may overlap its neighbours runs between them, and an event that may fire early fires at its end.
fn submit_with(attributes: &[cudaLaunchAttribute], prepared: (Arc<Stream>, Launch)) -> Result<()> {
    let (mut is_cooperative, mut events) = (false, Vec::new());
    for &cudaLaunchAttribute { id, val, .. } in attributes {
        // SAFETY: these members are plain numbers, and `id` says which of them counts.
        let (flag, cluster, event) = unsafe { (val.cooperative, val.clusterDim, val.launchCompletionEvent.event) };
        match id {
            cudaLaunchAttributeCooperative => is_cooperative = flag != 0,
            cudaLaunchAttributeProgrammaticEvent | cudaLaunchAttributeLaunchCompletionEvent => {
                events.push(events::find(event.cast())?);
            }
            cudaLaunchAttributeClusterDimension => ensure(cluster.x | cluster.y | cluster.z <= 1, Error::NotSupported)?,
            cudaLaunchAttributeDeviceUpdatableKernelNode => ensure(flag == 0, Error::NotSupported)?,
            _ => valid(id <= cudaLaunchAttributePreferredClusterDimension || is_cache_hint(id))?,
        }
    }
    let stream = prepared.0.clone();
    if is_cooperative { cooperative::submit(prepared) } else { module_launches::submit(prepared) }?;
    events.into_iter().try_for_each(|event| submit::asynchronous(&stream, Command::Record(event)))
}

pub fn cudaLaunchKernelExC(config: In<cudaLaunchConfig_t>, stub: usize, list: ArgumentList) -> Result<()> {
    let it = config.get()?;
    let shape = launches::shape(it.gridDim, it.blockDim, it.dynamicSmemBytes);
    // SAFETY: the caller passed the attributes with their count.
    let attributes = unsafe { In::from_raw(it.attrs) };
    submit_with(attributes.slice(it.numAttrs as usize)?, launches::prepare(stub, shape, &list, it.stream.cast())?)
}

pub fn cuLaunchKernelEx(
    config: In<CUlaunchConfig>,
    function: hipFunction_t,
    list: ArgumentList,
    extra: Extra,
) -> Result<()> {
    let it = config.get()?;
    let (grid, block) = ([it.gridDimX, it.gridDimY, it.gridDimZ], [it.blockDimX, it.blockDimY, it.blockDimZ]);
    let shape = Shape { grid, block, shared_bytes: it.sharedMemBytes as usize };
    // SAFETY: the caller passed the attributes with their count, and both APIs lay them out alike.
    let attributes = unsafe { In::from_raw(it.attrs.cast()) };
    let prepared = module_launches::prepare(function, shape, &list, &extra, it.hStream.cast())?;
    submit_with(attributes.slice(it.numAttrs as usize)?, prepared)
}
