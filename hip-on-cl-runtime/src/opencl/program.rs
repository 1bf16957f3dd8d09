//! Has the driver build code, or takes what it built earlier from the disk cache.

use std::ffi::{CStr, CString, c_void};
use std::ptr::null_mut;
use std::sync::LazyLock;

use cl3::ext::{CL_PROGRAM_BINARIES, CL_PROGRAM_BUILD_LOG, cl_int};
use kernel_cache::{Cache, Key};
use kernel_fit::Code;
use opencl_devices::{complain, log};

use super::{Context, Object};

static CACHE: LazyLock<Option<Cache>> = LazyLock::new(|| {
    let cache = Cache::from_environment().inspect_err(|why| complain!("kernels are not cached: {why}"));
    cache.ok().filter(|cache| cache.limit > 0)
});

/// An error is the driver's log.
type Result<T> = std::result::Result<T, String>;

struct Program(Object);

pub(super) struct Built {
    pub kernel: Object,
    pub from_cache: bool,
}

pub(super) fn explain(status: cl_int) -> String {
    cl3::error_codes::error_text(status).to_owned()
}

pub(super) fn build(context: &Context, code: &Code, options: &str, name: &str) -> Result<Built> {
    let text = |text: &str| CString::new(text).map_err(|error| error.to_string());
    let (options, name, device) = (text(options)?, text(name)?, context.info);
    let key = Key::of((code, &options, &device.name, &device.platform, &device.driver_version));
    let cache = CACHE.as_ref();

    if let Some(binary) = cache.and_then(|cache| cache.load(key)) {
        match Program::from_binary(context, &binary).and_then(|program| program.build(context, &options, &name)) {
            Ok(kernel) => return Ok(Built { kernel, from_cache: true }),
            Err(why) => log!("the driver refuses the cached kernel {key}: {why}"),
        }
    }
    let program = Program::from_code(context, code)?;
    let kernel = program.build(context, &options, &name)?;
    if let Some(cache) = cache
        && let Err(why) = cache.prepare().and_then(|()| cache.store(key, &program.binary()?))
    {
        log!("cannot cache a kernel in {}: {why}", cache.dir.display());
    }
    Ok(Built { kernel, from_cache: false })
}

impl Program {
    fn adopt(created: std::result::Result<*mut c_void, cl_int>) -> Result<Self> {
        Ok(Self(Object { raw: created.map_err(explain)?, release: |raw| cl!(clReleaseProgram(raw)) }))
    }

    fn from_code(context: &Context, code: &Code) -> Result<Self> {
        Self::adopt(match code {
            Code::Source(source) => cl3::program::create_program_with_source(context.object.raw, &[source]),
            Code::Spirv(words) => {
                let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_ne_bytes()).collect();
                cl3::program::create_program_with_il(context.object.raw, &bytes)
            }
        })
    }

    fn from_binary(context: &Context, binary: &[u8]) -> Result<Self> {
        let devices = [context.info.handle.id()];
        // SAFETY: the device is the context's.
        Self::adopt(unsafe { cl3::program::create_program_with_binary(context.object.raw, &devices, &[binary]) })
    }

    /// Gives the kernel of that name.
    fn build(&self, context: &Context, options: &CStr, name: &CStr) -> Result<Object> {
        let device = context.info.handle.id();
        cl3::program::build_program(self.0.raw, &[device], options, None, null_mut()).map_err(|status| {
            let log = cl3::program::get_program_build_info(self.0.raw, device, CL_PROGRAM_BUILD_LOG);
            format!("{}\n{}", explain(status), log.map(String::from).unwrap_or_default())
        })?;
        let raw = cl3::kernel::create_kernel(self.0.raw, name).map_err(explain)?;
        Ok(Object { raw, release: |raw| cl!(clReleaseKernel(raw)) })
    }

    fn binary(&self) -> std::io::Result<Vec<u8>> {
        let binaries = cl3::program::get_program_info(self.0.raw, CL_PROGRAM_BINARIES).map(Vec::<Vec<u8>>::from);
        let binary = binaries.ok().and_then(|mut binaries| binaries.pop()).filter(|binary| !binary.is_empty());
        binary.ok_or_else(|| std::io::Error::other("the driver gives out no binary"))
    }
}
