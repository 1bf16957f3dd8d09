//! What a node does, together with what the program said, so that it can read that back.

use std::sync::Arc;

use hip_abi as abi;
use hip_abi::handles::Plain;

use super::Graph;
use crate::code::Launch;
use crate::device::Device;
use crate::error::{Result, valid};
use crate::memory::{Allocation, Kind};
use crate::stream::Event;
use crate::submit::Command;
use crate::transfer::{Copy, Extent, Fill, Strided};

#[derive(Clone)]
pub enum Operation {
    Empty,
    Kernel(KernelNode),
    Copy(Box<CopyNode>),
    Fill(FillNode),
    Host(Command, Plain<abi::hipHostNodeParams>),
    /// Writes of words, and waits for them.
    Batch(Vec<Command>, Arc<[Plain<abi::hipStreamBatchMemOpParams>]>),
    Child(Arc<Graph>),
    Record(Arc<Event>),
    Wait(Arc<Event>),
    Allocate(Arc<Allocation>, Box<Plain<abi::hipMemAllocNodeParams>>),
    Free(Arc<Allocation>),
}

#[derive(Clone)]
pub struct KernelNode {
    pub launch: Launch,
    /// Where it runs, whichever stream the graph is launched in.
    pub device: &'static Device,
    attributes: KernelAttributes,
}

/// Only `cooperative` has an effect.
#[derive(Clone, Copy, Default)]
pub struct KernelAttributes {
    pub cooperative: i32,
    pub priority: i32,
    pub window: Plain<abi::hipAccessPolicyWindow>,
}

#[derive(Clone)]
pub struct CopyNode {
    pub copy: Copy,
    pub params: Plain<abi::hipMemcpy3DParms>,
    /// Its direction was inferred, so the program may restate it in any way.
    pub was_captured: bool,
}

#[derive(Clone)]
pub struct FillNode {
    pub fill: Fill,
    pub params: Plain<abi::hipMemsetParams>,
}

impl Operation {
    /// The node for a command that was submitted to a stream of `device`.
    pub fn captured(command: Command, device: &'static Device) -> Self {
        match command {
            Command::Launch(launch) => Self::Kernel(KernelNode::new(launch, device)),
            Command::Copy(copy) => Self::Copy(Box::new(CopyNode::captured(copy))),
            Command::Fill(fill) => Self::Fill(FillNode::captured(fill)),
            Command::Host(_) => Self::Host(command, Plain::default()),
            Command::WaitValue(_) => Self::Batch(vec![command], Arc::default()),
            Command::Record(event) => Self::Record(event),
            Command::Wait(event) => Self::Wait(event),
            Command::Free(allocation) => Self::Free(allocation),
        }
    }

    pub fn node_type(&self) -> abi::hipGraphNodeType {
        match self {
            Self::Empty => abi::hipGraphNodeTypeEmpty,
            Self::Kernel(_) => abi::hipGraphNodeTypeKernel,
            Self::Copy(_) => abi::hipGraphNodeTypeMemcpy,
            Self::Fill(_) => abi::hipGraphNodeTypeMemset,
            Self::Host(..) => abi::hipGraphNodeTypeHost,
            Self::Batch(..) => abi::hipGraphNodeTypeBatchMemOp,
            Self::Child(_) => abi::hipGraphNodeTypeGraph,
            Self::Record(_) => abi::hipGraphNodeTypeEventRecord,
            Self::Wait(_) => abi::hipGraphNodeTypeWaitEvent,
            Self::Allocate(..) => abi::hipGraphNodeTypeMemAlloc,
            Self::Free(_) => abi::hipGraphNodeTypeMemFree,
        }
    }

    pub fn can_be_disabled(&self) -> bool {
        matches!(self, Self::Kernel(_) | Self::Copy(_) | Self::Fill(_))
    }

    /// Whether it may wait for something that no edge tells of.
    pub(super) fn may_wait(&self) -> bool {
        match self {
            Self::Kernel(kernel) => kernel.launch.function.may_poll(),
            Self::Batch(commands, _) => commands.iter().any(|command| matches!(command, Command::WaitValue(_))),
            Self::Host(..) | Self::Wait(_) => true,
            _ => false,
        }
    }

    pub(super) fn manages_memory(&self) -> bool {
        matches!(self, Self::Allocate(..) | Self::Free(_))
    }

    /// Takes new parameters, of the same type of node. A kernel keeps its attributes.
    pub(super) fn replace(&mut self, mut new: Self) -> Result<()> {
        valid(self.node_type() == new.node_type())?;
        if let (Self::Kernel(old), Self::Kernel(new)) = (&*self, &mut new) {
            new.set_attributes(old.attributes)?;
        }
        *self = new;
        Ok(())
    }

    /// HIP's rules for changing a node of an instance.
    pub(super) fn check_update(&self, new: &Self) -> std::result::Result<(), abi::hipGraphExecUpdateResult> {
        let is_allowed = match (self, new) {
            _ if self.node_type() != new.node_type() => return Err(abi::hipGraphExecUpdateErrorNodeTypeChanged),
            (Self::Kernel(old), Self::Kernel(new)) if old.device != new.device => {
                return Err(abi::hipGraphExecUpdateErrorUnsupportedFunctionChange);
            }
            (Self::Copy(old), Self::Copy(new)) => {
                old.was_captured || new.was_captured || old.params.kind == new.params.kind
            }
            (Self::Fill(old), Self::Fill(new)) => {
                let shape = |node: &FillNode| (node.params.height > 1).then(|| (node.params.width, node.params.height));
                shape(old) == shape(new) && old.fill.device().zip(new.fill.device()).is_none_or(|(old, new)| old == new)
            }
            _ => true,
        };
        if is_allowed { Ok(()) } else { Err(abi::hipGraphExecUpdateErrorParametersChanged) }
    }
}

impl KernelNode {
    pub fn new(launch: Launch, device: &'static Device) -> Self {
        let attributes = KernelAttributes { cooperative: launch.is_cooperative.into(), ..<_>::default() };
        Self { launch, device, attributes }
    }

    pub fn attributes(&self) -> KernelAttributes {
        self.attributes
    }

    pub fn set_attributes(&mut self, attributes: KernelAttributes) -> Result<()> {
        let launch = Launch { is_cooperative: false, ..self.launch.clone() };
        self.launch = if attributes.cooperative == 0 { launch } else { launch.cooperative(self.device)? };
        self.attributes = attributes;
        Ok(())
    }
}

impl CopyNode {
    fn captured(copy: Copy) -> Self {
        Self { params: Plain(Self::describe(&copy)), copy, was_captured: true }
    }

    pub fn direction(from_device: bool, to_device: bool) -> abi::hipMemcpyKind {
        match (from_device, to_device) {
            (false, false) => abi::hipMemcpyHostToHost,
            (false, true) => abi::hipMemcpyHostToDevice,
            (true, false) => abi::hipMemcpyDeviceToHost,
            (true, true) => abi::hipMemcpyDeviceToDevice,
        }
    }

    pub fn describe(copy: &Copy) -> abi::hipMemcpy3DParms {
        let ([to, from], Extent { width, height, depth }) = copy.shape();
        let pitched = |side: Strided| {
            let pitch = side.row_pitch.max(width);
            let ysize = side.slice_pitch.checked_div(pitch).unwrap_or(0).max(height);
            abi::hipPitchedPtr { ptr: side.address as _, pitch, xsize: width, ysize }
        };
        let [to_device, from_device] = copy.kinds().map(|kind| kind == Some(Kind::Device));
        let (extent, kind) = (abi::hipExtent { width, height, depth }, Self::direction(from_device, to_device));
        abi::hipMemcpy3DParms { dstPtr: pitched(to), srcPtr: pitched(from), extent, kind, ..<_>::default() }
    }
}

impl FillNode {
    fn captured(fill: Fill) -> Self {
        let (to, extent, element) = fill.shape();
        let params = abi::hipMemsetParams {
            dst: to.address as _,
            elementSize: element.len() as u32,
            width: extent.width / element.len(),
            height: extent.height,
            pitch: to.row_pitch,
            value: element.iter().rfold(0, |value, &byte| (value << 8) | u32::from(byte)),
        };
        Self { fill, params: Plain(params) }
    }
}
