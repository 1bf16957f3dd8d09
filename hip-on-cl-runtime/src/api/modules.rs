//! Modules, and libraries, which are the same under another name. Options tune AMD's code generator, and are ignored:
//! in C's calling convention a function may leave out its last arguments.

use std::ffi::c_char;
use std::sync::Arc;

use hip_abi::handles::Handles;
use hip_abi::*;

use super::textures::references;
use super::{In, Out, entry, functions};
use crate::code::Module;
use crate::device::Device;
use crate::error::{Error, Result, Status, ensure, valid};
use crate::stream::completion;

static MODULES: Handles<Module> = Handles::new();

pub fn handle(module: &Arc<Module>) -> hipModule_t {
    MODULES.handle_of(module)
}

pub fn find(handle: hipModule_t) -> Result<Arc<Module>> {
    MODULES.get(handle).ok_or(Error::InvalidHandle)
}

fn symbol_name(name: &In<c_char>) -> Result<&str> {
    valid(!name.text()?.is_empty())?;
    name.text()?.to_str().or(Err(Error::NotFound))
}

/// Defines one function under several names.
macro_rules! synonyms {
    ($($name:ident)+ ; $arguments:tt $body:block) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name $arguments -> Status {
            entry(|| $body)
        }
    )+};
}

synonyms! {
    hipModuleLoad hipLibraryLoadFromFile; (handle: Out<hipModule_t>, path: In<c_char>) {
        handle.check()?;
        handle.write(MODULES.insert(Module::from_file(path.path()?)?))
    }
}

synonyms! {
    hipModuleLoadData hipModuleLoadDataEx hipModuleLoadFatBinary hipLibraryLoadData;
    (handle: Out<hipModule_t>, image: usize) {
        handle.check()?;
        handle.write(MODULES.insert(Module::from_memory(image)?))
    }
}

synonyms! {
    hipModuleUnload hipLibraryUnload; (handle: hipModule_t) {
        ensure(!handle.is_null(), Error::InvalidHandle).and(completion::may_wait())?;
        let module = MODULES.remove(handle).ok_or(Error::NotFound)?;
        // Its kernels may still be using its variables.
        Device::opened().try_for_each(completion::drain_device)?;
        functions::forget_module(&module);
        references::forget_module(&module);
        Ok(())
    }
}

synonyms! {
    hipModuleGetFunction hipLibraryGetKernel; (function: Out<hipFunction_t>, handle: hipModule_t, name: In<c_char>) {
        let name = function.check().and(symbol_name(&name))?;
        function.write(functions::handle(&find(handle)?.function(name).ok_or(Error::NotFound)?))
    }
}

synonyms! {
    hipModuleGetFunctionCount hipLibraryGetKernelCount; (count: Out<u32>, handle: hipModule_t) {
        count.write(find(handle)?.bundle().kernels.len() as u32)
    }
}

#[unsafe(no_mangle)]
extern "C" fn hipModuleGetGlobal(
    pointer: Out<usize>,
    bytes: Out<usize>,
    handle: hipModule_t,
    name: In<c_char>,
) -> Status {
    entry(|| {
        let name = valid(!pointer.is_null() || !bytes.is_null()).and(symbol_name(&name))?;
        let (address, size) = find(handle)?.variable(name, Device::current()?)?;
        pointer.write_optional(address);
        bytes.write_optional(size);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipModuleGetTexRef(reference: Out<usize>, handle: hipModule_t, name: In<c_char>) -> Status {
    entry(|| {
        let name = reference.check().and(symbol_name(&name))?;
        reference.write(references::of_module(&find(handle)?, name)?)
    })
}
