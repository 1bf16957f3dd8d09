//! The calls that clang puts in each object's constructor and destructor.

use std::ffi::{c_char, c_void};
use std::mem::ManuallyDrop;
use std::sync::Arc;

use hip_abi::handles::Handles;

use super::boundary::entry_without_device;
use super::{In, Out};
use crate::code::Identity;
use crate::code::registry::{self, Image};
use crate::device::Device;
use crate::error::{Error, Result};
use crate::stream::completion;
use crate::{lifecycle, process};

pub static IMAGES: Handles<Image> = Handles::new();

#[repr(C)]
struct Wrapper {
    magic: u32,
    version: u32,
    bundle: usize,
}

#[unsafe(no_mangle)]
extern "C" fn __hipRegisterFatBinary(wrapper: In<Wrapper>) -> *mut c_void {
    lifecycle::watch_main_thread();
    // SAFETY: the bundle lies in the object that announces it, which withdraws it before it is unloaded.
    wrapper.get().map_or(std::ptr::null_mut(), |wrapper| IMAGES.insert(unsafe { Image::add(wrapper.bundle) }))
}

#[unsafe(no_mangle)]
extern "C" fn __hipUnregisterFatBinary(image: *mut c_void) {
    // At exit the code stays loaded, and a later static destructor may still launch it.
    if process::is_ending() {
        return;
    }
    if let Some(module) = IMAGES.remove(image).and_then(|image| image.remove()) {
        super::functions::forget_module(&module);
        // Its kernels may still be using its variables. The wait needs a thread of its own: `dlclose` holds the
        // loader's lock, which a driver may need to run them. Without a thread, the module stays for good.
        let module = ManuallyDrop::new(module);
        _ = std::thread::Builder::new().name("hipspv unload".into()).spawn(move || {
            Device::opened().for_each(|device| _ = completion::drain_device(device));
            drop(ManuallyDrop::into_inner(module));
        });
    }
}

fn named(image: *mut c_void, name: &In<c_char>) -> Result<(Arc<Image>, String)> {
    Ok((IMAGES.get(image).ok_or(Error::InvalidHandle)?, name.text()?.to_string_lossy().into_owned()))
}

#[unsafe(no_mangle)]
extern "C" fn __hipRegisterFunction(image: *mut c_void, stub: usize, name: In<c_char>) {
    if let Ok((image, name)) = named(image, &name) {
        image.add_kernel(stub, name);
    }
}

#[unsafe(no_mangle)]
extern "C" fn __hipRegisterVar(image: *mut c_void, host_address: usize, name: In<c_char>) {
    if let Ok((image, name)) = named(image, &name) {
        image.add_variable(host_address, name);
    }
}

/// A texture or surface reference is a variable like any other.
#[unsafe(no_mangle)]
extern "C" fn __hipRegisterTexture(image: *mut c_void, reference: usize, name: In<c_char>) {
    __hipRegisterVar(image, reference, name);
}

#[unsafe(no_mangle)]
extern "C" fn __hipRegisterSurface(image: *mut c_void, reference: usize, name: In<c_char>) {
    __hipRegisterVar(image, reference, name);
}

/// The host reaches a `__managed__` variable through `pointer`, and may do so before its first call.
#[unsafe(no_mangle)]
extern "C" fn __hipRegisterManagedVar(image: *mut c_void, pointer: Out<usize>, initial: usize, name: In<c_char>) {
    // With no device, the host still finds the variable.
    pointer.write_optional(initial);
    entry_without_device(|| {
        let (image, name) = named(image, &name)?;
        image.add_variable(initial, name.clone());
        lifecycle::start()?;
        let (address, _) = registry::variable(initial, Device::current()?)?;
        image.add_variable(address, name);
        pointer.write(address)
    });
}

/// For hiprtc, whose code must agree with the program's. The capability is 0 if none was recorded.
#[unsafe(no_mangle)]
extern "C" fn __hipspvGetIdentity(warp_size: Out<u32>, capability: Out<u32>) {
    let identity = Identity::of_program();
    warp_size.write_optional(identity.warp_size);
    capability.write_optional(identity.capability.unwrap_or(0));
}
