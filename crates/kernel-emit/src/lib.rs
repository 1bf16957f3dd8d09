//! The kernel IR in the two forms that drivers take.

pub mod opencl_c;
pub mod spirv;
