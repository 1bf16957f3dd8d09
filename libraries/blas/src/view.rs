//! Matrices and vectors as the kernels see them. Transposing, taking a block or a triangle only changes the view.

use crate::abi::*;
use crate::error::{Error, Result, require};
use crate::scalar::{is_complex, real_part, size_of_type};

/// As a count of diagonals.
const ALL: i32 = i32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Plain,
    Transpose,
    Adjoint,
}

impl View {
    pub const NONE: Self = Self::new(0, TYPE_NONE, 0);

    /// One matrix, by columns.
    pub const fn new(address: usize, element: Type, leading: i64) -> Self {
        Self {
            address: address as _,
            offset: 0,
            stride: 0,
            row_step: 1,
            column_step: leading,
            row_curve: 0,
            column_curve: 0,
            below: ALL,
            above: ALL,
            type_: element,
            mirror: MIRROR_NONE,
            is_array: 0,
            is_conjugate: 0,
            is_unit: 0,
        }
    }

    /// It stores nothing.
    pub fn identity(element: Type) -> Self {
        Self { below: -1, above: -1, is_unit: 1, ..Self::new(0, element, 0) }
    }

    pub fn transposed(self) -> Self {
        Self {
            row_step: self.column_step,
            column_step: self.row_step,
            row_curve: self.column_curve,
            column_curve: self.row_curve,
            below: self.above,
            above: self.below,
            ..self
        }
    }

    pub fn conjugated_if(self, should: bool) -> Self {
        Self { is_conjugate: self.is_conjugate ^ i32::from(should && is_complex(self.type_)), ..self }
    }

    pub fn after(self, operation: Operation) -> Self {
        let view = if operation == Operation::Plain { self } else { self.transposed() };
        view.conjugated_if(operation == Operation::Adjoint)
    }

    /// The block that starts there. A triangle stays one only along the diagonal.
    pub fn from(self, row: i64, column: i64) -> Self {
        let moved = Self { offset: self.offset + row * self.row_step + column * self.column_step, ..self };
        if row == column { moved } else { moved.general() }
    }

    pub fn general(self) -> Self {
        Self { below: ALL, above: ALL, mirror: MIRROR_NONE, is_unit: 0, ..self }
    }

    pub fn triangle(self, is_upper: bool) -> Self {
        if is_upper { Self { below: 0, ..self } } else { Self { above: 0, ..self } }
    }

    pub fn unit_if(self, is_unit: bool) -> Self {
        Self { is_unit: is_unit.into(), ..self }
    }

    pub fn mirrored(self, mirror: Mirror) -> Self {
        Self { mirror, ..self }
    }

    /// Takes its columns for those of band storage, whose rows are the diagonals.
    pub fn banded(self, below: i64, above: i64) -> Self {
        let limit = |count: i64| count.min(ALL.into()) as i32;
        Self { offset: above, column_step: self.column_step - 1, below: limit(below), above: limit(above), ..self }
    }

    /// Takes its memory for a packed triangle of `n` columns.
    pub fn packed(self, is_upper: bool, n: i64) -> Self {
        let (column_step, column_curve) = if is_upper { (0, 1) } else { (n, -1) };
        Self { column_step, column_curve, ..self.triangle(is_upper) }
    }

    pub fn is_general(&self) -> bool {
        self.below == ALL && self.above == ALL
    }

    /// Whether it is neither packed nor in band storage.
    pub fn is_full(&self) -> bool {
        self.below.max(self.above) == ALL && self.row_curve == 0 && self.column_curve == 0
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        let place = |it: &Self| (it.address, it.offset, it.stride, it.row_step, it.column_step, it.type_);
        place(self) == place(other)
    }

    pub fn is_present(&self) -> bool {
        !self.address.is_null()
    }
}

/// Each is there, and aligned.
pub fn require_present(views: &[View]) -> Result {
    let alignment = |view: &View| if view.is_array == 0 { size_of_type(real_part(view.type_)) } else { 8 };
    require(views.iter().all(|it| it.is_present() && it.address.addr().is_multiple_of(alignment(it))), Error::Pointer)
}
