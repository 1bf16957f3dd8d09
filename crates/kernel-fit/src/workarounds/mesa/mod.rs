//! For rusticl, and the drivers below it.

pub mod chosen_locals;
pub mod copysign;
pub mod double_rounding;
pub mod fabs;
pub mod hoisted_polls;
pub mod ldexp;
pub mod loop_pointers;
pub mod speculated_uniform_loads;
pub mod stale_caches;
pub mod zero_divisors;
