//! Times the port of 100,000 lines of CUDA, with the loading of the tables: `cargo bench --bench hipify`.

use driver::hipify;
use std::path::Path;
use std::time::Instant;

const LINES: usize = 100_000;
const SAMPLE: &str = concat!(
    include_str!("../../tests/programs/cuda/unported.cu"),
    include_str!("../../tests/programs/cuda/headers.cu")
);

fn main() {
    let source: String = SAMPLE.split_inclusive('\n').cycle().take(LINES).collect();
    let start = Instant::now();
    let port = hipify::port(source.as_bytes(), Path::new("sample.cu"), hipify::Options::default());
    println!("{LINES} lines, {} bytes, {} changes: {:.0?}", source.len(), port.changes.len(), start.elapsed());
}
