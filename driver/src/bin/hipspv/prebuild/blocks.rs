//! The shapes of block that a kernel is likely to be launched with. Only the host's code knows.

use formats::bundle::Kernel;
use kernel_ir::{Function, Op, Query, Value};

const ROWS: [[u32; 3]; 6] = [[32, 1, 1], [64, 1, 1], [128, 1, 1], [256, 1, 1], [512, 1, 1], [1024, 1, 1]];
const TILES: [[u32; 3]; 5] = [[8, 8, 1], [16, 16, 1], [32, 4, 1], [32, 8, 1], [32, 32, 1]];

pub fn likely(kernel: &Kernel) -> Vec<[u32; 3]> {
    let reads = |axis| {
        let is_index = |function: &Function, value: Value| function[value].op == Op::Query(Query::ThreadIndex, axis);
        let module = kernel_emit::stored::load(&kernel.code);
        module.is_ok_and(|module| module.functions.iter().any(|it| it.body().any(|value| is_index(it, value))))
    };
    let has_rows = reads(1);
    match kernel.max_threads.filter(|&most| most < 1024) {
        // A bound is nearly always the size.
        Some(most) => {
            let tiles = [[32, most / 32, 1], [most.isqrt(), most.isqrt(), 1]];
            let tiles = tiles.into_iter().filter(|[x, y, _]| has_rows && x * y == most);
            tiles.chain([[most, 1, 1]]).collect()
        }
        // Libraries' headers read every axis, whatever the block.
        None if has_rows => [&TILES[..], &ROWS].concat(),
        None if reads(0) => ROWS.into(),
        None => [&[[1, 1, 1]][..], &ROWS].concat(),
    }
}
