//! Builds straight arithmetic from formulas: `x * x + 1.0` in Rust emits a product and a sum.

use std::cell::RefCell;
use std::ops;

use kernel_ir::{Binary, Builder, Cast, Compare, Math, Op, Type, Unary, Value};
use opencl_devices::Target;

struct Context<'c> {
    builder: RefCell<Builder<'c>>,
    /// Whether `Fma` is cheap.
    is_fused: bool,
    /// Whether doubles are in software, where it costs no more than a product and a sum.
    has_soft_doubles: bool,
}

/// A float, a double, an integer or a bool. An operator takes the instruction that suits the type.
#[derive(Clone, Copy)]
pub struct Expr<'c> {
    context: &'c Context<'c>,
    pub value: Value,
}

/// Builds `formula` of `args`, which may branch.
pub fn build<const N: usize>(
    b: &mut Builder,
    target: &Target,
    args: [Value; N],
    formula: impl for<'c> FnOnce([Expr<'c>; N]) -> Expr<'c>,
) -> Value {
    let builder = RefCell::new(b.function.at(b.block));
    let context = Context { builder, is_fused: target.fused_multiply_add, has_soft_doubles: !target.fp64 };
    let result = formula(args.map(|value| Expr { context: &context, value })).value;
    b.block = context.builder.borrow().block;
    result
}

/// An expression, or a literal that takes the type of the expression beside it.
pub trait Operand<'c>: Copy {
    fn beside(self, other: Expr<'c>) -> Expr<'c>;
}

impl<'c> Operand<'c> for Expr<'c> {
    fn beside(self, _: Expr<'c>) -> Expr<'c> {
        self
    }
}

impl<'c> Operand<'c> for f64 {
    fn beside(self, other: Expr<'c>) -> Expr<'c> {
        let bits = if other.is_double() { self.to_bits() } else { (self as f32).to_bits().into() };
        (bits as i64).beside(other)
    }
}

impl<'c> Operand<'c> for i64 {
    fn beside(self, other: Expr<'c>) -> Expr<'c> {
        other.emit(|b| b.constant(b.ty(other.value), self as u64))
    }
}

impl<'c> Expr<'c> {
    pub fn emit(self, build: impl FnOnce(&mut Builder) -> Value) -> Self {
        Self { value: build(&mut self.context.builder.borrow_mut()), ..self }
    }

    pub fn ty(self) -> Type {
        self.context.builder.borrow().ty(self.value)
    }

    /// A constant of this type.
    pub fn like(self, literal: impl Operand<'c>) -> Self {
        literal.beside(self)
    }

    pub fn binary(self, op: Binary, other: impl Operand<'c>) -> Self {
        let other = other.beside(self);
        self.emit(|b| b.binary(op, self.value, other.value))
    }

    /// Integers are compared as signed, in this and in the other comparisons.
    pub fn lt(self, other: impl Operand<'c>) -> Self {
        self.compare(Compare::FLt, Compare::SLt, other)
    }

    pub fn le(self, other: impl Operand<'c>) -> Self {
        self.compare(Compare::FLe, Compare::SLe, other)
    }

    pub fn gt(self, other: impl Operand<'c>) -> Self {
        other.beside(self).lt(self)
    }

    pub fn eq(self, other: impl Operand<'c>) -> Self {
        self.compare(Compare::FEq, Compare::Eq, other)
    }

    pub fn ne(self, other: impl Operand<'c>) -> Self {
        self.compare(Compare::FNe, Compare::Ne, other)
    }

    /// Compares floats by one operation, and integers by the other.
    pub fn compare(self, on_floats: Compare, on_integers: Compare, other: impl Operand<'c>) -> Self {
        let (op, other) = (if self.ty().is_float() { on_floats } else { on_integers }, other.beside(self));
        self.emit(|b| b.compare(op, self.value, other.value))
    }

    pub fn select(self, if_true: impl Operand<'c>, if_false: Self) -> Self {
        let if_true = if_true.beside(if_false);
        self.emit(|b| b.select(self.value, if_true.value, if_false.value))
    }

    /// Like [`Self::select`], but `if_true` is computed only where this holds.
    pub fn branch<const N: usize>(self, if_true: impl FnOnce() -> [Self; N], if_false: [Self; N]) -> [Self; N] {
        let builder = || self.context.builder.borrow_mut();
        let (join, results) = builder().block_like(&if_false.map(|it| it.value));
        let [taken, skipped] = [(); 2].map(|()| builder().function.add_block());
        builder().branch(self.value, taken, skipped);
        builder().block = skipped;
        builder().jump(join, &if_false.map(|it| it.value));
        builder().block = taken;
        let values = if_true().map(|it| it.value);
        builder().jump(join, &values);
        builder().block = join;
        std::array::from_fn(|index| Self { value: results[index], ..self })
    }

    /// A loop that runs at least once. `body` gives whether to iterate again, and the next state.
    pub fn repeat<const N: usize>(initial: [Self; N], body: impl FnOnce([Self; N]) -> (Self, [Self; N])) -> [Self; N] {
        let builder = || initial[0].context.builder.borrow_mut();
        let (header, state) = builder().block_like(&initial.map(|it| it.value));
        builder().jump(header, &initial.map(|it| it.value));
        builder().block = header;
        let (again, next) = body(std::array::from_fn(|index| Self { value: state[index], ..initial[0] }));
        let exit = builder().function.add_block();
        builder().branch(again.value, kernel_ir::Edge::new(header, &next.map(|it| it.value)), exit);
        builder().block = exit;
        next
    }

    pub fn cast(self, op: Cast, ty: Type) -> Self {
        self.emit(|b| b.cast(op, self.value, ty))
    }

    /// Truncates or sign-extends an integer.
    pub fn resize(self, ty: Type) -> Self {
        self.emit(|b| b.resize_signed(self.value, ty))
    }

    /// The width for zero.
    pub fn leading_zeros(self) -> Self {
        self.emit(|b| b.emit(Op::Unary(Unary::LeadingZeros), b.ty(self.value), &[self.value]))
    }

    pub fn bits(self) -> Self {
        self.cast(Cast::Bitcast, Type::int(self.ty().bits()))
    }

    /// The float or the double that has these bits.
    pub fn as_float(self) -> Self {
        self.cast(Cast::Bitcast, self.for_type(Type::F32, Type::F64))
    }

    /// The place of the sign bit.
    pub fn top(self) -> i64 {
        i64::from(self.ty().bits()) - 1
    }

    pub fn is_double(self) -> bool {
        self.ty().bits() == 64
    }

    pub fn for_type<T>(self, single: T, double: T) -> T {
        if self.is_double() { double } else { single }
    }
}

/// What only floats and doubles have.
impl<'c> Expr<'c> {
    /// The bits of the significand, with the implicit one.
    pub fn digits(self) -> i64 {
        self.for_type(24, 53)
    }

    pub fn bias(self) -> i64 {
        self.for_type(127, 1023)
    }

    pub fn is_fused(self) -> bool {
        self.context.is_fused || self.context.has_soft_doubles && self.is_double()
    }

    pub fn math<const N: usize>(self, function: Math, others: [Self; N]) -> Self {
        let args: Vec<Value> = [self].iter().chain(&others).map(|it| it.value).collect();
        self.emit(|b| b.math(function, &args))
    }

    /// `self * factor + term`, rounded once or twice.
    pub fn mad(self, factor: impl Operand<'c>, term: impl Operand<'c>) -> Self {
        let (factor, term) = (factor.beside(self), term.beside(self));
        if self.is_fused() { self.math(Math::Fma, [factor, term]) } else { self * factor + term }
    }

    /// The coefficients start at the constant term.
    pub fn polynomial(self, coefficients: impl IntoIterator<Item = f64>) -> Self {
        let terms: Vec<Self> = coefficients.into_iter().map(|it| self.like(it)).collect();
        terms.into_iter().rev().reduce(|higher, term| higher.mad(self, term)).expect("it has coefficients")
    }

    pub fn abs(self) -> Self {
        self.math(Math::Fabs, [])
    }

    /// The sign bit alone, in its place.
    pub fn sign(self) -> Self {
        self.bits() & (1 << self.top())
    }

    /// Negates where the sign bit is set in `sign`, which has no other bit.
    pub fn flipped(self, sign: Self) -> Self {
        (self.bits() ^ sign).as_float()
    }

    pub fn is_nan(self) -> Self {
        self.ne(self)
    }

    pub fn is_finite(self) -> Self {
        self.abs().lt(f64::INFINITY)
    }

    /// Unlike `fmin`, it lets a NaN through.
    pub fn at_most(self, most: f64) -> Self {
        self.gt(most).select(most, self)
    }

    pub fn at_least(self, least: f64) -> Self {
        self.lt(least).select(least, self)
    }

    /// The biased exponent.
    pub fn exponent_field(self) -> Self {
        (self.bits() >> (self.digits() - 1)) & (2 * self.bias() + 1)
    }

    /// The magnitude of a finite number, as `integer * 2^exponent`. Both are integers of this width.
    pub fn integer_and_exponent(self) -> [Self; 2] {
        let field = self.exponent_field().binary(Binary::SMax, 1);
        [self.abs().bits() - ((field - 1) << (self.digits() - 1)), field - (self.bias() + self.digits() - 1)]
    }

    /// `self * 2^exponent` for any exponent, rounded once.
    pub fn ldexp(self, exponent: Self) -> Self {
        self.math(Math::Ldexp, [exponent.resize(Type::I32)])
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident: $on_integers:ident $($on_floats:ident)?,)*) => {$(
        impl<'c, T: Operand<'c>> ops::$operator<T> for Expr<'c> {
            type Output = Self;
            fn $method(self, other: T) -> Self {
                $(if self.ty().is_float() {
                    return self.binary(Binary::$on_floats, other);
                })?
                self.binary(Binary::$on_integers, other)
            }
        }
    )*};
}

// `>>` is the logical shift, and `/` and `%` are unsigned.
operators! {
    Add add: Add FAdd, Sub sub: Sub FSub, Mul mul: Mul FMul, Div div: UDiv FDiv, Rem rem: URem,
    BitAnd bitand: And, BitOr bitor: Or, BitXor bitxor: Xor, Shl shl: Shl, Shr shr: LShr,
}

impl ops::Neg for Expr<'_> {
    type Output = Self;
    fn neg(self) -> Self {
        match self.ty() {
            ty if ty.is_float() => self.emit(|b| b.emit(Op::Unary(Unary::FNeg), ty, &[self.value])),
            _ => self.like(0) - self,
        }
    }
}

impl ops::Not for Expr<'_> {
    type Output = Self;
    fn not(self) -> Self {
        self.emit(|b| b.not(self.value))
    }
}
