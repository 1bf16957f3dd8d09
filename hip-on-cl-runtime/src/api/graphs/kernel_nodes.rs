//! Kernel nodes and their attributes.

use hip_abi::handles::Plain;
use hip_abi::*;

use super::nodes::{self, node_functions};
use crate::api::{In, Out, entry, functions, launches, module_launches};
use crate::code::Launch;
use crate::device::Device;
use crate::error::{Error, Result, Status, valid};
use crate::graph::{Graph, KernelNode, Node, NodeId, Operation};

/// `func` is a kernel's address, or a `hipFunction_t`.
///
/// # Safety
/// `params` was passed to the entry point which is running.
pub unsafe fn kernel(params: &hipKernelNodeParams) -> Result<Operation> {
    let function = functions::by_stub(params.func.addr())?;
    // SAFETY: the caller's promise is the same.
    let [list, extra] = [params.kernelParams, params.extra].map(|member| unsafe { launches::list_in_struct(member) });
    let arguments = module_launches::arguments(&function, &list, &extra)?;
    let shape = launches::shape(params.gridDim, params.blockDim, params.sharedMemBytes as usize);
    let device = Device::current()?;
    Ok(Operation::Kernel(KernelNode::new(Launch::new(device, function, shape, arguments)?, device)))
}

fn described(params: &In<hipKernelNodeParams>) -> Result<Operation> {
    // SAFETY: an `In` comes from the entry point's caller.
    unsafe { kernel(params.get()?) }
}

node_functions! {
    hipGraphAddKernelNode hipGraphKernelNodeSetParams hipGraphExecKernelNodeSetParams(params: In<hipKernelNodeParams>)
        => described(&params)
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphKernelNodeGetParams(node: NodeId, params: Out<hipKernelNodeParams>) -> Status {
    entry(|| {
        let graph = Graph::of_node(node)?;
        let mut structure = graph.lock();
        let Node { operation: Operation::Kernel(KernelNode { launch, .. }), shown_arguments, .. } =
            structure.node(node)?
        else {
            return Err(Error::InvalidValue);
        };
        let [gridDim, blockDim] = [launch.shape.grid, launch.shape.block].map(|[x, y, z]| dim3 { x, y, z });
        let stub = launch.function.stub.get().copied();
        params.write(hipKernelNodeParams {
            func: stub.unwrap_or_else(|| functions::handle(&launch.function).addr()) as _,
            gridDim,
            blockDim,
            sharedMemBytes: launch.shape.shared_bytes as u32,
            kernelParams: shown_arguments.show(launch) as _,
            extra: std::ptr::null_mut(),
        })
    })
}

fn with_kernel_node<T>(id: NodeId, access: impl FnOnce(&mut KernelNode) -> Result<T>) -> Result<T> {
    match &mut Graph::of_node(id)?.lock().node(id)?.operation {
        Operation::Kernel(kernel) => access(kernel),
        _ => Err(Error::InvalidValue),
    }
}

/// No device has a cache that could be set aside, so a window is empty.
fn check_window(window: hipAccessPolicyWindow) -> Result<Plain<hipAccessPolicyWindow>> {
    valid(window.num_bytes == 0 && (0.0..=1.0).contains(&window.hitRatio))?;
    valid(window.missProp != hipAccessPropertyPersisting).map(|()| Plain(window))
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphKernelNodeGetAttribute(
    node: NodeId,
    which: hipKernelNodeAttrID,
    answer: Out<hipKernelNodeAttrValue>,
) -> Status {
    entry(|| {
        let attributes = with_kernel_node(node, |kernel| Ok(kernel.attributes()))?;
        let mut value = hipKernelNodeAttrValue::default();
        match which {
            hipLaunchAttributeAccessPolicyWindow => value.accessPolicyWindow = attributes.window.0,
            hipLaunchAttributeCooperative => value.cooperative = attributes.cooperative,
            hipLaunchAttributePriority => value.priority = attributes.priority,
            _ => return Err(Error::InvalidValue),
        }
        answer.write(value)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphKernelNodeSetAttribute(
    node: NodeId,
    which: hipKernelNodeAttrID,
    value: In<hipKernelNodeAttrValue>,
) -> Status {
    entry(|| {
        with_kernel_node(node, |kernel| {
            let (value, mut attributes) = (value.get()?, kernel.attributes());
            // SAFETY: the attribute says which member the program has filled in.
            unsafe {
                match which {
                    hipLaunchAttributeAccessPolicyWindow => attributes.window = check_window(value.accessPolicyWindow)?,
                    hipLaunchAttributeCooperative => attributes.cooperative = value.cooperative,
                    hipLaunchAttributePriority => attributes.priority = value.priority,
                    _ => return Err(Error::InvalidValue),
                }
            }
            kernel.set_attributes(attributes)
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipGraphKernelNodeCopyAttributes(from: NodeId, to: NodeId) -> Status {
    entry(|| {
        let attributes = with_kernel_node(from, |kernel| Ok(kernel.attributes()))?;
        with_kernel_node(to, |kernel| kernel.set_attributes(attributes))
    })
}
