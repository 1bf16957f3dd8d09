//! From source to a loaded module: out of memory, else out of the kernel cache, else through hiprtc.

use std::collections::VecDeque;
use std::ffi::{CStr, CString};
use std::ptr::{null, null_mut};
use std::sync::Arc;

use formats::cache::{Cache, Key};
use hip_abi::handles::Plain;
use hip_abi::*;
use library_support::check;
use parking_lot::Mutex;

/// Some programs make a plan for each transform.
static RECENT: Mutex<VecDeque<(Key, Arc<Module>)>> = Mutex::new(VecDeque::new());
const MOST_RECENT: usize = 64;

/// Warps of 32 whatever the program has, and none of the headers that VkFFT's kernels do not use.
const OPTIONS: [&CStr; 3] = [c"--offload-arch=gfx1100", c"-D__HIPSPV_RTC_WITHOUT_DATA_TYPES__", c"-w"];

/// It serves every device.
pub struct Module(Plain<hipModule_t>);

impl Module {
    /// An error is the reason, for the user.
    pub fn of(source: &str) -> Result<Arc<Self>, String> {
        let key = Key::of(("fft", env!("COMPILER_DIGEST"), OPTIONS, source));
        if let Some((_, module)) = RECENT.lock().iter().find(|(known, _)| *known == key) {
            return Ok(module.clone());
        }
        let cache = Cache::from_environment().ok().filter(|cache| cache.limit > 0);
        let code = match cache.as_ref().and_then(|cache| cache.load(key)) {
            Some(code) => code,
            // A cache that takes nothing only costs time.
            None => compile(source).inspect(|code| drop(cache.map(|cache| cache.store(key, code))))?,
        };
        let mut handle = null_mut();
        // SAFETY: it is a whole code object, which the call copies.
        check(unsafe { hipModuleLoadData(&raw mut handle, code.as_ptr().cast()) }).or(Err("they do not load"))?;
        let module = Arc::new(Self(Plain(handle)));
        let _oldest = {
            let mut recent = RECENT.lock();
            recent.push_front((key, module.clone()));
            (recent.len() > MOST_RECENT).then(|| recent.pop_back())
        };
        Ok(module)
    }

    pub fn function(&self, name: &str) -> library_support::Result<hipFunction_t> {
        let (name, mut function) = (CString::new(name).unwrap_or_default(), null_mut());
        // SAFETY: it takes a C string, and writes one handle.
        check(unsafe { hipModuleGetFunction(&raw mut function, *self.0, name.as_ptr()) }).map(|()| function)
    }
}

impl Drop for Module {
    fn drop(&mut self) {
        // SAFETY: it is ours, and launches keep what they need of it.
        unsafe { hipModuleUnload(*self.0) };
    }
}

/// An error is the first line of the log that tells one.
fn compile(source: &str) -> Result<Vec<u8>, String> {
    let (source, options) = (CString::new(source).unwrap_or_default(), OPTIONS.map(CStr::as_ptr));
    let (mut program, mut size) = (null_mut(), 0);
    // SAFETY: the strings outlive the calls, each buffer has the size that hiprtc asked for, and hiprtc refuses the
    // null program.
    unsafe {
        hiprtcCreateProgram(
            &raw mut program,
            source.as_ptr(),
            formats::check_log::VKFFT_SOURCE.as_ptr(),
            0,
            null(),
            null(),
        );
        let succeeded = hiprtcCompileProgram(program, options.len() as i32, options.as_ptr()) == HIPRTC_SUCCESS;
        (if succeeded { hiprtcGetCodeSize } else { hiprtcGetProgramLogSize })(program, &raw mut size);
        let mut bytes = vec![0_u8; size];
        (if succeeded { hiprtcGetCode } else { hiprtcGetProgramLog })(program, bytes.as_mut_ptr().cast());
        hiprtcDestroyProgram(&raw mut program);
        if succeeded {
            return Ok(bytes);
        }
        let log = String::from_utf8_lossy(&bytes).replace('\0', "");
        Err(log.lines().find(|line| line.contains("error")).unwrap_or(log.trim()).into())
    }
}
