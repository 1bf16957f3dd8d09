//! A process that has the runtime build kernels. Its standard input is a socket, on which it says that it is ready, and
//! then answers each kernel's index with an outcome.

use std::env;
use std::ffi::{CStr, CString, c_char, c_void};
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::net::UnixStream;
use std::process::{Child, Command};
use std::ptr::null_mut;

use anyhow::{Context, Result, ensure};
use driver::Installation;
use formats::bundle::Bundle;

use super::blocks;
use super::kernels::Kernel;

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Built,
    /// Each shape of block took a build.
    ByBlock,
    Failed,
}

pub struct Worker {
    process: Child,
    socket: UnixStream,
}

impl Worker {
    pub fn start() -> Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        let mut command = Command::new(env::current_exe()?);
        command.args(["prebuild", "--worker"]).args(env::args_os().skip(2)).stdin(OwnedFd::from(theirs));
        let mut worker = Self { process: command.spawn().context("cannot start a process")?, socket };
        // It holds the other end open.
        drop(command);
        worker.socket.read_exact(&mut [0]).ok().context("nothing was built").map(|()| worker)
    }

    /// `None` if the process has died.
    pub fn build(&mut self, index: usize) -> Option<Outcome> {
        let mut answer = [0];
        self.socket.write_all(&index.to_ne_bytes()).and_then(|()| self.socket.read_exact(&mut answer)).ok()?;
        [Outcome::Built, Outcome::ByBlock, Outcome::Failed].into_iter().find(|&it| it as u8 == answer[0])
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        _ = self.socket.shutdown(Shutdown::Both);
        _ = self.process.wait();
    }
}

pub fn serve(kernels: &[Kernel], named_blocks: &[[u32; 3]]) -> Result<()> {
    let mut socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let (runtime, mut index) = (Runtime::load()?, [0; size_of::<usize>()]);
    socket.write_all(&[0])?;
    let mut current: Option<(&[u8], Bundle, Option<Handle>)> = None;
    while socket.read_exact(&mut index).is_ok() {
        let Kernel { bundle: bytes, name } =
            kernels.get(usize::from_ne_bytes(index)).context("the files have changed")?;
        let (_, bundle, module) = match &mut current {
            Some(current) if std::ptr::eq(current.0, &**bytes) => current,
            other => other.insert((bytes, Bundle::parse(bytes)?, runtime.load_module(bytes))),
        };
        let kernel = bundle.kernels.iter().find(|it| it.name == name).context("the files have changed")?;
        let fits = |block: &&[u32; 3]| kernel.max_threads.is_none_or(|most| block.iter().product::<u32>() <= most);
        let named = Vec::from_iter(named_blocks.iter().filter(fits).copied());
        let blocks = if named.is_empty() { blocks::likely(kernel) } else { named };
        let outcome = module.and_then(|module| runtime.prebuild(module, name, &blocks));
        socket.write_all(&[outcome.unwrap_or(Outcome::Failed) as u8])?;
    }
    Ok(())
}

type Handle = *mut c_void;

/// Each gives zero for success, and explains its own failures.
struct Runtime {
    load_module: unsafe extern "C" fn(*mut Handle, *const u8) -> u32,
    get_function: unsafe extern "C" fn(*mut Handle, Handle, *const c_char) -> u32,
    prebuild: unsafe extern "C" fn(Handle, *const [u32; 3], usize, *mut bool) -> u32,
}

impl Runtime {
    fn load() -> Result<Self> {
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
            })
        }
    }

    fn load_module(&self, bundle: &[u8]) -> Option<Handle> {
        let mut module = null_mut();
        // SAFETY: it reads a whole bundle, and writes one handle.
        (unsafe { (self.load_module)(&raw mut module, bundle.as_ptr()) } == 0).then_some(module)
    }

    fn prebuild(&self, module: Handle, name: &str, blocks: &[[u32; 3]]) -> Option<Outcome> {
        let (name, mut function, mut is_by_block) = (CString::new(name).ok()?, null_mut(), false);
        // SAFETY: the name is a C string, the list has its length, and each call writes one value.
        let has_worked = unsafe {
            (self.get_function)(&raw mut function, module, name.as_ptr()) == 0
                && (self.prebuild)(function, blocks.as_ptr(), blocks.len(), &raw mut is_by_block) == 0
        };
        has_worked.then_some(if is_by_block { Outcome::ByBlock } else { Outcome::Built })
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
