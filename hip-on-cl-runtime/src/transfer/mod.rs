//! Copies and fills. Each is checked when it is made, and can then be left in a queue or done by the host.

mod copy;
mod fill;
mod region;
mod staging;

pub use copy::Copy;
pub use fill::Fill;
pub use region::{Extent, Strided};
