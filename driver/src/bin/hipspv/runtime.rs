//! libhipspv.so, opened for the commands that build kernels.

use std::ffi::{CStr, CString, c_char, c_void};
use std::os::unix::ffi::OsStringExt;
use std::ptr::null_mut;

use anyhow::{Result, ensure};
use driver::Installation;

pub type Handle = *mut c_void;

/// Each gives zero for success, and explains its own failures.
pub struct Runtime {
    load_module: unsafe extern "C" fn(*mut Handle, *const u8) -> u32,
    get_function: unsafe extern "C" fn(*mut Handle, Handle, *const c_char) -> u32,
    prebuild: unsafe extern "C" fn(Handle, *const [u32; 3], usize, *mut bool) -> u32,
    serve_builds: extern "C" fn() -> u32,
}

impl Runtime {
    pub fn load() -> Result<Self> {
        let path = Installation::locate()?.lib.join("libhipspv.so");
        let name = CString::new(path.clone().into_os_string().into_vec())?;
        // SAFETY: it is a C string, and the library stays loaded.
        let library = unsafe { libc::dlopen(name.as_ptr(), libc::RTLD_NOW) };
        ensure!(!library.is_null(), "cannot load {}", path.display());
        // SAFETY: the types are those of the runtime's definitions.
        unsafe {
            let initialise: unsafe extern "C" fn(u32) -> u32 = symbol(library, c"hipInit")?;
            ensure!(initialise(0) == 0, "there is no device to build for");
            Ok(Self {
                load_module: symbol(library, c"hipModuleLoadData")?,
                get_function: symbol(library, c"hipModuleGetFunction")?,
                prebuild: symbol(library, c"__hipspvPrebuild")?,
                serve_builds: symbol(library, c"__hipspvServeBuilds")?,
            })
        }
    }

    pub fn load_module(&self, bundle: &[u8]) -> Option<Handle> {
        let mut module = null_mut();
        // SAFETY: it reads a whole bundle, and writes one handle.
        (unsafe { (self.load_module)(&raw mut module, bundle.as_ptr()) } == 0).then_some(module)
    }

    /// Tells whether each block took a build of its own.
    pub fn prebuild(&self, module: Handle, name: &str, blocks: &[[u32; 3]]) -> Option<bool> {
        let (name, mut function, mut is_by_block) = (CString::new(name).ok()?, null_mut(), false);
        // SAFETY: the name is a C string, the list has its length, and each call writes one value.
        let has_worked = unsafe {
            (self.get_function)(&raw mut function, module, name.as_ptr()) == 0
                && (self.prebuild)(function, blocks.as_ptr(), blocks.len(), &raw mut is_by_block) == 0
        };
        has_worked.then_some(is_by_block)
    }

    /// Builds what the runtime of the parent process orders, until that has no more.
    pub fn serve_builds(&self) -> Result<()> {
        ensure!((self.serve_builds)() == 0, "only the runtime can use this command");
        Ok(())
    }
}

/// # Safety
/// `F` is a pointer to a function of that name's type.
unsafe fn symbol<F>(library: Handle, name: &CStr) -> Result<F> {
    // SAFETY: the library is loaded, and the name a C string.
    let address = unsafe { libc::dlsym(library, name.as_ptr()) };
    ensure!(!address.is_null(), "the runtime lacks {name:?}");
    // SAFETY: the caller vouches for the type.
    Ok(unsafe { std::mem::transmute_copy(&address) })
}
