//! The arithmetic of reductions, on the host. Ranks' values are combined in the order of the ranks, so a result depends
//! on nothing else. Narrow floats are combined as `f32`, and rounded once.
#![allow(non_upper_case_globals)]

mod narrow;

use narrow::{Bfloat16, E4M3, E5M2, Half};

use crate::abi::*;
use crate::error::{Error, Result};

/// So many elements' accumulators stay in the first cache.
const TILE: usize = 1024;

#[derive(Clone, Copy, Hash)]
pub enum Operator {
    Sum,
    Product,
    Maximum,
    Minimum,
    Average,
}

#[derive(Clone, Copy)]
pub struct DataType {
    pub code: ncclDataType_t,
    pub bytes: usize,
    /// Takes each rank's elements, which are equally many.
    pub reduce: fn(Operator, &[&[u8]]) -> Vec<u8>,
    /// Multiplies elements by a scalar of their type.
    pub scale: fn(&mut [u8], &[u8]),
}

impl DataType {
    pub fn new(code: ncclDataType_t) -> Result<Self> {
        Ok(match code {
            ncclInt8 => Self::of::<i8>(code),
            ncclUint8 => Self::of::<u8>(code),
            ncclInt32 => Self::of::<i32>(code),
            ncclUint32 => Self::of::<u32>(code),
            ncclInt64 => Self::of::<i64>(code),
            ncclUint64 => Self::of::<u64>(code),
            ncclFloat16 => Self::of::<Half>(code),
            ncclFloat32 => Self::of::<f32>(code),
            ncclFloat64 => Self::of::<f64>(code),
            ncclBfloat16 => Self::of::<Bfloat16>(code),
            ncclFloat8e4m3 => Self::of::<E4M3>(code),
            ncclFloat8e5m2 => Self::of::<E5M2>(code),
            _ => return Err(Error::argument("there is no such data type")),
        })
    }

    fn of<E: Element>(code: ncclDataType_t) -> Self {
        Self { code, bytes: E::BYTES, reduce: reduce::<E>, scale: scale::<E> }
    }
}

fn reduce<E: Element>(operator: Operator, ranks: &[&[u8]]) -> Vec<u8> {
    match operator {
        Operator::Sum => fold::<E>(ranks, |x| x, Number::plus, |x| x),
        Operator::Product => fold::<E>(ranks, |x| x, Number::times, |x| x),
        Operator::Maximum => fold::<E>(ranks, |x| x, Number::greater, |x| x),
        Operator::Minimum => fold::<E>(ranks, |x| x, Number::lesser, |x| x),
        Operator::Average => {
            let weight = E::Number::weight(ranks.len());
            fold::<E>(ranks, |x| x.times(weight), Number::plus, |sum| sum.mean(ranks.len(), weight))
        }
    }
}

fn fold<E: Element>(
    ranks: &[&[u8]],
    before: impl Fn(E::Number) -> E::Number,
    combine: impl Fn(E::Number, E::Number) -> E::Number,
    after: impl Fn(E::Number) -> E::Number,
) -> Vec<u8> {
    let (mut result, mut totals) = (vec![0; ranks[0].len()], Vec::with_capacity(TILE));
    for (index, tile) in result.chunks_mut(TILE * E::BYTES).enumerate() {
        let (start, bytes) = (index * TILE * E::BYTES, tile.len());
        let values = |rank: usize| ranks[rank][start..][..bytes].chunks_exact(E::BYTES).map(|it| before(E::load(it)));
        totals.clear();
        totals.extend(values(0));
        for rank in 1..ranks.len() {
            totals.iter_mut().zip(values(rank)).for_each(|(total, value)| *total = combine(*total, value));
        }
        tile.chunks_exact_mut(E::BYTES).zip(&totals).for_each(|(place, &total)| E::store(after(total), place));
    }
    result
}

fn scale<E: Element>(elements: &mut [u8], scalar: &[u8]) {
    let scalar = E::load(scalar);
    elements.chunks_exact_mut(E::BYTES).for_each(|place| E::store(E::load(place).times(scalar), place));
}

/// A type in memory.
trait Element {
    const BYTES: usize;
    type Number: Number;

    fn load(bytes: &[u8]) -> Self::Number;
    fn store(value: Self::Number, bytes: &mut [u8]);
}

/// A type to calculate in.
trait Number: Copy {
    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn greater(self, other: Self) -> Self;
    fn lesser(self, other: Self) -> Self;
    /// Of each term of an average.
    fn weight(ranks: usize) -> Self;
    /// From the sum of the weighted terms.
    fn mean(self, ranks: usize, weight: Self) -> Self;
}

macro_rules! elements {
    ($($name:ty: $bits:ty => $number:ty, $widen:expr, $narrow:expr;)*) => {$(
        impl Element for $name {
            const BYTES: usize = size_of::<$bits>();
            type Number = $number;

            fn load(bytes: &[u8]) -> $number {
                $widen(<$bits>::from_ne_bytes(bytes.try_into().expect("it is one element")).into())
            }

            fn store(value: $number, bytes: &mut [u8]) {
                bytes.copy_from_slice(&($narrow(value) as $bits).to_ne_bytes());
            }
        }
    )*};
    ($($name:ty),*) => { elements! { $($name: $name => $name, std::convert::identity, std::convert::identity;)* } };
}

elements!(i8, u8, i32, u32, i64, u64, f32, f64);
elements! {
    Half: u16 => f32, Self::widen, Self::narrow;
    Bfloat16: u16 => f32, Self::widen, Self::narrow;
    E4M3: u8 => f32, Self::widen, Self::narrow;
    E5M2: u8 => f32, Self::widen, Self::narrow;
}

macro_rules! numbers {
    ($($name:ty),*: $plus:expr, $times:expr, $weight:expr, $mean:expr) => {$(
        impl Number for $name {
            fn plus(self, other: Self) -> Self {
                $plus(self, other)
            }

            fn times(self, other: Self) -> Self {
                $times(self, other)
            }

            fn greater(self, other: Self) -> Self {
                self.max(other)
            }

            fn lesser(self, other: Self) -> Self {
                self.min(other)
            }

            fn weight(ranks: usize) -> Self {
                $weight(ranks)
            }

            fn mean(self, ranks: usize, weight: Self) -> Self {
                $mean(self, ranks, weight)
            }
        }
    )*};
}

// As in NCCL, an average of integers divides their wrapped sum.
numbers!(i8, u8, i32, u32, i64, u64: Self::wrapping_add, Self::wrapping_mul,
    |_| 1,
    |sum, ranks, _| (i128::from(sum) / ranks as i128) as Self);
// The weight keeps the sum from overflowing, and as a power of two it rounds nothing.
numbers!(f32, f64: std::ops::Add::add, std::ops::Mul::mul,
    |ranks: usize| 1.0 / ranks.next_power_of_two() as Self,
    |sum: Self, ranks, weight: Self| sum / (ranks as Self * weight));
