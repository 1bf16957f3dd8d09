//! Launching a kernel by the address of its stub on the host.

use std::cell::RefCell;
use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::sync::Arc;

use hip_abi::*;
use smallvec::SmallVec;

use super::boundary::entry_without_device;
use super::{In, Out, entry, functions, streams};
use crate::code::{Arguments, Function, Launch, Shape, registry};
use crate::error::{Error, Result, Status};
use crate::stream::Stream;
use crate::submit::{self, Command};

/// HIP's way to pass arguments: a pointer to each.
pub type ArgumentList = In<In<u8>>;

pub fn shape(grid: dim3, block: dim3, shared_bytes: usize) -> Shape {
    Shape { grid: [grid.x, grid.y, grid.z], block: [block.x, block.y, block.z], shared_bytes }
}

/// The list of arguments that a struct of the program's points to.
///
/// # Safety
/// `member` is from a struct that was passed to the entry point which is running.
pub unsafe fn list_in_struct(member: *mut *mut c_void) -> ArgumentList {
    // SAFETY: HIP asks of such a member what it asks of the argument, and an `In` is laid out as a pointer.
    unsafe { In::from_raw(member.cast()) }
}

pub fn pack(function: &Function, list: &ArgumentList) -> Result<Arguments> {
    let kernel = function.kernel();
    let mut packed = Arguments::from_elem(0, kernel.argument_bytes());
    let bytes = packed.as_mut_slice();
    for (argument, pointer) in kernel.arguments.iter().zip(list.slice(kernel.arguments.len())?) {
        let size = argument.size as usize;
        let (to, from) = (&mut bytes[argument.offset as usize..], pointer.slice(size)?);
        // The usual sizes need no call of `memcpy`.
        match size {
            4 => to[..4].copy_from_slice(&from[..4]),
            8 => to[..8].copy_from_slice(&from[..8]),
            _ => to[..size].copy_from_slice(from),
        }
    }
    Ok(packed)
}

/// A checked launch of the kernel that `stub` stands for.
pub fn prepare(stub: usize, shape: Shape, list: &ArgumentList, stream: hipStream_t) -> Result<(Arc<Stream>, Launch)> {
    let (function, stream) = (functions::by_stub(stub)?, streams::find(stream).or(Err(Error::InvalidValue))?);
    let arguments = pack(&function, list)?;
    Launch::new(stream.device, function, shape, arguments).map(|launch| (stream, launch))
}

#[unsafe(no_mangle)]
extern "C" fn hipLaunchKernel(
    stub: usize,
    grid: dim3,
    block: dim3,
    list: ArgumentList,
    shared_bytes: usize,
    stream: hipStream_t,
) -> Status {
    entry(|| {
        let (stream, launch) = prepare(stub, shape(grid, block, shared_bytes), &list, stream)?;
        submit::asynchronous(&stream, Command::Launch(launch))
    })
}

/// What stands between `<<<` and `>>>`.
struct Configuration {
    grid: dim3,
    block: dim3,
    shared_bytes: usize,
    stream: hipStream_t,
    /// From `hipSetupArgument`.
    arguments: Vec<u8>,
}

thread_local! {
    /// A stack, since computing an argument may launch too. It has no destructor, so static destructors can launch.
    static CONFIGURATIONS: RefCell<ManuallyDrop<SmallVec<[Configuration; 4]>>> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn __hipPushCallConfiguration(grid: dim3, block: dim3, shared_bytes: usize, stream: hipStream_t) -> Status {
    CONFIGURATIONS.with_borrow_mut(|stack| {
        stack.push(Configuration { grid, block, shared_bytes, stream, arguments: Vec::new() })
    });
    hipSuccess
}

fn pop_configuration() -> Result<Configuration> {
    CONFIGURATIONS.with_borrow_mut(|stack| stack.pop()).ok_or(Error::MissingConfiguration)
}

#[unsafe(no_mangle)]
extern "C" fn __hipPopCallConfiguration(
    grid: Out<dim3>,
    block: Out<dim3>,
    shared_bytes: Out<usize>,
    stream: Out<hipStream_t>,
) -> Status {
    entry_without_device(|| {
        let top = pop_configuration()?;
        grid.write(top.grid).and(block.write(top.block))?;
        shared_bytes.write(top.shared_bytes).and(stream.write(top.stream))
    })
}

// The oldest form: a configuration, then each argument, then the launch.

#[unsafe(no_mangle)]
extern "C" fn hipConfigureCall(grid: dim3, block: dim3, shared_bytes: usize, stream: hipStream_t) -> Status {
    __hipPushCallConfiguration(grid, block, shared_bytes, stream)
}

#[unsafe(no_mangle)]
extern "C" fn hipSetupArgument(argument: In<u8>, bytes: usize, offset: usize) -> Status {
    const MAX_ARGUMENT_BYTES: usize = 1 << 16;
    entry(|| {
        let end = offset.checked_add(bytes).filter(|&end| end <= MAX_ARGUMENT_BYTES).ok_or(Error::InvalidValue)?;
        CONFIGURATIONS.with_borrow_mut(|stack| {
            let packed = &mut stack.last_mut().ok_or(Error::MissingConfiguration)?.arguments;
            packed.resize(packed.len().max(end), 0);
            argument.slice(bytes).map(|bytes| packed[offset..end].copy_from_slice(bytes))
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipLaunchByPtr(stub: usize) -> Status {
    entry(|| {
        let top = pop_configuration();
        let (function, top) = (registry::kernel(stub)?, top?);
        let (stream, shape) = (streams::find(top.stream)?, shape(top.grid, top.block, top.shared_bytes));
        submit::asynchronous(
            &stream,
            Command::Launch(Launch::new(stream.device, function, shape, top.arguments.into())?),
        )
    })
}
