//! Finding the API's functions by name.

use std::ffi::{CString, c_char, c_void};

use hip_abi::*;

use super::{In, Out, entry};
use crate::error::{Error, Result, Status, valid};
use crate::thread;

/// The suffix of functions whose structs changed in HIP 6.
const REVISED: &str = "R0600";
const PER_THREAD: &str = "_spt";

pub fn exported(name: String) -> Option<*mut c_void> {
    let name = CString::new(name).ok()?;
    // SAFETY: the names are C strings, and this library, which is loaded, is never unloaded.
    let function = unsafe {
        let library = libc::dlopen(c"libhipspv.so".as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD);
        libc::dlsym(library, name.as_ptr())
    };
    (!function.is_null()).then_some(function)
}

pub fn wants_per_thread(flags: u64) -> Result<bool> {
    valid(flags <= hipEnablePerThreadDefaultStream.into())?;
    Ok(match flags as u32 {
        hipEnableDefault => thread::PER_THREAD_DEFAULT.get(),
        flag => flag == hipEnablePerThreadDefaultStream,
    })
}

/// Both functions take the same flags, and give their results the same numbers.
fn look_up(name: &In<c_char>, function: &Out<*mut c_void>, flags: u64, result: &Out<u32>) -> Result<()> {
    let name = name.text()?.to_string_lossy();
    let is_per_thread = function.write(std::ptr::null_mut()).and(wants_per_thread(flags))?;
    let suffixes = [if is_per_thread { PER_THREAD } else { "" }, REVISED, ""];
    let found = suffixes.into_iter().filter(|_| name.starts_with("hip")).find_map(|it| exported(format!("{name}{it}")));
    result.write_optional(found.map_or(HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND, |_| HIP_GET_PROC_ADDRESS_SUCCESS));
    function.write(found.ok_or(Error::InvalidValue)?)
}

#[unsafe(no_mangle)]
extern "C" fn hipGetProcAddress(
    name: In<c_char>,
    function: Out<*mut c_void>,
    _version: i32,
    flags: u64,
    result: Out<hipDriverProcAddressQueryResult>,
) -> Status {
    entry(|| look_up(&name, &function, flags, &result))
}

#[unsafe(no_mangle)]
extern "C" fn hipGetDriverEntryPoint(
    name: In<c_char>,
    function: Out<*mut c_void>,
    flags: u64,
    result: Out<hipDriverEntryPointQueryResult>,
) -> Status {
    entry(|| look_up(&name, &function, flags, &result))
}
