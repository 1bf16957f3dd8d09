//! cuBLASXt's routines. Their matrices may be anywhere, so level 3 works on copies.

use crate::call::{Arguments, Call, Operand, require_dimensions};
use crate::error::Result;
use crate::scalar::size_of_type;
use crate::view::Operation;
use crate::work::copy_matrix;

/// Rows and columns, as stored.
type Shape = [i64; 2];

macro_rules! staged {
    ($($($name:ident)+: $shapes:expr;)+) => {
        $($(pub fn $name(call: &Call) -> Result {
            stage(call, super::$name, &$shapes(call)?)
        })+)+
    };
}

staged! {
    gemm: |it: &Call| -> Result<_> { Ok([before(it, it.trans, it.m, it.k)?, before(it, it.trans_b, it.k, it.n)?, [it.m, it.n]]) };
    symm hemm trmm: |it: &Call| square(it).map(|a| [a, [it.m, it.n], [it.m, it.n]]);
    trsm: |it: &Call| square(it).map(|a| [a, [it.m, it.n]]);
    syrk herk: |it: &Call| before(it, it.trans, it.n, it.k).map(|a| [a, [0, 0], [it.n, it.n]]);
    syr2k her2k syrkx herkx: |it: &Call| before(it, it.trans, it.n, it.k).map(|a| [a, a, [it.n, it.n]]);
}

fn before(call: &Call, operation: i64, rows: i64, columns: i64) -> Result<Shape> {
    Ok(if call.vendor.operation(operation)? == Operation::Plain { [rows, columns] } else { [columns, rows] })
}

fn square(call: &Call) -> Result<Shape> {
    Ok([if call.is_left()? { call.m } else { call.n }; 2])
}

/// `shapes` are those of A, B and C, or of A and B. The last is the result.
fn stage(call: &Call, routine: fn(&Call) -> Result, shapes: &[Shape]) -> Result {
    let (mut arguments, mut copies): (Arguments, _) = (*call.arguments, Vec::new());
    let copy = |[rows, columns]: Shape, from: Operand, to: Operand| {
        let size = size_of_type(call.element) as i64;
        // SAFETY: one is the program's matrix of this shape, and the other has room for it.
        unsafe { copy_matrix([rows, columns, size, from.step, to.step], from.address, to.address, None) }
    };
    for (operand, &[rows, columns]) in [&mut arguments.a, &mut arguments.b, &mut arguments.c].into_iter().zip(shapes) {
        require_dimensions(&[rows, columns])?;
        // The routine says whether it needs one that is null.
        if rows > 0 && columns > 0 && operand.address != 0 {
            let (scratch, _) = call.queue.temporary(call.element, rows, columns, 1)?;
            let dense = Operand { address: scratch.address, step: rows, ..*operand };
            copy([rows, columns], *operand, dense)?;
            copies.push(scratch);
            *operand = dense;
        }
    }
    routine(&Call { arguments: &arguments, ..*call })?;
    let (last, result) = (shapes.len() - 1, |it: &Arguments| [it.a, it.b, it.c][shapes.len() - 1]);
    if shapes[last].contains(&0) { Ok(()) } else { copy(shapes[last], result(&arguments), result(call.arguments)) }
}
