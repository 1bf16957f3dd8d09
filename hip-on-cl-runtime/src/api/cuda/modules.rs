//! Modules, libraries and linking. A library is the same as its module.

use super::prelude::*;
use crate::api::{functions, modules};

pub use {
    cuLibraryEnumerateKernels as cuModuleEnumerateFunctions, cuLibraryEnumerateKernels as cudaLibraryEnumerateKernels,
};
pub use {
    cuLibraryGetGlobal as cuLibraryGetManaged, cuLibraryGetGlobal as cudaLibraryGetGlobal,
    cuLibraryGetGlobal as cudaLibraryGetManaged,
};
pub use {cuLibraryLoadData as cudaLibraryLoadData, cuLibraryLoadFromFile as cudaLibraryLoadFromFile};

/// Options tune NVIDIA's code generator, and are ignored. Those that ask for a log or a time get an empty one.
fn answer_options(count: u32, options: &In<CUjit_option>, values: &Out<usize>) -> Result<()> {
    let options = options.slice(count as usize)?;
    // SAFETY: the caller passed a value for each option.
    let given = unsafe { In::from_raw(values.as_ptr()) }.slice(options.len())?.to_vec();
    let value_of = |wanted| options.iter().position(|&it| it == wanted).map(|index| (index, given[index]));
    for (buffer, size) in [
        (CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES),
        (CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES),
    ] {
        if let (Some((_, log)), Some((index, 1..))) = (value_of(buffer), value_of(size)) {
            // SAFETY: the option's value is a buffer of that size.
            unsafe { Out::from_raw(log as *mut c_char) }.write_optional(0);
            values.write_at(index, 0)?;
        }
    }
    value_of(CU_JIT_WALL_TIME).map_or(Ok(()), |(index, _)| values.write_at(index, 0))
}

pub fn cuModuleLoadDataEx(
    module: Out<hipModule_t>,
    image: *const c_void,
    count: u32,
    options: In<CUjit_option>,
    values: Out<usize>,
) -> Result<()> {
    answer_options(count, &options, &values)?;
    hip!(hipModuleLoadData(module.as_ptr(), image))
}

#[allow(clippy::too_many_arguments)]
#[rustfmt::skip]
pub fn cuLibraryLoadData(
    library: Out<hipModule_t>, image: *const c_void, options: In<CUjit_option>, values: Out<usize>, count: u32,
    _hints: usize, _hint_values: usize, _hint_count: u32,
) -> Result<()> {
    cuModuleLoadDataEx(library, image, count, options, values)
}

#[allow(clippy::too_many_arguments)]
#[rustfmt::skip]
pub fn cuLibraryLoadFromFile(
    library: Out<hipModule_t>, path: *const c_char, options: In<CUjit_option>, values: Out<usize>, count: u32,
    _hints: usize, _hint_values: usize, _hint_count: u32,
) -> Result<()> {
    answer_options(count, &options, &values)?;
    hip!(hipModuleLoad(library.as_ptr(), path))
}

pub fn cuLibraryGetModule(module: Out<hipModule_t>, library: hipModule_t) -> Result<()> {
    modules::find(library).and_then(|_| module.write(library))
}

pub fn cuLibraryGetGlobal(
    pointer: Out<*mut c_void>,
    bytes: Out<usize>,
    library: hipModule_t,
    name: *const c_char,
) -> Result<()> {
    hip!(hipModuleGetGlobal(pointer.as_ptr(), bytes.as_ptr(), library, name))
}

pub fn cuLibraryEnumerateKernels(kernels: Out<hipFunction_t>, capacity: u32, library: hipModule_t) -> Result<()> {
    let module = modules::find(library)?;
    let found = module.bundle().kernels.iter().filter_map(|kernel| module.function(kernel.name));
    found
        .take(capacity as usize)
        .enumerate()
        .try_for_each(|(index, it)| kernels.write_at(index, functions::handle(&it)))
}

/// A kernel is built at its first launch.
pub fn cuModuleGetLoadingMode(mode: Out<CUmoduleLoadingMode>) -> Result<()> {
    mode.write(CU_MODULE_LAZY_LOADING)
}

pub fn cuLinkCreate_v2(
    count: u32,
    options: In<CUjit_option>,
    values: Out<usize>,
    state: Out<hipLinkState_t>,
) -> Result<()> {
    answer_options(count, &options, &values)?;
    hip!(hipLinkCreate(0, null_mut(), null_mut(), state.as_ptr()))
}

/// Whatever a program calls its input, that came from our compiler, and the linker tells its kind by its contents.
fn input_kind(kind: CUjitInputType) -> Result<hipJitInputType> {
    valid(kind < CU_JIT_NUM_INPUT_TYPES).map(|()| hipJitInputLLVMBitcode)
}

#[allow(clippy::too_many_arguments)]
#[rustfmt::skip]
pub fn cuLinkAddData_v2(
    state: hipLinkState_t, kind: CUjitInputType, data: *mut c_void, bytes: usize, name: *const c_char,
    count: u32, options: In<CUjit_option>, values: Out<usize>,
) -> Result<()> {
    answer_options(count, &options, &values)?;
    hip!(hipLinkAddData(state, input_kind(kind)?, data, bytes, name, 0, null_mut(), null_mut()))
}

#[rustfmt::skip]
pub fn cuLinkAddFile_v2(
    state: hipLinkState_t, kind: CUjitInputType, path: *const c_char,
    count: u32, options: In<CUjit_option>, values: Out<usize>,
) -> Result<()> {
    answer_options(count, &options, &values)?;
    hip!(hipLinkAddFile(state, input_kind(kind)?, path, 0, null_mut(), null_mut()))
}

pub fn cuLinkComplete(state: hipLinkState_t, image: Out<*mut c_void>, bytes: Out<usize>) -> Result<()> {
    let mut size = 0;
    hip!(hipLinkComplete(state, image.as_ptr(), &mut size)).map(|()| bytes.write_optional(size))
}

pub fn cuLinkDestroy(state: hipLinkState_t) -> Result<()> {
    hip!(hipLinkDestroy(state))
}
