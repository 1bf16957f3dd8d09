//! Instantiating, updating and launching.

use std::ffi::c_char;
use std::sync::Arc;

use hip_abi::handles::Handles;
use hip_abi::*;

use crate::api::{Out, entry, streams};
use crate::error::{Error, Result, Status, valid};
use crate::graph::{Graph, Instance, Mismatch, NodeId};

static INSTANCES: Handles<Instance> = Handles::new();

pub fn find(handle: hipGraphExec_t) -> Result<Arc<Instance>> {
    INSTANCES.get(handle).ok_or(Error::InvalidValue)
}

fn instantiate(handle: &Out<hipGraphExec_t>, graph: usize, flags: u64) -> Result<()> {
    const FLAGS: u32 = hipGraphInstantiateFlagAutoFreeOnLaunch
        | hipGraphInstantiateFlagUpload
        | hipGraphInstantiateFlagUseNodePriority;
    handle.check().and(valid(flags & !u64::from(FLAGS) == 0))?;
    handle.write(INSTANCES.insert(Instance::new(&*Graph::find(graph)?, flags)?))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphInstantiate(
    handle: Out<hipGraphExec_t>,
    graph: usize,
    culprit: Out<NodeId>,
    log: Out<c_char>,
    log_capacity: usize,
) -> Status {
    culprit.write_optional(0);
    if log_capacity > 0 {
        log.write_optional(0);
    }
    entry(|| instantiate(&handle, graph, 0))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphInstantiateWithFlags(handle: Out<hipGraphExec_t>, graph: usize, flags: u64) -> Status {
    // An upload needs the stream of `hipGraphInstantiateParams`.
    let uploads = flags & u64::from(hipGraphInstantiateFlagUpload) != 0;
    entry(|| valid(!uploads).and_then(|()| instantiate(&handle, graph, flags)))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphInstantiateWithParams(
    handle: Out<hipGraphExec_t>,
    graph: usize,
    params: Option<&mut hipGraphInstantiateParams>,
) -> Status {
    entry(|| {
        let params = params.ok_or(Error::InvalidValue)?;
        // As in AMD's runtime, this function takes one flag at a time.
        let result = valid(params.flags.count_ones() <= 1).and_then(|()| instantiate(&handle, graph, params.flags));
        params.errNode_out = std::ptr::null_mut();
        params.result_out = if result.is_ok() { hipGraphInstantiateSuccess } else { hipGraphInstantiateError };
        result
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphExecDestroy(handle: hipGraphExec_t) -> Status {
    entry(|| INSTANCES.remove(handle).map(drop).ok_or(Error::InvalidValue))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphExecGetFlags(handle: hipGraphExec_t, flags: Out<u64>) -> Status {
    entry(|| flags.write(find(handle)?.flags))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphExecUpdate(
    handle: hipGraphExec_t,
    graph: usize,
    culprit: Out<NodeId>,
    result: Out<hipGraphExecUpdateResult>,
) -> Status {
    entry(|| {
        culprit.write(0).and(result.write(hipGraphExecUpdateError))?;
        match find(handle)?.update(&*Graph::find(graph)?)? {
            Ok(()) => result.write(hipGraphExecUpdateSuccess),
            Err(Mismatch { result: why, node }) => {
                culprit.write(node.unwrap_or(0)).and(result.write(why)).and(Err(Error::GraphExecUpdateFailure))
            }
        }
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphNodeGetEnabled(handle: hipGraphExec_t, node: NodeId, enabled: Out<u32>) -> Status {
    entry(|| enabled.write(find(handle)?.with_switch(node, |is_on| u32::from(*is_on))?))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphNodeSetEnabled(handle: hipGraphExec_t, node: NodeId, enabled: u32) -> Status {
    entry(|| find(handle)?.with_switch(node, |is_on| *is_on = enabled != 0))
}

/// An instance keeps nothing on the device, so there is nothing to send ahead.
#[unsafe(no_mangle)]
extern "C" fn hipGraphUpload(handle: hipGraphExec_t, stream: hipStream_t) -> Status {
    entry(|| find(handle).and(streams::find(stream)).map(drop))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphLaunch(handle: hipGraphExec_t, stream: hipStream_t) -> Status {
    entry(|| find(handle)?.launch(&streams::find(stream)?))
}
