//! Writing a word of memory in a stream's order, and holding a stream until a word has a value.

use hip_abi::*;

use super::{In, entry, streams};
use crate::error::{Error, Result, Status, valid};
use crate::memory;
use crate::submit::{self, Command, ValueWait};
use crate::transfer::Fill;

fn write(address: usize, value: &[u8]) -> Result<Command> {
    Fill::linear(address, value.len(), value).map(Command::Fill)
}

fn wait(address: usize, bytes: usize, value: u64, flags: u32, mask: u64) -> Result<Command> {
    let place = memory::find(address).filter(|place| place.room() >= bytes).ok_or(Error::InvalidValue)?;
    let passes: fn(u64, u64, u64) -> bool = match flags {
        hipStreamWaitValueGte => |word, value, mask| word & mask >= value,
        hipStreamWaitValueEq => |word, value, mask| word & mask == value,
        hipStreamWaitValueAnd => |word, value, mask| word & mask & value != 0,
        hipStreamWaitValueNor => |word, value, mask| !(word | value) & mask != 0,
        _ => return Err(Error::InvalidValue),
    };
    Ok(Command::WaitValue(ValueWait { place, bytes, mask, value, passes }))
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamWriteValue32(stream: hipStream_t, address: usize, value: u32, _flags: u32) -> Status {
    entry(|| submit::asynchronous(&streams::find(stream)?, write(address, &value.to_ne_bytes())?))
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamWriteValue64(stream: hipStream_t, address: usize, value: u64, _flags: u32) -> Status {
    entry(|| submit::asynchronous(&streams::find(stream)?, write(address, &value.to_ne_bytes())?))
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamWaitValue32(stream: hipStream_t, address: usize, value: u32, flags: u32, mask: u32) -> Status {
    entry(|| submit::asynchronous(&streams::find(stream)?, wait(address, 4, value.into(), flags, mask.into())?))
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamWaitValue64(stream: hipStream_t, address: usize, value: u64, flags: u32, mask: u64) -> Status {
    entry(|| submit::asynchronous(&streams::find(stream)?, wait(address, 8, value, flags, mask)?))
}

/// The commands of a batch. Its barriers and flushes need none, as a stream's commands are in order.
pub fn batch(operations: &[hipStreamBatchMemOpParams]) -> Result<Vec<Command>> {
    const MAX_OPERATIONS: usize = 256;
    valid((1..=MAX_OPERATIONS).contains(&operations.len()))?;
    let command = |operation: &hipStreamBatchMemOpParams| {
        // SAFETY: waits and writes are laid out alike, and any bits are valid in their members.
        let (it, value) = unsafe { (operation.waitValue, operation.waitValue.__bindgen_anon_1.value64) };
        let (address, half) = (it.address.addr(), value as u32);
        Some(match it.operation {
            hipStreamMemOpWaitValue32 => wait(address, 4, half.into(), it.flags, u32::MAX.into()),
            hipStreamMemOpWaitValue64 => wait(address, 8, value, it.flags, u64::MAX),
            hipStreamMemOpWriteValue32 => write(address, &half.to_ne_bytes()),
            hipStreamMemOpWriteValue64 => write(address, &value.to_ne_bytes()),
            hipStreamMemOpBarrier | hipStreamMemOpFlushRemoteWrites => return None,
            _ => Err(Error::InvalidValue),
        })
    };
    operations.iter().filter_map(command).collect()
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamBatchMemOp(
    stream: hipStream_t,
    count: u32,
    operations: In<hipStreamBatchMemOpParams>,
    flags: u32,
) -> Status {
    entry(|| {
        valid(flags == 0 && !stream.is_null())?;
        let stream = streams::find(stream)?;
        batch(operations.slice(count as usize)?)?
            .into_iter()
            .try_for_each(|command| submit::asynchronous(&stream, command))
    })
}
