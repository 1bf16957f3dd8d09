//! For rusticl, and llvmpipe below it.

pub mod copysign;
pub mod double_rounding;
pub mod fabs;
pub mod hoisted_polls;
pub mod ldexp;
pub mod speculated_uniform_loads;
pub mod zero_divisors;
