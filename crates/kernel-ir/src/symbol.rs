//! Memory that the compiler has named, and not yet placed.

use strum::{Display, EnumString};

use crate::Space;

/// Each becomes a parameter of the kernel, a shared variable or private memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Symbol {
    /// The kernel's argument with this index. Only in the entry point.
    Argument(u32),
    /// A `__shared__` variable, by its index in the program.
    SharedVariable(u32),
    /// One of the bundle's segments of variables, by its index.
    Segment(u32),
    DynamicShared,
    Report,
    Heap,
    GridState,
    LaunchQueue,
    /// A private `I32`: what `cudaGetLastError` gives this thread.
    LastError,
    /// The private memory in which recursive functions keep their frames.
    Stack,
    /// A private `I32`: where the free part of the stack begins.
    StackTop,
    /// A private `I32`: how many bytes `alloca` has taken from the far end of the stack.
    StackTaken,
    /// A private `I32`: nonzero once a called function has ended the thread.
    Exited,
    /// Sixteen shared words that start as zero: PTX's barriers that count threads.
    NamedBarriers,
    /// The shared variables that are reached through flat pointers, as one block.
    SharedArena,
    /// The same for private memory.
    PrivateArena,
}

impl Symbol {
    pub fn space(self) -> Space {
        use Symbol::*;
        match self {
            Segment(_) | Report | Heap | GridState | LaunchQueue => Space::Global,
            SharedVariable(_) | DynamicShared | NamedBarriers | SharedArena => Space::Shared,
            Argument(_) | Stack | StackTop | StackTaken | Exited | LastError | PrivateArena => Space::Private,
        }
    }

    pub(crate) fn index_mut(&mut self) -> Option<&mut u32> {
        match self {
            Self::Argument(index) | Self::SharedVariable(index) | Self::Segment(index) => Some(index),
            _ => None,
        }
    }
}
