//! Graphs. A [`Graph`] is what the program edits, by hand or by capture. An [`Instance`] is a copy of one in an
//! order of execution, and a launch hands its commands to a stream.

mod arguments;
mod dot;
mod fusion;
mod instance;
mod memory;
mod operation;
mod recording;
mod replay;
mod schedule;
mod stream_assignment;
mod structure;
mod user_object;
mod weak_handles;

pub use instance::Instance;
pub use memory::{allocate, find_allocation};
pub use operation::{CopyNode, FillNode, KernelNode, Operation};
pub use recording::{record, record_allocation};
pub use schedule::Mismatch;
pub use structure::{Graph, Node};
pub use user_object::UserObject;

pub use crate::submit::capture::NodeId;
