//! A function for each routine that the headers name. It serves every vendor, type, width and form of batch.
//!
//! Each checks enumerators and sizes, returns if there is nothing to do, checks the pointers that it needs, and only
//! then starts any work. It offers that to OpenBLAS first.

mod extended;
mod factorisations;
mod level1;
mod level2;
mod level3;
mod rotations;
pub mod staged;

pub use extended::*;
pub use factorisations::*;
pub use level1::*;
pub use level2::*;
pub use level3::*;
pub use rotations::*;

use crate::call::Call;
use crate::error::Result;
use crate::view::Operation;
use crate::work::openblas::Argument::{self, Letter};

/// Defines routines that are one function with different constants.
macro_rules! variants {
    ($function:ident: $($name:ident($($constant:expr),*)),+ $(,)?) => {
        $(pub fn $name(call: &Call) -> Result {
            $function(call, stringify!($name), $($constant),*)
        })+
    };
}
use variants;

/// Fortran's forms of the enumerators.
impl Call<'_> {
    fn operation_letter(&self) -> Result<Argument> {
        Ok(Letter(match self.operation()? {
            Operation::Plain => b'N',
            Operation::Adjoint if crate::scalar::is_complex(self.element) => b'C',
            _ => b'T',
        }))
    }

    fn triangle_letter(&self) -> Result<Argument> {
        Ok(Letter(if self.is_upper()? { b'U' } else { b'L' }))
    }

    fn diagonal_letter(&self) -> Result<Argument> {
        Ok(Letter(if self.is_unit()? { b'U' } else { b'N' }))
    }

    fn side_letter(&self) -> Result<Argument> {
        Ok(Letter(if self.is_left()? { b'L' } else { b'R' }))
    }
}
