//! A process that has the runtime build kernels. Its standard input is a socket, on which it says that it is ready, and
//! then answers each kernel's index with an outcome.

use std::env;
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::{Child, Command};

use anyhow::{Context, Result};
use formats::bundle::Bundle;

use super::blocks;
use super::kernels::Kernel;
use crate::runtime::{Handle, Runtime};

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
        let is_by_block = module.and_then(|module| runtime.prebuild(module, name, &blocks));
        let outcome = is_by_block.map_or(Outcome::Failed, |it| if it { Outcome::ByBlock } else { Outcome::Built });
        socket.write_all(&[outcome as u8])?;
    }
    Ok(())
}
