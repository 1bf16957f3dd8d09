//! For Mesa's zink, which writes SPIR-V for a Vulkan driver.

pub mod constant_divisors;
pub mod denormal_rsqrt;
pub mod float_modes;
pub mod half_rounding;
pub mod intrinsic_widths;
pub mod typed_constants;
pub mod untyped_atomics;
