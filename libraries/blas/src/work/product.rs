//! D = epilogue(alpha A B + beta C), for any shape, types and layout.

use std::ptr::{null, null_mut};

use library_support::Scratch;

use super::openblas::Argument::{Integer, Letter, Number, Stepped, Terms};
use super::{GEMV, Queue, distinct, parts};
use crate::abi::*;
use crate::error::Result;
use crate::scalar::{computed, is_fp8, suffix};
use crate::view::require_present;

impl Epilogue {
    pub const NONE: Self = Self { alphas: View::NONE, bias: View::NONE, aux: View::NONE, activation: IDENTITY };
}

impl Scales {
    pub const NONE: Self = Self { a: null(), b: null(), c: null(), d: null(), largest_d: null_mut() };
}

impl Product {
    /// C = alpha A B + beta C, where A is m by k and B is k by n.
    pub fn new([m, n, k]: [i64; 3], alpha: Scalar, a: View, b: View, beta: Scalar, c: View, batches: u32) -> Self {
        let (m, n, k, epilogue, scales) = (m as i32, n as i32, k as i32, Epilogue::NONE, Scales::NONE);
        Self {
            a,
            b: b.transposed(),
            c,
            d: c,
            alpha,
            beta,
            epilogue,
            scales,
            m,
            n,
            k,
            splits: 1,
            depth: k,
            lanes: 1,
            batches,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.m == 0 || self.n == 0 || self.batches == 0
    }

    pub fn has_terms(&self) -> bool {
        self.k > 0 && !self.alpha.is(0)
    }

    /// Only what it reads or writes must be there.
    pub fn require_operands(&self) -> Result {
        if self.has_terms() {
            require_present(&[self.a, self.b])?;
        }
        require_present(&[self.d, if self.beta.is(0) { self.d } else { self.c }])
    }

    pub fn sum_type(&self) -> Type {
        computed(self.d.type_)
    }

    fn is_scaled(&self) -> bool {
        let Scales { a, b, c, d, largest_d } = self.scales;
        [a, b, c, d, largest_d].iter().any(|it| !it.is_null()) || is_fp8(self.c.type_) || is_fp8(self.d.type_)
    }

    pub fn has_epilogue(&self) -> bool {
        let Epilogue { alphas, bias, activation, .. } = self.epilogue;
        alphas.is_present() || bias.is_present() || activation != IDENTITY || self.is_scaled()
    }

    /// The same work, as a product that gives the transpose.
    fn transposed(&self) -> Self {
        let Epilogue { alphas, bias, aux, activation } = self.epilogue;
        let [c, d, alphas, bias, aux] = [self.c, self.d, alphas, bias, aux].map(View::transposed);
        Self {
            a: self.b,
            b: self.a,
            c,
            d,
            epilogue: Epilogue { alphas, bias, aux, activation },
            m: self.n,
            n: self.m,
            ..*self
        }
    }

    /// A B alone.
    fn sums_into(&self, d: View) -> Self {
        let [alpha, beta] = [1, 0].map(|value| Scalar::number(d.type_, value));
        Self { c: d, d, alpha, beta, epilogue: Epilogue::NONE, scales: Scales::NONE, ..*self }
    }
}

impl Queue {
    pub fn multiply(&self, product: &Product) -> Result {
        let mut product = *product;
        if product.is_empty() {
            return Ok(());
        }
        if product.beta.is(0) {
            product.c = product.d;
        }
        if !product.has_terms() {
            let stays = product.beta.is(1) && product.c.is_same_as(&product.d) && !product.has_epilogue();
            product.alpha = Scalar::number(product.sum_type(), 0);
            return if stays { Ok(()) } else { self.finish(&product, View::NONE, 0) };
        }
        let _halves = [
            self.widen(&mut product.a, product.m, product.k, product.batches)?,
            self.widen(&mut product.b, product.n, product.k, product.batches)?,
        ];
        if product.n > 1 && product.d.row_step != 1 {
            product = product.transposed();
        }
        if self.multiply_on_host(&product)? {
            return Ok(());
        }
        // The narrow tiles are tall.
        if product.n > 1 && (product.m == 1 || product.m <= 32 && product.n > 64) {
            product = product.transposed();
        }
        self.multiply_by_kernels(product)
    }

    fn multiply_by_kernels(&self, mut product: Product) -> Result {
        let plan = self.plan(&product);
        let depth = self.depth(&plan, &product);
        let splits = parts(product.k.into(), depth);
        (product.depth, product.lanes) = (depth as i32, (plan.threads / plan.size[0]) as i32);
        let shape = [plan.tiles(&product) * splits, plan.threads];
        let launch = |it: &Product| self.launch(plan.kernels, &plan.name, shape, it.batches, it);
        if splits == 1 && !product.is_scaled() {
            return launch(&product);
        }
        let columns = i64::from(product.n) * splits;
        let (_scratch, sums) = self.temporary(product.sum_type(), product.m.into(), columns, product.batches)?;
        launch(&product.sums_into(sums))?;
        self.finish(&product, sums, splits)
    }

    fn finish(&self, product: &Product, sums: View, splits: i64) -> Result {
        let types = if product.is_scaled() { "scaled" } else { suffix(product.sum_type()) };
        let shape = [parts(product.m.into(), PATCH) * parts(product.n.into(), THREADS / PATCH), THREADS.into()];
        let last = Product { a: sums, splits: splits as i32, ..*product };
        self.launch(&GEMV, &format!("finish_{types}"), shape, product.batches, &last)
    }

    /// Replaces floats of 8 bits by halves, which hold them exactly.
    fn widen(&self, view: &mut View, rows: i32, columns: i32, batches: u32) -> Result<Option<Scratch>> {
        if !is_fp8(view.type_) {
            return Ok(None);
        }
        let (is_by_rows, batches) = (view.row_step != 1, distinct(view, batches));
        let turn = |view: View| if is_by_rows { view.transposed() } else { view };
        let [m, n] = if is_by_rows { [columns, rows] } else { [rows, columns] }.map(i64::from);
        let (scratch, halves) = self.temporary(TYPE_F16, m, n, batches)?;
        let [zero, one] = [0, 1].map(|value| Scalar::number(TYPE_F32, value));
        let copy = Product::new([m, n, 0], zero, View::NONE, View::NONE, one, turn(*view), batches);
        self.finish(&Product { d: halves, ..copy }, View::NONE, 0)?;
        *view = turn(halves);
        Ok(Some(scratch))
    }

    /// By OpenBLAS's GEMM. Kernels convert what it cannot read, and apply what it cannot write.
    fn multiply_on_host(&self, product: &Product) -> Result<bool> {
        let (element, batches) = (product.sum_type(), product.batches);
        let [m, n, k] = [product.m, product.n, product.k].map(i64::from);
        // Converting a matrix costs more than multiplying it by a vector.
        let is_worth_it = product.a.type_ == element || m.min(n) > 1 && product.a.type_ != TYPE_I8;
        if !is_worth_it || !product.a.is_general() || !product.b.is_present() || !self.has_host_routine(element, "gemm")
        {
            return Ok(false);
        }
        let readable = |view: View, rows: i64, columns: i64| -> Result<_> {
            let is_plain = view.row_step == 1 && view.column_step >= rows && view.is_conjugate == 0;
            let is_transposed = view.column_step == 1 && view.row_step >= columns;
            let letter = if is_plain {
                b'N'
            } else if view.is_conjugate == 0 {
                b'T'
            } else {
                b'C'
            };
            if view.type_ == element && (is_plain || is_transposed) {
                return Ok((None, Letter(letter), Stepped(view, view.row_step.max(view.column_step))));
            }
            let is_turned = view.row_step != 1 && view.column_step == 1;
            let (view, rows, columns) =
                if is_turned { (view.transposed(), columns, rows) } else { (view, rows, columns) };
            let (scratch, dense) = self.expand(view, rows, columns, batches)?;
            Ok((Some(scratch), Letter(if is_turned { b'T' } else { b'N' }), Stepped(dense, rows)))
        };
        let (_a_copy, a_letter, a) = readable(product.a, m, k)?;
        let (_b_copy, b_letter, b) = readable(product.b.transposed(), k, n)?;
        let gemm = |it: &Product| {
            let (alpha, beta, d) = (Number(it.alpha), Number(it.beta), Stepped(it.d, it.d.column_step.max(m)));
            let arguments = [a_letter, b_letter, Integer(m), Integer(n), Terms(k, it.alpha), alpha, a, b, beta, d];
            self.on_host(element, "gemm", &arguments, batches)
        };
        let is_writable = product.d.type_ == element && product.d.row_step == 1 && product.d.is_general();
        if is_writable && product.c.is_same_as(&product.d) && !product.has_epilogue() {
            return gemm(product);
        }
        let (_scratch, sums) = self.temporary(element, m, n, batches)?;
        Ok(gemm(&product.sums_into(sums))? && self.finish(product, sums, 1).map(|()| true)?)
    }
}
