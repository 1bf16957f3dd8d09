//! Code that a program compiles while it runs is built for the same GPU as the program, unless it names another.

use std::ffi::{OsStr, c_void};
use std::mem;

type Query = extern "C" fn(warp_size: &mut u32, capability: &mut u32);

/// The flags that `options` leave to the program's own.
pub fn inherited_flags(options: &[&OsStr]) -> Vec<String> {
    let Some((warp_size, capability)) = of_program() else { return Vec::new() };
    let gpus = || options.iter().filter_map(|option| option.to_str()).map(gpu_name);
    let names = |marks: &[&str]| gpus().any(|gpu| marks.iter().any(|mark| gpu.starts_with(mark)));
    let lanes = (warp_size == 64 && !names(&["gfx"])).then(|| "-mwavefrontsize64".into());
    let architecture = (capability != 0 && !names(&["sm_", "compute_"])).then(|| format!("-arch=sm_{capability}"));
    lanes.into_iter().chain(architecture).collect()
}

/// The name may also be a word of its own.
fn gpu_name(option: &str) -> &str {
    const FLAGS: [&str; 4] = ["--gpu-architecture=", "--offload-arch=", "--amdgpu-target=", "-arch="];
    FLAGS.iter().find_map(|flag| option.strip_prefix(flag)).unwrap_or(option)
}

/// libhiprtc.so does not need the runtime, so it asks only one that is loaded.
fn of_program() -> Option<(u32, u32)> {
    // SAFETY: RTLD_NOLOAD runs no code, the runtime's function has this type, and the library stays open meanwhile.
    unsafe {
        let runtime = libc::dlopen(c"libhipspv.so".as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD);
        if runtime.is_null() {
            return None;
        }
        let query = mem::transmute::<*mut c_void, Option<Query>>(libc::dlsym(runtime, c"__hipspvGetIdentity".as_ptr()));
        let (mut warp_size, mut capability) = (0, 0);
        let answer = query.map(|query| query(&mut warp_size, &mut capability));
        libc::dlclose(runtime);
        answer.map(|()| (warp_size, capability))
    }
}
