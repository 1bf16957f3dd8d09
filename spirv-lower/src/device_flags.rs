/// What clang's device pass needs beside `-x hip` and an optimisation level of 1 or more.
pub const DEVICE_FLAGS: &[&str] = &[
    // The target that speaks the dialect of real HIP code. Nothing of AMD's reaches our output.
    "--offload-arch=amdgcnspirv",
    "--offload-device-only",
    "-nogpuinc",
    "-nogpulib",
    // Keeps printf a plain call.
    "-fno-builtin-printf",
    // The pointer arguments of kernels must be repaired before any pass sees them.
    "-emit-llvm",
    "-Xclang",
    "-disable-llvm-passes",
    // For the file and line of what a kernel cannot use.
    "-gline-tables-only",
];

/// An attribute of every function. Bitcode has `warpSize` built in, and may be lowered far from the flags that made it.
pub const WARP_SIZE_ATTRIBUTE: &str = "hipspv-warp-size";

/// An attribute of every function from a CUDA source, where a shift by the width or more shifts every bit out.
pub const CLAMPING_SHIFTS_ATTRIBUTE: &str = "hipspv-clamping-shifts";
