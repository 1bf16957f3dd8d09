//! Descriptors, which are lists of attributes. Their values are checked when they are used.

use std::ffi::c_void;
use std::sync::Arc;

use hip_abi::handles::Handles;
use parking_lot::Mutex;

use super::attributes::{self, Attribute};
use crate::abi::*;
use crate::api::{In, Out, export};
use crate::error::{Error, Result, require};
use crate::vendor::{LACKING, Vendor};

/// The live descriptors of one kind.
pub struct Kind {
    attributes: &'static [Attribute],
    live: Handles<Mutex<Descriptor>>,
}

/// Each attribute's number and value.
#[derive(Clone)]
pub struct Descriptor(Vec<(u32, i64)>);

pub static LAYOUTS: Kind = Kind { attributes: attributes::LAYOUT, live: Handles::new() };
pub static MATMULS: Kind = Kind { attributes: attributes::MATMUL, live: Handles::new() };
pub static PREFERENCES: Kind = Kind { attributes: attributes::PREFERENCE, live: Handles::new() };
pub static TRANSFORMS: Kind = Kind { attributes: attributes::TRANSFORM, live: Handles::new() };

impl Descriptor {
    pub fn get(&self, attribute: u32) -> i64 {
        self.0.iter().find(|it| it.0 == attribute).expect("the table has each attribute that we read").1
    }

    fn set(&mut self, attribute: u32, value: i64) {
        self.0.iter_mut().filter(|it| it.0 == attribute).for_each(|it| it.1 = value);
    }
}

impl Kind {
    fn find(&self, handle: usize) -> Result<Arc<Mutex<Descriptor>>> {
        self.live.get(handle as *const c_void).ok_or(Error::Value)
    }

    pub fn read(&self, handle: usize) -> Result<Descriptor> {
        self.find(handle).map(|it| it.lock().clone())
    }

    fn create(&self, handle: &Out<*mut c_void>, values: &[(u32, i64)]) -> Result {
        handle.check()?;
        let mut descriptor = Descriptor(self.attributes.iter().map(|it| (it.0, it.3)).collect());
        values.iter().for_each(|&(attribute, value)| descriptor.set(attribute, value));
        handle.write(self.live.insert(Arc::new(Mutex::new(descriptor))))
    }

    fn destroy(&self, handle: usize) -> Result {
        require(handle == 0 || self.live.remove(handle as *const c_void).is_some(), Error::Value)
    }

    fn attribute(&self, vendor: Vendor, number: u32) -> Result<&Attribute> {
        let is_it = |it: &&Attribute| number != LACKING && number == if vendor == Vendor::Cuda { it.0 } else { it.1 };
        self.attributes.iter().find(is_it).ok_or(Error::Value)
    }

    fn set(&self, vendor: Vendor, handle: usize, number: u32, value: &In<u8>, bytes: usize) -> Result {
        let (descriptor, &(attribute, _, size, _)) = (self.find(handle)?, self.attribute(vendor, number)?);
        // hipBLASLt takes more than it needs.
        require(bytes == size || vendor == Vendor::Hip && bytes > size, Error::Value)?;
        let mut word = [0; 8];
        word[8 - size..].copy_from_slice(value.slice(size)?);
        descriptor.lock().set(attribute, i64::from_le_bytes(word) >> (64 - 8 * size));
        Ok(())
    }

    /// With no room for the value, it tells the size alone.
    fn get(
        &self,
        vendor: Vendor,
        handle: usize,
        number: u32,
        value: &Out<u8>,
        bytes: usize,
        written: &Out<usize>,
    ) -> Result {
        let (descriptor, &(attribute, _, size, _)) = (self.read(handle)?, self.attribute(vendor, number)?);
        if bytes == 0 {
            return written.write(size);
        }
        require(bytes >= size, Error::Value)?;
        value.write_slice(&descriptor.get(attribute).to_le_bytes()[..size])?;
        written.write_optional(size);
        Ok(())
    }
}

fn no_transpose(vendor: Vendor) -> i64 {
    if vendor == Vendor::Cuda { CUBLAS_OP_N } else { HIPBLAS_OP_N }.into()
}

export! {
    [Hip hipblasLtMatrixLayoutCreate, Cuda cublasLtMatrixLayoutCreate]
    |_| (layout: Out<*mut c_void>, data_type: i32, rows: i64, columns: i64, leading: i64) {
        LAYOUTS.create(&layout, &[
            (CUBLASLT_MATRIX_LAYOUT_TYPE, data_type.into()),
            (CUBLASLT_MATRIX_LAYOUT_ROWS, rows),
            (CUBLASLT_MATRIX_LAYOUT_COLS, columns),
            (CUBLASLT_MATRIX_LAYOUT_LD, leading),
        ])
    }

    [Hip hipblasLtMatmulDescCreate, Cuda cublasLtMatmulDescCreate]
    |vendor| (descriptor: Out<*mut c_void>, compute_type: i32, scale_type: i32) {
        MATMULS.create(&descriptor, &[
            (CUBLASLT_MATMUL_DESC_COMPUTE_TYPE, compute_type.into()),
            (CUBLASLT_MATMUL_DESC_SCALE_TYPE, scale_type.into()),
            (CUBLASLT_MATMUL_DESC_TRANSA, no_transpose(vendor)),
            (CUBLASLT_MATMUL_DESC_TRANSB, no_transpose(vendor)),
        ])
    }

    [Hip hipblasLtMatmulPreferenceCreate, Cuda cublasLtMatmulPreferenceCreate]
    |_| (preference: Out<*mut c_void>) { PREFERENCES.create(&preference, &[]) }

    [Hip hipblasLtMatrixTransformDescCreate, Cuda cublasLtMatrixTransformDescCreate]
    |vendor| (descriptor: Out<*mut c_void>, scale_type: i32) {
        TRANSFORMS.create(&descriptor, &[
            (CUBLASLT_MATRIX_TRANSFORM_DESC_SCALE_TYPE, scale_type.into()),
            (CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSA, no_transpose(vendor)),
            (CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSB, no_transpose(vendor)),
        ])
    }
}

/// The three functions that every kind has.
macro_rules! export_kind {
    ($kind:ident, $destroy:tt, $set:tt, $get:tt) => {
        export! {
            $destroy |_| (handle: usize) { $kind.destroy(handle) }
            $set |vendor| (handle: usize, number: u32, value: In<u8>, bytes: usize) {
                $kind.set(vendor, handle, number, &value, bytes)
            }
            $get |vendor| (handle: usize, number: u32, value: Out<u8>, bytes: usize, written: Out<usize>) {
                $kind.get(vendor, handle, number, &value, bytes, &written)
            }
        }
    };
}

export_kind! {
    LAYOUTS,
    [Hip hipblasLtMatrixLayoutDestroy, Cuda cublasLtMatrixLayoutDestroy],
    [Hip hipblasLtMatrixLayoutSetAttribute, Cuda cublasLtMatrixLayoutSetAttribute],
    [Hip hipblasLtMatrixLayoutGetAttribute, Cuda cublasLtMatrixLayoutGetAttribute]
}
export_kind! {
    MATMULS,
    [Hip hipblasLtMatmulDescDestroy, Cuda cublasLtMatmulDescDestroy],
    [Hip hipblasLtMatmulDescSetAttribute, Cuda cublasLtMatmulDescSetAttribute],
    [Hip hipblasLtMatmulDescGetAttribute, Cuda cublasLtMatmulDescGetAttribute]
}
export_kind! {
    PREFERENCES,
    [Hip hipblasLtMatmulPreferenceDestroy, Cuda cublasLtMatmulPreferenceDestroy],
    [Hip hipblasLtMatmulPreferenceSetAttribute, Cuda cublasLtMatmulPreferenceSetAttribute],
    [Hip hipblasLtMatmulPreferenceGetAttribute, Cuda cublasLtMatmulPreferenceGetAttribute]
}
export_kind! {
    TRANSFORMS,
    [Hip hipblasLtMatrixTransformDescDestroy, Cuda cublasLtMatrixTransformDescDestroy],
    [Hip hipblasLtMatrixTransformDescSetAttribute, Cuda cublasLtMatrixTransformDescSetAttribute],
    [Hip hipblasLtMatrixTransformDescGetAttribute, Cuda cublasLtMatrixTransformDescGetAttribute]
}
