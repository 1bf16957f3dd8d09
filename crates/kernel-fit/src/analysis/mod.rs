//! What the passes and the specialiser find out about a function.

mod address;
mod conditions;
mod frequencies;
mod low_bits;
mod origins;
mod parameter_set;
mod range;
mod ranges;
pub mod reach;
mod small_index;

pub use address::{Address, trailing_zeros};
pub use conditions::implied_by;
pub use frequencies::Frequencies;
pub use low_bits::{LowBits, low_bits};
pub use origins::{Access, Origins, Overlaps};
pub use parameter_set::ParameterSet;
pub use range::Range;
pub use ranges::Ranges;
pub use reach::Reach;
pub use small_index::small_index;

/// The bytes that the statically sized shared variables take.
pub fn shared_bytes(module: &kernel_ir::Module) -> u32 {
    let end = module.shared.iter().fold(0, |end: u64, it| end.next_multiple_of(it.align.into()) + u64::from(it.size));
    end.try_into().unwrap_or(u32::MAX)
}

/// The bytes that the arrays of all functions take in one work-item.
pub fn private_bytes(module: &kernel_ir::Module) -> u64 {
    let size = |inst: &kernel_ir::Inst| if let kernel_ir::Op::Alloca(layout) = inst.op { layout.size } else { 0 };
    module.instructions().map(size).map(u64::from).sum()
}
