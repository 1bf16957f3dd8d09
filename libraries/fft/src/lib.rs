//! hipFFT and cuFFT, on VkFFT. Each module uses only those in later rows.
//!
//! | Module | Job |
//! |---|---|
//! | `api` | Both vendors' entry points, and their handles |
//! | `plan` | A plan's settings and work area, and executing it |
//! | `route` | What VkFFT does of a problem, and which arrays are packed for it |
//! | `problem` | A transform as the program describes it, checked |
//! | `vkfft`, with `shim/` | Has VkFFT write kernels, and say in which order they run |
//! | `kernels`, `compile`, `target` | Owns those kernels; hiprtc and the caches; what they are tuned for |
//! | `array`, `device`, `error` | Strided arrays and copies between them; memory; statuses |

mod api;
mod array;
mod compile;
mod device;
mod error;
mod kernels;
mod plan;
mod problem;
mod route;
mod target;
mod vkfft;

#[allow(dead_code, unused_imports, non_camel_case_types, non_upper_case_globals)]
mod bindings {
    type hipComplex = [f32; 2];
    type hipDoubleComplex = [f64; 2];

    include!(concat!(env!("OUT_DIR"), "/bindings.rs"));
}

include!(concat!(env!("OUT_DIR"), "/unsupported.rs"));
