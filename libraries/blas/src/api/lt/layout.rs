//! What a layout descriptor says of a matrix.

use super::descriptors::LAYOUTS;
use crate::abi::*;
use crate::call::require_dimensions;
use crate::error::{Error, Result, require};
use crate::vendor::Vendor;
use crate::view::Operation;

#[derive(Clone, Copy)]
pub struct Layout {
    pub view: View,
    pub shape: [i64; 2],
    pub batches: u32,
}

impl Layout {
    pub fn read(vendor: Vendor, handle: usize) -> Result<Self> {
        let it = LAYOUTS.read(handle)?;
        let shape = [it.get(CUBLASLT_MATRIX_LAYOUT_ROWS), it.get(CUBLASLT_MATRIX_LAYOUT_COLS)];
        let (leading, batches) = (it.get(CUBLASLT_MATRIX_LAYOUT_LD), it.get(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT));
        let (order, mode) = (it.get(CUBLASLT_MATRIX_LAYOUT_ORDER), it.get(CUBLASLT_MATRIX_LAYOUT_BATCH_MODE));
        require_dimensions(&[shape[0], shape[1], batches])?;
        let is_planar = it.get(CUBLASLT_MATRIX_LAYOUT_PLANE_OFFSET) != 0;
        require((0..=1).contains(&order) && (0..=1).contains(&mode) && !is_planar, Error::NotSupported)?;
        require(leading >= shape[order as usize], Error::Size)?;
        let is_array = mode == CUBLASLT_BATCH_MODE_POINTER_ARRAY.into();
        let stride = if is_array || batches == 1 { 0 } else { it.get(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET) };
        let by_columns = View::new(0, vendor.data_type(it.get(CUBLASLT_MATRIX_LAYOUT_TYPE))?, leading);
        let view = if order == CUBLASLT_ORDER_ROW.into() { by_columns.transposed() } else { by_columns };
        Ok(Self { view: View { stride, is_array: is_array.into(), ..view }, shape, batches: batches as u32 })
    }

    pub fn at(self, address: usize) -> Self {
        Self { view: View { address: address as _, ..self.view }, ..self }
    }

    pub fn after(self, operation: Operation) -> Self {
        let shape = if operation == Operation::Plain { self.shape } else { [self.shape[1], self.shape[0]] };
        Self { view: self.view.after(operation), shape, ..self }
    }

    /// A single matrix serves a whole batch.
    pub fn in_batch_of(self, batches: u32) -> Result<View> {
        require(self.batches == batches || self.batches == 1 && self.view.is_array == 0, Error::Value)
            .map(|()| self.view)
    }
}
