//! Direction vectors, from the numbers of Joe and Kuo, "Constructing Sobol sequences with better two-dimensional
//! projections", 2008. Those of 32 bits are the top halves of the first 32 of 64 bits.

use std::array;

pub const MOST_DIMENSIONS: u32 = 20_000;

/// The build script says what it holds.
static NUMBERS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/direction_numbers"));

pub struct Dimension {
    pub vectors: [u64; 64],
    /// Each point is XORed with it.
    pub shift: u64,
}

/// A word of one of the two sizes.
pub trait Word: bytemuck::Pod + Send + Sync {
    fn top_of(wide: u64) -> Self;

    fn vectors(dimension: &Dimension) -> impl Iterator<Item = Self> + use<Self> {
        dimension.vectors.into_iter().take(8 * size_of::<Self>()).map(Self::top_of)
    }
}

impl Word for u32 {
    fn top_of(wide: u64) -> Self {
        (wide >> 32) as u32
    }
}

impl Word for u64 {
    fn top_of(wide: u64) -> Self {
        wide
    }
}

pub fn dimensions(count: u32, is_scrambled: bool) -> impl Iterator<Item = Dimension> {
    let mut numbers = NUMBERS.as_chunks().0.iter().map(|bytes| u64::from(u32::from_le_bytes(*bytes)));
    (0..count).map(move |index| {
        let vectors = if index == 0 { array::from_fn(|bit| 1 << (63 - bit)) } else { next_vectors(&mut numbers) };
        if is_scrambled { scrambled(vectors, index) } else { Dimension { vectors, shift: 0 } }
    })
}

/// As the kernels read it.
pub fn table<W: Word>(count: u32, is_scrambled: bool) -> Vec<u8> {
    let rows = dimensions(count, is_scrambled).flat_map(|it| W::vectors(&it).chain([W::top_of(it.shift)]));
    bytemuck::cast_slice(&Vec::from_iter(rows)).to_vec()
}

/// The digital shift of a scrambled dimension.
pub fn shift(dimension: u32) -> u64 {
    noise(dimension, 64)
}

/// Sobol's recurrence extends the initial numbers.
fn next_vectors(numbers: &mut impl Iterator<Item = u64>) -> [u64; 64] {
    let mut next = || numbers.next().expect("there are numbers for all dimensions");
    let (degree, coefficients, mut vectors) = (next() as usize, next(), [0; 64]);
    for (bit, vector) in vectors[..degree].iter_mut().enumerate() {
        *vector = next() << (63 - bit);
    }
    for bit in degree..64 {
        let oldest = vectors[bit - degree];
        vectors[bit] = oldest ^ oldest >> degree ^ sum_of(&vectors[bit - degree + 1..], coefficients);
    }
    vectors
}

/// Matoušek's linear scrambling, from "On the L2-discrepancy for anchored boxes", 1998: each digit changes a random set
/// of the less significant ones, and a random shift follows. That keeps the points as evenly spread.
fn scrambled(vectors: [u64; 64], dimension: u32) -> Dimension {
    let columns: [u64; 64] = array::from_fn(|bit| (noise(dimension, bit as u64) | 1 << 63) >> (63 - bit));
    Dimension { vectors: vectors.map(|vector| sum_of(&columns, vector)), shift: shift(dimension) }
}

/// The XOR of the terms whose bits are set.
fn sum_of(terms: &[u64], mut bits: u64) -> u64 {
    let mut sum = 0;
    while bits != 0 {
        sum ^= terms[bits.trailing_zeros() as usize];
        bits &= bits - 1;
    }
    sum
}

/// SplitMix64 of Steele, Lea and Flood, 2014. Scrambled sequences depend on it, so it must never change.
fn noise(dimension: u32, index: u64) -> u64 {
    let mut value = (u64::from(dimension) * 65 + index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
