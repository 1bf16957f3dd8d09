//! Graphs. The handles of graphs, nodes and user objects are plain numbers here.

mod capture;
mod copy_nodes;
mod instances;
mod kernel_nodes;
mod memory_nodes;
mod nodes;
mod other_nodes;
mod structure;
mod user_objects;

pub use copy_nodes::runtime_form;
pub use other_nodes::host;
