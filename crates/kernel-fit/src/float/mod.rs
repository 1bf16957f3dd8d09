//! What the passes on floating-point code build with.

pub mod arithmetic;
pub mod formula;
pub mod half_conversion;
pub mod significands;
pub mod wide;
