//! The kernel IR in the two forms that drivers take, and as a bundle stores it.

pub mod opencl_c;
pub mod spirv;
pub mod stored;
