//! Has the driver build code, or takes what it built earlier from the disk cache.

use std::ffi::CString;
use std::ptr::null_mut;

use cl3::ext::{CL_PROGRAM_BINARIES, CL_PROGRAM_BUILD_LOG, cl_int};
use kernel_fit::Code;
use opencl_devices::{host, log};

use super::{Class, Context, Object};
use crate::cache::{self, Key};

/// An error is the driver's log.
type Result<T> = std::result::Result<T, String>;

struct Program(Object);

pub(super) fn explain(status: cl_int) -> String {
    cl3::error_codes::error_text(status).to_owned()
}

fn key(context: &Context, code: &Code, options: &str) -> Key {
    let device = context.info;
    Key::of((code, options, &device.name, &device.platform, &device.driver_version, &device.compiler_options))
}

pub(super) fn is_cached(context: &Context, code: &Code, options: &str) -> bool {
    cache::load(key(context, code, options)).is_some()
}

/// Gives the kernel of that name, if the cache has it.
pub(super) fn load(context: &Context, code: &Code, options: &str, name: &str) -> Option<Object> {
    let key = key(context, code, options);
    let kernel = Program::from_binary(context, &cache::load(key)?).and_then(|it| it.build(context, options, name));
    kernel.inspect_err(|why| log!("the driver refuses the cached kernel {key}: {why}")).ok()
}

pub(super) fn build(context: &Context, code: &Code, options: &str, name: &str) -> Result<Object> {
    let program = Program::from_code(context, code)?;
    let kernel = program.build(context, options, name)?;
    cache::store(key(context, code, options), || program.binary());
    Ok(kernel)
}

impl Program {
    fn from_code(context: &Context, code: &Code) -> Result<Self> {
        let created = match code {
            Code::Source(source) => cl3::program::create_program_with_source(context.object.raw(), &[source]),
            Code::Spirv(words) => {
                cl3::program::create_program_with_il(context.object.raw(), bytemuck::cast_slice(words))
            }
        };
        // SAFETY: the program is new.
        Ok(Self(unsafe { Object::adopt(created.map_err(explain)?, Class::Program) }))
    }

    fn from_binary(context: &Context, binary: &[u8]) -> Result<Self> {
        let devices = [context.info.handle.id()];
        // SAFETY: the device is the context's, and the program is new.
        unsafe {
            let created = cl3::program::create_program_with_binary(context.object.raw(), &devices, &[binary]);
            Ok(Self(Object::adopt(created.map_err(explain)?, Class::Program)))
        }
    }

    /// Gives the kernel of that name.
    fn build(&self, context: &Context, options: &str, name: &str) -> Result<Object> {
        let text = |text: &str| CString::new(text).map_err(|error| error.to_string());
        let (options, name, device) = (&text(options)?, &text(name)?, context.info.handle.id());
        let build = || cl3::program::build_program(self.0.raw(), &[device], options, None, null_mut());
        // SAFETY: it only calls the driver, which may run earlier launches while it waits for its compiler.
        let built = host::building(|| unsafe { host::until_kernel_fault(build) });
        built.ok_or("an earlier kernel has faulted")?.map_err(|status| {
            let log = cl3::program::get_program_build_info(self.0.raw(), device, CL_PROGRAM_BUILD_LOG);
            format!("{}\n{}", explain(status), log.map(String::from).unwrap_or_default())
        })?;
        let raw = cl3::kernel::create_kernel(self.0.raw(), name).map_err(explain)?;
        // SAFETY: the kernel is new.
        Ok(unsafe { Object::adopt(raw, Class::Kernel) })
    }

    fn binary(&self) -> std::io::Result<Vec<u8>> {
        let binaries = cl3::program::get_program_info(self.0.raw(), CL_PROGRAM_BINARIES).map(Vec::<Vec<u8>>::from);
        let binary = binaries.ok().and_then(|mut binaries| binaries.pop()).filter(|binary| !binary.is_empty());
        binary.ok_or_else(|| std::io::Error::other("the driver gives out no binary"))
    }
}
