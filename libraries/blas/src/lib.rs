//! hipBLAS, rocBLAS and cuBLAS, with hipBLASLt and cuBLASLt.
//!
//! Each module uses only those below it:
//!
//! | Module | Job |
//! |---|---|
//! | [`api`] | The exported functions. Those of the routines are generated from the headers. |
//! | [`routines`] | BLAS's rules: checks, quick returns, and each routine in terms of a few kinds of work |
//! | [`call`], [`handle`], [`vendor`] | A call's arguments, the settings that it runs with, and the vendors' numbers |
//! | [`work`] | Products, solvers and the like, by the kernels in `kernels/` or by OpenBLAS |
//! | [`view`], [`scalar`], [`error`] | What all of them pass around |

mod api;
mod call;
mod error;
mod handle;
mod routines;
mod scalar;
mod vendor;
mod view;
mod work;

/// The kernels' arguments, and the types and constants of the public headers.
#[allow(dead_code, unused_imports, non_camel_case_types, non_snake_case, non_upper_case_globals, clippy::all)]
mod abi {
    pub use hip_abi::cuda::cudaDataType;
    pub use hip_abi::hipDataType;

    // The headers name these, but they pass through here only as addresses.
    type hipComplex = [f32; 2];
    type hipDoubleComplex = [f64; 2];
    type hip_bfloat16 = u16;

    include!(concat!(env!("OUT_DIR"), "/bindings.rs"));
}
