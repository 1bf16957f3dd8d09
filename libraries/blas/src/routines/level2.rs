//! A matrix and vectors. The routines differ mostly in how the matrix is stored, which a view hides.

use Storage::{Band, Full, Packed};

use super::variants;
use crate::abi::*;
use crate::call::{Call, require_dimensions};
use crate::error::{Error, Result, require};
use crate::scalar::real_part;
use crate::view::{Operation, require_present};
use crate::work::openblas::Argument::{self, Array, Integer, Number};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Storage {
    Full,
    Band,
    Packed,
}

impl Call<'_> {
    fn band(&self, below: i64, above: i64) -> Result<View> {
        require_dimensions(&[below, above])?;
        require(self.a.step > below + above, Error::Size).map(|()| self.view(self.a).banded(below, above))
    }

    /// The stored triangle of A.
    fn triangle(&self, storage: Storage) -> Result<View> {
        let is_upper = self.is_upper()?;
        require_dimensions(&[self.n])?;
        match storage {
            Full => Ok(self.matrix(self.a, self.n, self.n)?.triangle(is_upper)),
            Band if is_upper => self.band(0, self.k),
            Band => self.band(self.k, 0),
            Packed => Ok(self.view(self.a).packed(is_upper, self.n)),
        }
    }

    /// For OpenBLAS: n, and a band's k.
    fn square_sizes(&self, storage: Storage) -> Vec<Argument> {
        if storage == Band { vec![Integer(self.n), Integer(self.k)] } else { vec![Integer(self.n)] }
    }

    fn stored(&self, storage: Storage) -> Argument {
        if storage == Packed { Array(self.view(self.a)) } else { self.stepped(self.a) }
    }
}

/// y = alpha A x + beta y. `head` has OpenBLAS's arguments before alpha.
fn multiply(
    call: &Call,
    name: &str,
    a: View,
    [rows, columns]: [i64; 2],
    head: &[Argument],
    storage: Storage,
) -> Result {
    let (x, y) = (call.spaced_vector(call.x, columns)?, call.spaced_vector(call.y, rows)?);
    if call.is_empty(&[rows, columns]) {
        return Ok(());
    }
    let (alpha, beta) = (call.alpha()?, call.beta()?);
    let product = Product::new([rows, 1, columns], alpha, a, x, beta, y, call.batches);
    product.require_operands()?;
    let tail = [Number(alpha), call.stored(storage), call.stepped(call.x), Number(beta), call.stepped(call.y)];
    if product.has_terms() && call.on_host(name, &[head, &tail].concat())? {
        Ok(())
    } else {
        call.queue.multiply(&product)
    }
}

variants!(multiply_general: gemv(Full), gbmv(Band));

fn multiply_general(call: &Call, name: &str, storage: Storage) -> Result {
    let (operation, m, n) = (call.operation()?, call.m, call.n);
    let mut head = vec![call.operation_letter()?, Integer(m), Integer(n)];
    let a = if storage == Band {
        head.extend([Integer(call.kl), Integer(call.ku)]);
        call.band(call.kl, call.ku)?
    } else {
        call.matrix(call.a, m, n)?
    };
    let shape = if operation == Operation::Plain { [m, n] } else { [n, m] };
    multiply(call, name, a.after(operation), shape, &head, storage)
}

variants!(multiply_mirrored:
    symv(Full, MIRROR_SYMMETRIC), sbmv(Band, MIRROR_SYMMETRIC), spmv(Packed, MIRROR_SYMMETRIC),
    hemv(Full, MIRROR_HERMITIAN), hbmv(Band, MIRROR_HERMITIAN), hpmv(Packed, MIRROR_HERMITIAN),
);

fn multiply_mirrored(call: &Call, name: &str, storage: Storage, mirror: Mirror) -> Result {
    let head = [vec![call.triangle_letter()?], call.square_sizes(storage)].concat();
    multiply(call, name, call.triangle(storage)?.mirrored(mirror), [call.n; 2], &head, storage)
}

variants!(apply_triangle:
    trmv(Full, false), tbmv(Band, false), tpmv(Packed, false),
    trsv(Full, true), tbsv(Band, true), tpsv(Packed, true),
);

fn apply_triangle(call: &Call, name: &str, storage: Storage, solves: bool) -> Result {
    let letters = vec![call.triangle_letter()?, call.operation_letter()?, call.diagonal_letter()?];
    let a = call.triangle(storage)?.unit_if(call.is_unit()?).after(call.operation()?);
    let (x, n, queue, batches) = (call.spaced_vector(call.x, call.n)?, call.n, call.queue, call.batches);
    if call.is_empty(&[n]) {
        return Ok(());
    }
    require_present(&[a, x])?;
    if call.on_host(
        name,
        &[letters, call.square_sizes(storage), vec![call.stored(storage), call.stepped(call.x)]].concat(),
    )? {
        return Ok(());
    }
    if solves {
        return queue.substitute(&Solve::new(n, 1, a, x, batches));
    }
    let (_scratch, old_x) = queue.temporary(call.element, n, 1, batches)?;
    queue.transform(&Transform::new(COPY, n, x, old_x, batches))?;
    queue.multiply(&Product::new([n, 1, n], call.number(1), a, old_x, call.number(0), x, batches))
}

/// Adds to A. `arguments` gives OpenBLAS's, around alpha.
fn update(call: &Call, name: &str, update: Combine, alpha_type: Type, arguments: [&[Argument]; 2]) -> Result {
    if call.is_empty(&[update.m.into(), update.n.into()]) {
        return Ok(());
    }
    let alpha = call.scalar(call.alpha, alpha_type)?;
    if alpha.is(0) {
        return Ok(());
    }
    require_present(&[update.a, update.b, update.d])?;
    if call.on_host(name, &[arguments[0], &[Number(alpha)], arguments[1]].concat())? {
        return Ok(());
    }
    call.queue.combine(&Combine { alpha, ..update })
}

variants!(update_general: ger(false), geru(false), gerc(true));

fn update_general(call: &Call, name: &str, conjugates: bool) -> Result {
    let (m, n) = (call.m, call.n);
    let (a, x, y) = (call.matrix(call.a, m, n)?, call.spaced_vector(call.x, m)?, call.spaced_vector(call.y, n)?);
    let combine = Combine { b: y.conjugated_if(conjugates), mode: RANK_1, ..Combine::copy(m, n, x, a, call.batches) };
    let operands = [call.x, call.y, call.a].map(|it| call.stepped(it));
    update(call, name, combine, call.element, [&[Integer(m), Integer(n)], &operands])
}

variants!(update_mirrored:
    syr(Full, MIRROR_SYMMETRIC, RANK_1), spr(Packed, MIRROR_SYMMETRIC, RANK_1),
    her(Full, MIRROR_HERMITIAN, RANK_1), hpr(Packed, MIRROR_HERMITIAN, RANK_1),
    syr2(Full, MIRROR_SYMMETRIC, RANK_2), spr2(Packed, MIRROR_SYMMETRIC, RANK_2),
    her2(Full, MIRROR_HERMITIAN, RANK_2), hpr2(Packed, MIRROR_HERMITIAN, RANK_2),
);

fn update_mirrored(call: &Call, name: &str, storage: Storage, mirror: Mirror, mode: Combination) -> Result {
    let (a, n, is_hermitian) = (call.triangle(storage)?.mirrored(mirror), call.n, mirror == MIRROR_HERMITIAN);
    let x = call.spaced_vector(call.x, n)?;
    let y = if mode == RANK_2 { call.spaced_vector(call.y, n)? } else { x };
    let combine = Combine { b: y.conjugated_if(is_hermitian), mode, ..Combine::copy(n, n, x, a, call.batches) };
    let alpha_type = if is_hermitian && mode == RANK_1 { real_part(call.element) } else { call.element };
    let mut operands = vec![call.stepped(call.x)];
    operands.extend((mode == RANK_2).then(|| call.stepped(call.y)));
    operands.push(call.stored(storage));
    update(call, name, combine, alpha_type, [&[call.triangle_letter()?, Integer(n)], &operands])
}

variants!(repack: tpttr(false), trttp(true));

fn repack(call: &Call, _: &str, packs: bool) -> Result {
    let (full, packed) = (call.triangle(Full)?, call.view(call.b).packed(call.is_upper()?, call.n));
    if call.is_empty(&[call.n]) {
        return Ok(());
    }
    require_present(&[full, packed])?;
    let (from, to) = if packs { (full, packed) } else { (packed, full) };
    call.queue.combine(&Combine::copy(call.n, call.n, from, to, 1))
}
