/// What clang's device pass needs beside `-x hip` and an optimisation level of 1 or more.
pub const DEVICE_FLAGS: &[&str] = &[
    // The target that speaks the dialect of real HIP code. Nothing of AMD's reaches our output.
    "--offload-arch=amdgcnspirv",
    "--offload-device-only",
    "-nogpuinc",
    "-nogpulib",
    // Keeps printf a plain call.
    "-fno-builtin-printf",
    // Idle lanes hand unset values to shuffles. LLVM would conclude that no lane is idle.
    "-Xclang",
    "-no-enable-noundef-analysis",
    // A function that lacks its `return` comes back to its caller, and a conversion to an integer saturates.
    "-fno-strict-return",
    "-fno-strict-float-cast-overflow",
    // Kernels read memory as any type, such as floats as vectors of integers.
    "-fno-strict-aliasing",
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

/// An attribute of every function that takes denormal floats for zero.
pub const FLUSHING_ATTRIBUTE: &str = "hipspv-flushing-denormals";
