//! Kernels in the shapes that people write: indexed by thread and block, with strided loops, barriers and atomics. They
//! try what the runtime makes of a launch's facts. A pattern that needs its barriers is one statement, so that pruning
//! makes no race.

mod habits;

use fastrand::Rng;

use crate::fuzzer::kernel::{Function, Kernel, Statement, line};

pub const PRELUDE: &str = include_str!("prelude.h");

/// As in the prelude. The last region takes the final sums.
const REGIONS: usize = 6;

pub fn generate(seed: u64) -> Kernel {
    let mut rng = Rng::with_seed(seed);
    let element = ["unsigned", "unsigned", "float", "uint8_t", "uint16_t", "u64"][rng.usize(..6)];
    let (axes, shares) = ([1, 1, 2, 3][rng.usize(..4)], rng.bool());
    let mut generator = Generator { rng, axes, shares, regions: 0 };
    let mut body = Vec::from_iter((generator.rng.u8(..4) == 0).then(|| line(generator.early_return())));
    body.extend((0..generator.rng.usize(1..5)).map(|_| generator.statement(0)));
    body.push(line(format!("EACH {{ {} a.out[{} * REGION + i] = t.sum & 127; }}", generator.index(), REGIONS - 1)));
    let function = Function {
        signature: format!("template <class Block> BOTH void grid{seed}(Block &b, Arguments<{element}> a)"),
        opening: if shares {
            "  EACH b.shared[RANK] = RANK, b.guarded[0] = b.guarded[1] = 0;\n  b.sync();\n"
        } else {
            ""
        }
        .to_owned(),
        body,
        ending: String::new(),
    };
    let passing = generator.pick(&["PLAIN", "PLAIN", "SOLE_POINTER", "OFFSET_POINTER"]);
    let check =
        format!("grids_agree<{element}, {passing}, grid{seed}<DeviceBlock>>(grid{seed}<HostBlock>, {axes}, {seed})");
    Kernel { seed, functions: vec![function], check }
}

struct Generator {
    rng: Rng,
    axes: u8,
    /// Whether the threads of a block may meet.
    shares: bool,
    /// How many regions of the output are taken.
    regions: usize,
}

impl Generator {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    fn index_type(&mut self) -> &'static str {
        self.pick(&["int", "int", "unsigned", "unsigned", "size_t", "int64_t"])
    }

    fn statement(&mut self, depth: u32) -> Statement {
        line(match self.rng.u8(..if self.shares { 24 } else { 13 }) {
            0 if depth < 2 => {
                let counted = format!("for (int round{depth} = 0; round{depth} < a.few % 4; round{depth}++)");
                let head = [&counted, "if (b.index.x % 3 != 1)", "if (a.few > 3)"][self.rng.usize(..3)].to_owned();
                let children = (0..self.rng.usize(1..3)).map(|_| self.statement(depth + 1)).collect();
                return Statement { head, children, is_block: true };
            }
            0..=3 => format!("EACH {{ {} {} {{ {} }} }}", self.index(), self.guard(), self.work()),
            4..=6 => format!("EACH {{ {} {{ {} }} }}", self.strided_loop(), self.work()),
            7 if self.axes > 1 => {
                let [ty, x, y] = [self.index_type().to_owned(), self.global('x'), self.global('y')];
                let is_inside = "x < a.width && y < a.height && t.z + b.index.z == 0";
                format!("EACH {{ {ty} x = {x}, y = {y}, i = y * a.width + x; if ({is_inside}) {{ {} }} }}", self.work())
            }
            7 | 8 => {
                format!("EACH for ({} i = t.x; i < a.n / 16; i += b.size.x) {}", self.index_type(), self.reading())
            }
            9 => self.early_return(),
            10..=12 => self.habit(),
            13..=17 => self.shared_habit(),
            _ => self.exchange(),
        })
    }

    fn early_return(&mut self) -> String {
        format!("EACH {{ {} if ({} && b.leave(t)) return; }}", self.index(), self.condition())
    }

    fn global(&mut self, axis: char) -> String {
        let ty = self.index_type();
        match self.rng.u8(..3) {
            0 => format!("(b.index.{axis} * b.size.{axis} + t.{axis})"),
            1 => format!("(t.{axis} + {ty}(b.size.{axis}) * {ty}(b.index.{axis}))"),
            _ => format!("({ty}(b.index.{axis} * b.size.{axis}) + {ty}(t.{axis}))"),
        }
    }

    /// A number of the thread's own, below the number of threads.
    fn thread(&mut self) -> String {
        let [x, y, z] = ['x', 'y', 'z'].map(|axis| self.global(axis));
        match (self.axes, self.rng.u8(..6)) {
            (1, 0) => "t.x * b.grid.x + b.index.x".into(),
            (1, 1) => format!("b.grid.x * b.size.x - 1 - {x}"),
            (1, _) => x,
            (_, 0 | 1) => "BLOCK * COUNT + RANK".into(),
            _ => format!("({z} * (b.grid.y * b.size.y) + {y}) * (b.grid.x * b.size.x) + {x}"),
        }
    }

    fn index(&mut self) -> String {
        format!("{} i = {};", self.index_type(), self.thread())
    }

    fn condition(&mut self) -> &'static str {
        let [bound, offset, other] = [
            self.pick(&["i < a.n", "i >= a.n", "i > 0 && i + 1 < a.n", "t.x < 5", "i == a.few"]),
            self.pick(&["a.n - (int(i) + a.width) < a.few", "int(i) - a.n + a.width >= 0", "i >= a.width && i <= a.n"]),
            self.pick(&[
                "i % a.few == 0",
                "t.sum % 3",
                "uint8_t(i) < uint8_t(a.width)",
                "size_t(i) >= size_t(a.n - 99)",
            ]),
        ];
        self.pick(&[bound, bound, offset, other])
    }

    fn guard(&mut self) -> String {
        if self.rng.bool() { format!("if ({})", self.condition()) } else { String::new() }
    }

    fn strided_loop(&mut self) -> String {
        let (ty, start) = (self.index_type(), self.thread());
        let stride = if self.axes == 1 { "b.size.x * b.grid.x" } else { "BLOCKS * COUNT" };
        match self.rng.u8(..5) {
            0 => format!("for (int i = a.n - 1 - int({start}); i >= 0; i -= {stride})"),
            _ => format!("for ({ty} i = {start}; i {} a.n; i += {stride})", self.pick(&["<", "<", "<="])),
        }
    }

    /// Statements about element `i`, which no other thread has.
    fn work(&mut self) -> String {
        let reading = self.reading();
        if self.regions == REGIONS - 1 || self.rng.u8(..4) == 0 {
            return reading;
        }
        let (region, run) = (self.regions, [1, 1, 2, 3, 4][self.rng.usize(..5)]);
        self.regions += 1;
        let stores = (0..run).map(|part| {
            let (at, read) = (format!("{region} * REGION + i * {run} + {part}"), self.rng.u8(..run));
            let store = format!(" a.out[{at}] = (t.sum + {part}) & 127;");
            let peer = format!(" t.sum += unsigned(a.peer[{region} * REGION + i * {run} + {read}]);");
            if self.rng.bool() { store + &peer } else { store }
        });
        reading + &stores.collect::<String>()
    }

    fn reading(&mut self) -> String {
        let mut load = |at: &[&'static str]| format!("unsigned(a.in[{}])", self.pick(at));
        let near = load(&["i", "i + 1", "i + a.width", "2 * i + 1", "a.n - int(i) % 60", "int(i) - 9", "i / a.few"]);
        let far = load(&["i + 2", "int(i) - a.few", "i % a.width * a.height", "i ^ 5", "t.sum % 1000", "b.index.x"]);
        match self.rng.u8(..9) {
            0 => "if (i >= 3) t.sum += unsigned(a.in[unsigned(i) + a.minus_three]) + 3 * unsigned(a.in[i - 2]);".into(),
            1 => "for (int k = 0; k < 4; k++) t.sum = t.sum * 3 + unsigned(a.in[4 * i + k]);".into(),
            2 => format!(
                "for ({} k = 0; k < {}; k++) t.sum = t.sum * 5 + unsigned(a.in[{}]);",
                self.index_type(),
                self.pick(&["a.few", "i % 5", "t.x % 3"]),
                self.pick(&["i + k", "k * a.width + i", "i * a.few + k"])
            ),
            3 => format!("{{ t.kept[{near} % 4] += i; t.sum += t.kept[i % 4]; }}"),
            4 => format!("b.add(&a.counts[{near} % 16], t.sum + 1);"),
            5 => format!(
                "for (int k = {near} % 1000, end = k + {far} % 6; k < end; k++) t.sum = t.sum * 5 + unsigned(a.in[k]);"
            ),
            _ => format!("t.sum = t.sum * 7 + {near} + 3 * {far};"),
        }
    }

    fn exchange(&mut self) -> String {
        let ty = self.index_type();
        let middle = match self.rng.u8(..6) {
            0 => format!(
                "for ({ty} half = 512; half > 0; half /= 2) {{ \
                 EACH if (RANK < half && RANK + half < COUNT) b.shared[RANK] += b.shared[RANK + half]; b.sync(); }}"
            ),
            1 => format!(
                "for ({ty} step = 1; step < COUNT; step *= 2) {{ \
                 EACH if (RANK % (2 * step) == 0 && RANK + step < COUNT) b.shared[RANK] ^= b.shared[RANK + step]; \
                 b.sync(); }}"
            ),
            2 => format!(
                "for ({ty} step = 1; step < COUNT; step <<= 1) {{ \
                 EACH t.kept[1] = RANK >= step ? b.shared[RANK - step] : 0; b.sync(); \
                 EACH b.shared[RANK] += t.kept[1]; b.sync(); }}"
            ),
            3 => {
                format!("EACH {{ {} b.add(&b.shared[unsigned(a.in[i]) % COUNT], 1); }} b.sync();", self.strided_loop())
            }
            _ => String::new(),
        };
        let other =
            self.pick(&["0", "RANK", "COUNT - 1 - RANK", "(RANK + 1) % COUNT", "t.x * b.size.y + t.y", "RANK / 2"]);
        format!("EACH b.shared[RANK] = t.sum + RANK; b.sync(); {middle} EACH t.sum += b.shared[{other}]; b.sync();")
    }
}
