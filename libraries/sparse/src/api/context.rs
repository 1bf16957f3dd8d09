//! Handles, versions and the texts of statuses.

use std::ffi::{CStr, CString, c_char};
use std::sync::LazyLock;

use library_support::{Stream, current_device, device_facts};

use super::{Handle, Out, Table};
use crate::abi::*;
use crate::error::{Error, Result, Vendor};
use crate::queue::Queue;
use crate::types::flag;

pub static QUEUES: Table<Queue> = Table::new();

/// For the functions that are older than the generic API.
pub fn classic_queue(handle: Handle) -> Result<Queue> {
    QUEUES.get(handle).or(Err(Error::Uninitialised))
}

fn create(handle: &Out<Handle>, vendor: Vendor) -> Result {
    handle.check()?;
    let is_cpu = device_facts(current_device()?)?.is_cpu;
    QUEUES.create(
        handle,
        Queue { stream: Stream::default(), has_device_scalars: false, is_cpu, vendor, gate: Gate::OPEN },
    )
}

export! {
    fn Destroy(handle: Handle) { QUEUES.destroy(handle) }
    fn SetStream(handle: Handle, stream: Stream) { QUEUES.set(handle, |it| it.stream = stream) }
    fn GetStream(handle: Handle, stream: Out<Stream>) { stream.write(QUEUES.get(handle)?.stream) }
    fn GetPointerMode(handle: Handle, mode: Out<u32>) { mode.write(QUEUES.get(handle)?.has_device_scalars.into()) }

    fn SetPointerMode(handle: Handle, mode: u32) {
        let is_on_device = flag(mode)?;
        QUEUES.set(handle, |it| it.has_device_scalars = is_on_device)
    }
}

export! {
    only Hip, "hipsparse";
    fn Create(handle: Out<Handle>) { create(&handle, Vendor::Hip) }

    fn GetVersion(handle: Handle, version: Out<u32>) {
        QUEUES.check(handle)?;
        version.write(hipsparseVersionMajor * 100_000 + hipsparseVersionMinor * 100 + hipsparseVersionPatch)
    }

    fn GetGitRevision(handle: Handle, revision: Out<c_char>) {
        QUEUES.check(handle)?;
        revision.write_text(concat!("hipspv ", env!("CARGO_PKG_VERSION")), 64)
    }
}

export! {
    only Cuda, "cusparse";
    fn Create(handle: Out<Handle>) { create(&handle, Vendor::Cuda) }

    fn GetVersion(handle: Handle, version: Out<u32>) {
        QUEUES.check(handle)?;
        version.write(CUSPARSE_VERSION)
    }

    fn GetProperty(property: u32, value: Out<u32>) {
        let parts = [CUSPARSE_VER_MAJOR, CUSPARSE_VER_MINOR, CUSPARSE_VER_PATCH];
        value.write(*parts.get(property as usize).ok_or(Error::Invalid)?)
    }
}

/// By number.
const STATUSES: [(&str, &CStr); 12] = [
    ("SUCCESS", c"success"),
    ("NOT_INITIALIZED", c"initialization error"),
    ("ALLOC_FAILED", c"out of memory"),
    ("INVALID_VALUE", c"invalid value"),
    ("ARCH_MISMATCH", c"architecture mismatch"),
    ("MAPPING_ERROR", c"texture memory mapping error"),
    ("EXECUTION_FAILED", c"kernel launch failure"),
    ("INTERNAL_ERROR", c"internal error"),
    ("MATRIX_TYPE_NOT_SUPPORTED", c"matrix type not supported"),
    ("ZERO_PIVOT", c"zero pivot"),
    ("NOT_SUPPORTED", c"operation not supported"),
    ("INSUFFICIENT_RESOURCES", c"insufficient resources"),
];
const UNKNOWN: &CStr = c"unrecognized error code";

macro_rules! export_texts {
    ($prefix:literal) => {
        const _: () = {
            #[unsafe(export_name = concat!($prefix, "GetErrorName"))]
            extern "C" fn name(status: u32) -> *const c_char {
                static NAMES: LazyLock<[CString; 12]> = LazyLock::new(|| {
                    let full = |name| format!("{}_STATUS_{name}", $prefix.to_uppercase());
                    STATUSES.map(|(name, _)| CString::new(full(name)).unwrap_or_default())
                });
                NAMES.get(status as usize).map_or(UNKNOWN, |it| it).as_ptr()
            }

            #[unsafe(export_name = concat!($prefix, "GetErrorString"))]
            extern "C" fn text(status: u32) -> *const c_char {
                STATUSES.get(status as usize).map_or(UNKNOWN, |it| it.1).as_ptr()
            }
        };
    };
}

export_texts!("hipsparse");
export_texts!("cusparse");
