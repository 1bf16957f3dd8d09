//! Kernels whose threads each compute by themselves, with all that C++ offers. They try the lowering.

mod expressions;
mod statements;

use fastrand::Rng;

use crate::fuzzer::kernel::{Function, Kernel};
use expressions::{FLOATS, INTS};
use statements::Generator;

pub const PRELUDE: &str = include_str!("prelude.h");

const PARAMETERS: &str = "Rows rows, Record record, unsigned *p0, u64 hash, int depth";

const DECLARATIONS: &str = "  unsigned own[ROW], *p1 = rows.global, *table[2] = {p0, p0};
  FOR_ROW own[i] = hash >> i;
  Word word = {hash};
  Lanes lanes = {1, 2, unsigned(hash), unsigned(hash >> 32)};
  Record other = record;
  Pair pair = {};
  int fuel = 24, i0 = 0, i1 = 0, i2 = 0;
  unsigned *const given = p0;
";

/// A pointer into the function's own array must not outlive it.
const ENDING: &str = "  mix(hash, word.whole + lanes.x + 3 * lanes.y + 5 * lanes.z + 7 * lanes.w + own[hash % ROW]);
  mix(hash, record.tag + record.bits.low + record.bits.middle + record.bits.high + record.bits.tail + other.row[1]);
  return {hash, hash & 1 ? rows.global : given};
";

pub fn generate(seed: u64) -> Kernel {
    let mut rng = Rng::with_seed(seed);
    let count = [1, 1, 1, 2, 3][rng.usize(..5)];
    let recurses = rng.u8(..4) == 0;
    let named =
        |index| function(&format!("body{seed}_{index}"), Generator::new(&mut rng, seed, index, count, recurses));
    Kernel { seed, functions: (0..count).map(named).collect(), check: format!("agrees<body{seed}_0>({seed})") }
}

fn function(name: &str, mut generator: Generator) -> Function {
    let body = generator.body();
    let attribute = generator.pick(&["", "__attribute__((noinline)) "]);
    let (mut opening, mut mixes) = (DECLARATIONS.to_owned(), String::new());
    for (index, &ty) in generator.ints.iter().enumerate() {
        opening += &format!("  {} n{index} = (u128(hash) << 64 | ~hash) >> {};\n", INTS[ty].0, 5 * index);
        mixes += &format!("  mix(hash, n{index});\n");
    }
    for (index, &ty) in generator.floats.iter().enumerate() {
        opening += &format!("  {0} f{index} = tame({0}(short(hash >> {index}) / 512.f));\n", FLOATS[ty]);
        mixes += &format!("  mix(hash, f{index});\n");
    }
    Function { signature: format!("BOTH {attribute}Pair {name}({PARAMETERS})"), opening, body, ending: mixes + ENDING }
}
