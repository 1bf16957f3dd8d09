//! How the threads of a block fall into warps: by rank, which counts along x, then y, then z.

use kernel_ir::{Binary, Builder, Op, Query, Type, Value};

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub block: [u32; 3],
    pub warp_size: u32,
}

impl Shape {
    pub fn threads(self) -> u32 {
        self.block.iter().product()
    }

    /// The threads, and the lanes that the last warp lacks.
    pub fn lanes(self) -> u32 {
        self.threads().next_multiple_of(self.warp_size)
    }

    pub fn has_partial_warp(self) -> bool {
        self.threads() != self.lanes()
    }

    /// The `threadIdx` of a rank.
    pub fn index_of(self, rank: u32) -> [u32; 3] {
        let [x, y, _] = self.block;
        [rank % x, rank / x % y, rank / (x * y)]
    }

    /// As `I64`, in which CPU drivers see that neighbouring threads have neighbouring addresses.
    pub fn rank(self, b: &mut Builder) -> Value {
        let mut rank = b.constant(Type::I64, 0);
        for axis in (0..3).rev().filter(|&axis| self.block[axis] > 1) {
            let index = b.emit(Op::Query(Query::ThreadIndex, axis as u8), Type::I64, &[]);
            let rows = b.binary_with(Binary::Mul, rank, self.block[axis].into());
            rank = b.binary(Binary::Add, rows, index);
        }
        rank
    }

    /// As `I32`.
    pub fn lane(self, b: &mut Builder) -> Value {
        let rank = self.rank(b);
        let rank = b.resize(rank, Type::I32);
        b.binary_with(Binary::And, rank, (self.warp_size - 1).into())
    }

    /// The rank of this warp's lane 0, as `I64`.
    pub fn first_rank(self, b: &mut Builder) -> Value {
        let rank = self.rank(b);
        b.binary_with(Binary::And, rank, !u64::from(self.warp_size - 1))
    }

    /// The mask of the lanes that this warp has.
    pub fn present(self, b: &mut Builder) -> Value {
        let full = b.constant(Type::I64, u64::MAX >> (64 - self.warp_size));
        if !self.has_partial_warp() {
            return full;
        }
        let first = self.first_rank(b);
        let is_last = b.compare_with(kernel_ir::Compare::Eq, first, (self.lanes() - self.warp_size).into());
        let partial = b.constant(Type::I64, (1 << (self.threads() % self.warp_size)) - 1);
        b.select(is_last, partial, full)
    }
}
