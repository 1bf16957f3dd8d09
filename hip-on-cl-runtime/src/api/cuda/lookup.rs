//! Finding the driver API's functions by name, in the form that a release of CUDA gave them.

use super::VERSION;
use super::boundary::driver_entry;
use super::prelude::*;
use crate::api::lookup::{exported, wants_per_thread};
use crate::error::ensure;

/// Names, releases and symbols, with the forms of each name from the oldest.
const FORMS: &[(&str, i32, &str)] = include!(concat!(env!("OUT_DIR"), "/forms.rs"));

type Answer = Out<*mut c_void>;

/// A name that is not there is no error. Both APIs take the same flags, and give the outcomes the same numbers.
pub fn cudaGetDriverEntryPointByVersion(
    name: In<c_char>,
    function: Answer,
    release: i32,
    flags: u64,
    outcome: Out<CUdriverProcAddressQueryResult>,
) -> Result<()> {
    look_up(&name, &function, release, flags).map(|it| outcome.write_optional(it))
}

fn look_up(name: &In<c_char>, function: &Answer, release: i32, flags: u64) -> Result<CUdriverProcAddressQueryResult> {
    let (name, is_per_thread) = (name.text()?.to_string_lossy(), wants_per_thread(flags)?);
    function.write(null_mut()).and(valid(release <= VERSION))?;
    let forms = || FORMS.iter().filter(|form| form.0 == name);
    let Some((.., symbol)) = forms().rfind(|form| form.1 <= release) else {
        return Ok(forms()
            .next()
            .map_or(CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND, |_| CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT));
    };
    let suffixes: &[&str] = if is_per_thread { &["_ptds", "_ptsz", ""] } else { &[""] };
    let found = suffixes.iter().find_map(|suffix| exported(format!("{symbol}{suffix}")));
    function.write(found.ok_or(Error::Unknown)?).map(|()| CU_GET_PROC_ADDRESS_SUCCESS)
}

pub fn cudaGetDriverEntryPoint(name: In<c_char>, function: Answer, flags: u64, outcome: Out<u32>) -> Result<()> {
    look_up(&name, &function, VERSION, flags).map(|it| outcome.write_optional(it))
}

/// A program finds `cuInit` so, and needs no device for that.
#[unsafe(no_mangle)]
pub extern "C" fn cuGetProcAddress_v2(
    name: In<c_char>,
    function: Answer,
    release: i32,
    flags: u64,
    outcome: Out<u32>,
) -> CUresult {
    driver_entry("cuGetProcAddress", &mut || {
        look_up(&name, &function, release, flags).map(|it| outcome.write_optional(it))
    })
}

/// The first form has only its status to tell that a name is not there.
#[unsafe(no_mangle)]
extern "C" fn cuGetProcAddress(name: In<c_char>, function: Answer, release: i32, flags: u64) -> CUresult {
    driver_entry("cuGetProcAddress", &mut || {
        ensure(look_up(&name, &function, release, flags)? == CU_GET_PROC_ADDRESS_SUCCESS, Error::NotFound)
    })
}
