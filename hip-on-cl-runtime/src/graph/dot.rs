//! A graph in Graphviz's DOT language, with the labels that AMD's runtime gives each type of node.

use std::io::{self, Write};

use hip_abi as abi;

use super::{CopyNode, Graph, Operation};

impl Graph {
    /// `flags` are `hipGraphDebugDotFlags`.
    pub fn write_dot(&self, flags: u32, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "digraph dot {{")?;
        self.write_cluster(flags, out)?;
        writeln!(out, "}}")
    }

    fn write_cluster(&self, flags: u32, out: &mut impl Write) -> io::Result<()> {
        let structure = self.lock();
        writeln!(out, "subgraph cluster_{} {{", self.handle())?;
        for (id, node) in &structure.nodes {
            let (title, flag, details) = describe(&node.operation);
            let shown = |flag: u32, text: String| {
                let is_wanted = flags & (flag | abi::hipGraphDebugDotFlagsVerbose) != 0;
                if is_wanted && !text.is_empty() { format!("\\n{text}") } else { String::new() }
            };
            let (details, handle) =
                (shown(flag, details), shown(abi::hipGraphDebugDotFlagsHandles, format!("{id:#x}")));
            writeln!(out, "  node_{id} [shape=box, label=\"{title}{details}{handle}\"];")?;
            if let Operation::Child(child) = &node.operation {
                child.write_cluster(flags, out)?;
            }
        }
        structure.edges().try_for_each(|(from, to)| writeln!(out, "  node_{from} -> node_{to};"))?;
        writeln!(out, "}}")
    }
}

/// A title, the flag that asks for details, and the details.
fn describe(operation: &Operation) -> (String, u32, String) {
    let plain = |title: &str| (title.into(), 0, String::new());
    match operation {
        Operation::Kernel(kernel) => {
            let (name, shape) = (kernel.launch.function.kernel().name.escape_default(), kernel.launch.shape);
            let details =
                format!("grid {:?}, block {:?}, {} shared bytes", shape.grid, shape.block, shape.shared_bytes);
            (format!("KERNEL\\n{name}"), abi::hipGraphDebugDotFlagsKernelNodeParams, details)
        }
        Operation::Copy(node) => {
            let ([to, from], _) = node.copy.shape();
            let details = format!("{} bytes from {:#x} to {:#x}", node.copy.bytes(), from.address, to.address);
            (format!("MEMCPY\\n{}", direction(node)), abi::hipGraphDebugDotFlagsMemcpyNodeParams, details)
        }
        Operation::Fill(node) => {
            let details = format!("{} bytes at {:p} with {:#x}", node.fill.bytes(), node.params.dst, node.params.value);
            ("MEMSET".into(), abi::hipGraphDebugDotFlagsMemsetNodeParams, details)
        }
        Operation::Host(_, params) => {
            ("HOST".into(), abi::hipGraphDebugDotFlagsHostNodeParams, format!("data at {:p}", params.userData))
        }
        Operation::Allocate(it, _) => ("MEM_ALLOC".into(), 0, format!("{} bytes at {:#x}", it.size, it.address)),
        Operation::Free(it) => ("MEM_FREE".into(), 0, format!("{:#x}", it.address)),
        Operation::Empty => plain("EMPTY"),
        Operation::Batch(..) => plain("BATCH_MEM_OP"),
        Operation::Child(_) => plain("CHILD_GRAPH"),
        Operation::Record(_) => plain("EVENT_RECORD"),
        Operation::Wait(_) => plain("EVENT_WAIT"),
    }
}

/// Such as `HtoD`.
fn direction(node: &CopyNode) -> String {
    let letter = |array: abi::hipArray_t, kind| match kind {
        _ if !array.is_null() => 'A',
        Some(crate::memory::Kind::Device) => 'D',
        _ => 'H',
    };
    let [to, from] = node.copy.kinds();
    format!("{}to{}", letter(node.params.srcArray, from), letter(node.params.dstArray, to))
}
