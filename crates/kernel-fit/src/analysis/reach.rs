//! Which bytes one launch may access through each pointer parameter.
//!
//! The allocation that a pointer lies in says nothing of that: ports of Fortran pass `p - 1` or `p - lower_bound`, and
//! other programs index one array by its distance from another.

use kernel_ir::analysis::Sources;
use kernel_ir::{AsyncCopy, BlockId, Cast, Function, Op, Value};

use super::{Origins, Range, Ranges};
use crate::specialise::SMALL;

/// How far the pointers behind an address are followed.
const DEPTH: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Nothing,
    Within {
        /// The first and the last byte, counted from the pointer.
        bytes: Range,
        /// Every index on the way lies within ±[`SMALL`].
        has_small_indices: bool,
    },
    Anywhere,
}

impl Reach {
    fn union(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, only) | (only, Self::Nothing) => only,
            (Self::Within { bytes: x, has_small_indices: first }, Self::Within { bytes: y, has_small_indices }) => {
                Self::Within { bytes: x.union(y), has_small_indices: first && has_small_indices }
            }
            _ => Self::Anywhere,
        }
    }

    /// The first and the last address, for a pointer with this value.
    pub fn from(self, address: u64) -> Option<Range> {
        match self {
            Self::Nothing => None,
            Self::Within { bytes, .. } => {
                Some(Range::new(bytes.low + i128::from(address), bytes.high + i128::from(address)))
            }
            Self::Anywhere => Some(Range::new(0, u64::MAX)),
        }
    }
}

/// By parameter. `ranges` are those of the launch.
pub fn of_parameters(kernel: &Function, ranges: &Ranges) -> Vec<Reach> {
    let (origins, tracer) = (Origins::new(kernel), Tracer { kernel, ranges, sources: Sources::new(kernel) });
    let mut reaches = vec![Reach::Anywhere; kernel.params().len()];
    super::ParameterSet::ALL.indices().take(reaches.len()).for_each(|index| reaches[index] = Reach::Nothing);
    for block in kernel.block_ids() {
        for inst in kernel[block].body.iter().map(|&value| &kernel[value]) {
            let (pointers, bytes) = match inst.op {
                Op::Load { .. } | Op::Store { .. } | Op::Atomic(..) => {
                    (&inst.args[..1], Some(kernel.accessed_bytes(inst)))
                }
                Op::Copy(AsyncCopy::Start { bytes, .. }) => (&inst.args[..1], Some(bytes.into())),
                Op::Cast(Cast::PtrToInt) | Op::Call(_) => (&inst.args[..], None),
                _ => continue,
            };
            for &pointer in pointers {
                for index in origins.of(pointer).indices() {
                    let reach = bytes.map_or(Reach::Anywhere, |bytes| tracer.reach(pointer, bytes, block, DEPTH));
                    reaches[index] = reaches[index].union(reach);
                }
            }
        }
    }
    reaches
}

struct Tracer<'a> {
    kernel: &'a Function,
    ranges: &'a Ranges,
    sources: Sources<'a>,
}

impl Tracer<'_> {
    /// Of an access of `size` bytes in `block`.
    fn reach(&self, pointer: Value, size: u32, block: BlockId, depth: u32) -> Reach {
        let inst = &self.kernel[pointer];
        match inst.op {
            Op::Const(_) => Reach::Nothing,
            Op::Param if self.sources.of(pointer).is_empty() => {
                Reach::Within { bytes: Range::new(0, size - 1), has_small_indices: true }
            }
            _ if depth == 0 => Reach::Anywhere,
            Op::Offset { scale } => match self.reach(inst.args[0], size, block, depth - 1) {
                Reach::Within { bytes, has_small_indices } => {
                    let (index, scale) = (self.ranges.refined_at(self.kernel, inst.args[1], block), i128::from(scale));
                    let magnitude = index.high.max(-index.low);
                    if magnitude >= i32::MAX.into() {
                        return Reach::Anywhere;
                    }
                    Reach::Within {
                        bytes: Range::new(bytes.low + index.low * scale, bytes.high + index.high * scale),
                        has_small_indices: has_small_indices && magnitude < SMALL.into(),
                    }
                }
                other => other,
            },
            Op::Select => {
                let [x, y] = [1, 2].map(|side| self.reach(inst.args[side], size, block, depth / 2));
                x.union(y)
            }
            // What the guards of `block` say is true of this iteration's values, and a block parameter has the last
            // one's.
            _ => Reach::Anywhere,
        }
    }
}
