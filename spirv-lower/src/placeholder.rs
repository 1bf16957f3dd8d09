//! What `Op::Placeholder` stands for between the importer and the passes that replace it.

use formats::bundle::SegmentKind;
use kernel_ir::{Builder, Inst, Op, Space, Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Placeholder {
    /// The address of the kernel's argument with this index. Only in the entry point.
    Argument(u32),
    /// The address of a `__shared__` variable, by its index in the program.
    SharedVariable(u32),
    Segment(SegmentKind),
    DynamicShared,
    Report,
    Heap,
    GridState,
    /// The private memory in which recursive functions keep their frames.
    Stack,
    /// A private `I32`: where the free part of the stack begins.
    StackTop,
    /// A private `I32`: nonzero once a called function has ended the thread.
    Exited,
    /// The shared variables that are reached through flat pointers, as one block.
    SharedArena,
    /// The same for private memory.
    PrivateArena,
    /// Ends the thread.
    Exit,
    /// `[pointer]`: whether it points into this space.
    IsIn(Space),
}

use Placeholder::*;

/// Those without an index, in the order of their numbers.
const PLAIN: [Placeholder; 15] = [
    Segment(SegmentKind::Constant),
    Segment(SegmentKind::Global),
    Segment(SegmentKind::Managed),
    DynamicShared,
    Report,
    Heap,
    GridState,
    Stack,
    StackTop,
    Exited,
    SharedArena,
    PrivateArena,
    Exit,
    IsIn(Space::Shared),
    IsIn(Space::Private),
];
const FIRST_ARGUMENT: u32 = 1 << 30;
const FIRST_SHARED: u32 = 1 << 31;

impl Placeholder {
    pub fn op(self) -> Op {
        Op::Placeholder(match self {
            Argument(index) => FIRST_ARGUMENT + index,
            SharedVariable(index) => FIRST_SHARED + index,
            plain => PLAIN.iter().position(|&it| it == plain).expect("every plain placeholder is listed") as u32,
        })
    }

    pub fn of(inst: &Inst) -> Option<Self> {
        let Op::Placeholder(number) = inst.op else { return None };
        Some(match number {
            FIRST_SHARED.. => SharedVariable(number - FIRST_SHARED),
            FIRST_ARGUMENT.. => Argument(number - FIRST_ARGUMENT),
            _ => PLAIN[number as usize],
        })
    }

    /// Where it points, if it is an address.
    pub fn space(self) -> Option<Space> {
        match self {
            Segment(_) | Report | Heap | GridState => Some(Space::Global),
            SharedVariable(_) | DynamicShared | SharedArena => Some(Space::Shared),
            Argument(_) | Stack | StackTop | Exited | PrivateArena => Some(Space::Private),
            Exit | IsIn(_) => None,
        }
    }

    /// The address, as a flat pointer like every other before spaces are inferred.
    pub fn address(self, b: &mut Builder) -> Value {
        b.emit(self.op(), Type::Ptr(Space::Flat), &[])
    }
}
