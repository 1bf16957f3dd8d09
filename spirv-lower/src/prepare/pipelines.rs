//! The LLVM passes that we run.
//!
//! LLVM's default pipelines assume, with no target to tell them otherwise, that threads never diverge. Jump threading
//! and loop unswitching would then move the places where threads reconverge. Vectorising, widening of induction
//! variables and partial unrolling are left to the driver, which knows the device.
//!
//! A pipeline is cut into stages after each pass that turns memory into values. Those may be unset, or turn out to
//! point to shared memory, and both are seen to before the next pass can exploit it.

/// What a pipeline's text cannot say. Rewriting `i < n` as `i != n` would hide the range of `i` from later analyses.
pub const SETTINGS: [&std::ffi::CStr; 2] = [c"-indvars-widen-indvars=false", c"-disable-lftr"];

pub const CLEAN_UP: [&str; 2] =
    ["globaldce,function(lower-expect,sroa<modify-cfg>)", "function(early-cse,simplifycfg)"];

/// Bottom-up, so that a function is simplified once, not once for each caller.
pub const INLINE: &str = "cgscc(devirt<4>(inline<only-mandatory>,\
    function(sroa<modify-cfg>,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg),function-attrs)),\
    globaldce";

pub const OPTIMISE: [&str; 4] = [
    "ipsccp,globalopt,function(\
    instcombine<no-verify-fixpoint>,correlated-propagation,simplifycfg,tailcallelim,reassociate,\
    loop-mssa(loop-instsimplify,loop-simplifycfg,licm<no-allowspeculation>,loop-rotate,licm),\
    simplifycfg,instcombine<no-verify-fixpoint>,\
    loop(indvars,loop-deletion),loop-unroll<O3;no-partial;no-runtime;no-peeling>,sroa<modify-cfg>)",
    "function(instcombine<no-verify-fixpoint>,simplifycfg,\
    loop-unroll<O3;no-partial;no-runtime;no-peeling>,sroa<modify-cfg>)",
    "function(gvn<no-pre;no-load-pre>)",
    "function(sccp,bdce,instcombine<no-verify-fixpoint>,correlated-propagation,\
    memcpyopt,dse,loop-mssa(licm),adce,simplifycfg,instcombine<no-verify-fixpoint>)",
];

/// The importer takes no switch.
pub const NORMALISE: &str = "function(lower-constant-intrinsics,simplifycfg,lower-switch),globaldce";

/// Drivers crash on a loop with several entries. fix-irreducible loses a phi's value where one branch leads to two of
/// them, so each edge gets a block of its own first. Those blocks stay, so this is only for functions that need it.
pub const UNTANGLE: &str = "break-crit-edges,fix-irreducible";
