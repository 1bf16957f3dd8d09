//! The exported functions. Each turns C's arguments into descriptors, and leaves the rest to an operation.

/// Exports each function under both vendors' prefixes, or after `only` under one. Names between bars share a body,
/// which gives a `Result`.
macro_rules! export {
    (only $vendor:ident, $prefix:expr; $(fn $($name:ident)|+ ($($parameter:tt)*) $body:block)*) => {
        $(export!(@names $vendor, $prefix, [$($name)+], ($($parameter)*), $body);)*
    };
    (@names $vendor:ident, $prefix:expr, [$($name:ident)+], $parameters:tt, $body:block) => {
        $(const _: () = {
            #[unsafe(export_name = concat!($prefix, stringify!($name)))]
            extern "C" fn function $parameters -> u32 {
                $crate::api::entry($crate::error::Vendor::$vendor, || $body)
            }
        };)+
    };
    (fn $($functions:tt)*) => {
        export!(only Hip, "hipsparse"; fn $($functions)*);
        export!(only Cuda, "cusparse"; fn $($functions)*);
    };
}

/// Runs a macro for each of the letters that the older functions have for their types.
macro_rules! for_each_type {
    ($exports:ident) => {
        $exports!("S", hip_abi::HIP_R_32F);
        $exports!("D", hip_abi::HIP_R_64F);
        $exports!("C", hip_abi::HIP_C_32F);
        $exports!("Z", hip_abi::HIP_C_64F);
    };
}

/// As `export`, with such a letter after the prefix.
macro_rules! export_typed {
    ($letter:literal: $($functions:tt)*) => {
        export!(only Hip, concat!("hipsparse", $letter); $($functions)*);
        export!(only Cuda, concat!("cusparse", $letter); $($functions)*);
    };
}

mod context;
mod conversions;
mod descriptors;
mod factorisation;
mod products;
mod solve;
mod spgemm;

use std::ffi::c_void;
use std::sync::Arc;

use hip_abi::boundary::{self, ApiError};
use hip_abi::handles::Handles;
use parking_lot::Mutex;

use crate::abi::Scalar;
use crate::error::{Error, Result, Vendor};
use crate::queue::Queue;
use crate::types::DataType;

type Handle = *const c_void;
type Out<T> = boundary::Out<T, Error>;
/// A scalar, in the memory that the pointer mode names.
type Factor = boundary::In<u8, Error>;

/// What an operation without work space asks for.
const NO_BUFFER: usize = 16;

fn entry(vendor: Vendor, body: impl FnOnce() -> Result) -> u32 {
    boundary::catch_panic(body).map_or_else(|error| error.status_for(vendor), |()| Error::SUCCESS)
}

fn scalars(queue: &Queue, kind: DataType, alpha: &Factor, beta: &Factor) -> Result<[Scalar; 2]> {
    Ok([queue.scalar(alpha, kind.bytes())?, queue.scalar(beta, kind.bytes())?])
}

/// The live objects of one kind.
struct Table<T>(Handles<Mutex<T>>);

impl<T> Table<T> {
    const fn new() -> Self {
        Self(Handles::new())
    }

    fn create(&self, handle: &Out<Handle>, object: T) -> Result {
        handle.check()?;
        handle.write(self.0.insert::<c_void>(Arc::new(Mutex::new(object))))
    }

    fn destroy(&self, handle: Handle) -> Result {
        self.0.remove(handle).map(drop).ok_or(if handle.is_null() { Error::NothingToDestroy } else { Error::Invalid })
    }

    /// For the descriptors of operations, of which both vendors destroy a null one.
    fn destroy_any(&self, handle: Handle) -> Result {
        if handle.is_null() { Ok(()) } else { self.destroy(handle) }
    }

    fn with<R>(&self, handle: Handle, action: impl FnOnce(&mut T) -> Result<R>) -> Result<R> {
        action(&mut self.0.get(handle).ok_or(Error::Invalid)?.lock())
    }

    fn set(&self, handle: Handle, change: impl FnOnce(&mut T)) -> Result {
        self.with(handle, |object| {
            change(object);
            Ok(())
        })
    }

    fn check(&self, handle: Handle) -> Result {
        self.set(handle, |_| ())
    }
}

impl<T: Clone> Table<T> {
    fn get(&self, handle: Handle) -> Result<T> {
        self.with(handle, |object| Ok(object.clone()))
    }
}
