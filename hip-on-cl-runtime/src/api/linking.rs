//! Linking relocatable device code. Options tune AMD's code generator, and are ignored.

use std::ffi::c_char;
use std::sync::Arc;

use hip_abi::handles::Handles;
use hip_abi::*;
use jit::Linker;
use opencl_devices::complain;
use parking_lot::Mutex;

use super::{In, Out, entry};
use crate::error::{Error, Result, Status, valid};

static LINKERS: Handles<Mutex<Linker>> = Handles::new();

fn find(handle: hipLinkState_t) -> Result<Arc<Mutex<Linker>>> {
    LINKERS.get(handle).ok_or(Error::InvalidHandle)
}

fn add(handle: hipLinkState_t, kind: hipJitInputType, input: Vec<u8>) -> Result<()> {
    valid((hipJitInputLLVMBitcode..=hipJitInputSpirv).contains(&kind) && !input.is_empty())?;
    find(handle).map(|linker| linker.lock().add(input))
}

#[unsafe(no_mangle)]
extern "C" fn hipLinkCreate(
    count: u32,
    options: In<hipJitOption>,
    values: In<usize>,
    handle: Out<hipLinkState_t>,
) -> Status {
    entry(|| {
        options.slice(count as usize).and(values.slice(count as usize)).and(handle.check())?;
        handle.write(LINKERS.insert(Arc::default()))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipLinkAddData(handle: hipLinkState_t, kind: hipJitInputType, data: In<u8>, bytes: usize) -> Status {
    entry(|| add(handle, kind, data.slice(bytes)?.to_vec()))
}

#[unsafe(no_mangle)]
extern "C" fn hipLinkAddFile(handle: hipLinkState_t, kind: hipJitInputType, path: In<c_char>) -> Status {
    entry(|| add(handle, kind, std::fs::read(path.path()?).or(Err(Error::FileNotFound))?))
}

#[unsafe(no_mangle)]
extern "C" fn hipLinkComplete(handle: hipLinkState_t, image: Out<*const u8>, bytes: Out<usize>) -> Status {
    entry(|| {
        let linker = image.check().and(bytes.check()).and(find(handle))?;
        let mut linker = linker.lock();
        let linked =
            linker.complete().inspect_err(|log| complain!("cannot link: {log}")).or(Err(Error::InvalidImage))?;
        image.write(linked.as_ptr()).and(bytes.write(linked.len()))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipLinkDestroy(handle: hipLinkState_t) -> Status {
    entry(|| LINKERS.remove(handle).map(drop).ok_or(Error::InvalidValue))
}
