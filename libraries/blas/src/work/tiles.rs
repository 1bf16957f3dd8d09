//! The choice of a kernel for a product. It depends only on the shape and the device, so results repeat.

use library_support::Kernels;

use super::{GEMM, GEMV, MMA, Queue, parts};
use crate::abi::*;
use crate::scalar::{is_short, real_part, size_of_type, suffix};

pub struct Plan {
    pub kernels: &'static Kernels,
    pub name: String,
    /// Of the tile of D that a block has.
    pub size: [i64; 2],
    pub threads: i64,
    /// How many blocks keep a multiprocessor busy.
    resident: i64,
    /// A split takes a multiple of this many terms, which keeps its loads aligned and its work worth a block.
    grain: i64,
}

impl Plan {
    pub fn tiles(&self, product: &Product) -> i64 {
        parts(product.m.into(), self.size[0]) * parts(product.n.into(), self.size[1])
    }
}

impl Queue {
    pub(super) fn plan(&self, product: &Product) -> Plan {
        let (m, n, element) = (i64::from(product.m), i64::from(product.n), product.a.type_);
        let sums_integers = product.alpha.type_ == TYPE_I32;
        let types = if sums_integers { "i8_i32" } else { suffix(element) };
        // Emulated doubles gain nothing from tiles, and so many of them overflow the stack of Intel's compiler.
        let is_emulated = real_part(element) == TYPE_F64 && !self.has_fp64;
        if n == 1 && element != TYPE_I8 || is_emulated {
            return plan_gemv(product);
        }
        let large_tiles = parts(m, 128) * parts(n, 128) * i64::from(product.batches);
        let fills_device = large_tiles.saturating_mul(parts(product.k.into(), 1024)) * 2 >= self.multiprocessors;
        let is_large = m > 64 && n > 64 && fills_device && !self.is_cpu;

        let layout = |view: &View| if view.row_step == 1 { 'c' } else { 'r' };
        let layouts = String::from_iter([layout(&product.a), layout(&product.b)]);
        let factors = [product.a, product.b];
        let is_contiguous = factors.iter().all(|it| it.row_step == 1 || it.column_step == 1);
        let can_be_wide = is_contiguous && factors.iter().all(has_aligned_lines);
        let takes_tf32 = self.allows_tf32 && element == TYPE_F32 && can_be_wide && m.min(n) > 32;
        let takes_bytes = sums_integers && can_be_wide && layouts == "rr";
        if self.has_matrix_units && (is_short(element) && is_contiguous || takes_tf32 || takes_bytes) {
            let (size, resident, layouts) = match is_large && can_be_wide || sums_integers {
                true if !sums_integers && self.gains_by_huge_tiles(product) => ([128, 256], 1, layouts + "_"),
                true => ([128, 128], 2, layouts + "_"),
                false if takes_tf32 => ([64, 64], 4, layouts + "_"),
                false => ([128, 32], 4, String::new()),
            };
            let name = format!("mma_{}x{}_{layouts}{types}", size[0], size[1]);
            return Plan { kernels: &MMA, name, size, threads: size[1].max(128), resident, grain: 256 };
        }

        if self.has_matrix_units && element == TYPE_F32 && is_large && can_be_wide {
            let name = format!("gemm_128x128_{layouts}_f32");
            return Plan { kernels: &GEMM, name, size: [128, 128], threads: 256, resident: 2, grain: 128 };
        }
        let (size, threads, resident) = match element {
            TYPE_F32 | TYPE_F64 | TYPE_F16 | TYPE_BF16 if is_large => ([128, 128], 256, 2),
            TYPE_F32 if m <= 32 && n <= 32 => ([32, 32], 64, 8),
            TYPE_F32 if n <= 32 && m > 64 => ([128, 16], 128, 6),
            _ => ([64, 64], 256, 3),
        };
        let name = format!("gemm_{}x{}_{types}", size[0], size[1]);
        Plan { kernels: &GEMM, name, size, threads, resident, grain: 128 }
    }

    /// They are about a tenth faster, unless they leave more multiprocessors idle at the end.
    fn gains_by_huge_tiles(&self, product: &Product) -> bool {
        const SHARED_BYTES: u32 = 144 << 10;
        let tiles = |width| parts(product.m.into(), 128) * parts(product.n.into(), width) * i64::from(product.batches);
        let [huge, large] = [256, 128].map(|width| parts(tiles(width), self.multiprocessors).saturating_mul(width));
        let is_deep = product.k >= 256 && tiles(128) >= self.multiprocessors;
        self.shared_bytes >= SHARED_BYTES && is_deep && huge <= large + large / 10
    }

    /// How many terms each block sums. If the tiles alone leave the device idle, it is a part of them.
    pub(super) fn depth(&self, plan: &Plan, product: &Product) -> i64 {
        let [m, n, k] = [product.m, product.n, product.k].map(i64::from);
        let wanted = self.multiprocessors * plan.resident / (plan.tiles(product) * i64::from(product.batches));
        // The partial sums take no more room than the factors.
        let room = k / m + k / n;
        let affordable = room * size_of_type(product.a.type_) as i64 / size_of_type(product.sum_type()) as i64;
        let splits = wanted.min(affordable).min(k / plan.grain).max(1);
        (parts(parts(k, splits), plan.grain) * plan.grain).min(k)
    }
}

/// Whether each line is known to start at a multiple of 16 bytes.
fn has_aligned_lines(view: &View) -> bool {
    let elements = view.offset | view.stride | view.row_step.max(view.column_step);
    view.is_array == 0
        && (view.address.addr() | (elements as usize).wrapping_mul(size_of_type(view.type_))).is_multiple_of(16)
}

/// Each column of D is a product of its own.
fn plan_gemv(product: &Product) -> Plan {
    let (types, pack) = (suffix(product.a.type_), 16 / size_of_type(product.a.type_) as i64);
    let threads = i64::from(THREADS);
    let (kind, height, grain) = if !product.a.is_general() {
        ("structured", 32, i32::MAX.into())
    } else if product.a.row_step == 1 && product.m > 1 {
        ("columns", 32 * pack, 128)
    } else {
        // A thread has at least eight packs, and a row's threads read at least a sector of the cache.
        let lanes = 1 << (i64::from(product.k) / (8 * pack)).clamp(2, threads).ilog2();
        ("rows", threads / lanes, 8 * pack * lanes)
    };
    Plan { kernels: &GEMV, name: format!("gemv_{kind}_{types}"), size: [height, 1], threads, resident: 8, grain }
}
