//! Kernels of branches and loops, whose variables differ between threads only by the way that each took. They try a
//! vectorising driver's idea of which values are the same in all lanes.

use fastrand::Rng;

use crate::fuzzer::kernel::{Function, Kernel, Statement, line};

pub const PRELUDE: &str = include_str!("prelude.h");

const MAX_NESTING: usize = 4;
const OPENING: &str = "  unsigned v0 = 1, v1 = 2, v2 = common, i0 = 0, i1 = 0, i2 = 0, i3 = 0;\n";
const ENDING: &str = "  MARK(0) = v0, MARK(1) = v1, MARK(2) = v2;\n";

pub fn generate(seed: u64) -> Kernel {
    let mut generator = Generator { rng: Rng::with_seed(seed), budget: 0 };
    let mut body = Vec::new();
    for _ in 0..3 {
        generator.budget = 6;
        body.extend(generator.compound(0, false));
        body.push(line(format!("MARK(3) = MARK(3) * 31 + {};", generator.variable())));
    }
    let signature = format!("SMALL void flow{seed}(unsigned own, unsigned common, unsigned *marks)");
    let function = Function { signature, opening: OPENING.into(), body, ending: ENDING.into() };
    Kernel { seed, functions: vec![function], check: format!("flows_agree<flow{seed}>({seed})") }
}

struct Generator {
    rng: Rng,
    /// How many more statements may open a block.
    budget: usize,
}

impl Generator {
    fn variable(&mut self) -> String {
        format!("v{}", self.rng.u8(..3))
    }

    /// Below 4.
    fn number(&mut self) -> String {
        match self.rng.u8(..6) {
            0 => format!("({} & 3)", self.variable()),
            1..=2 => format!("(common >> {} & 3)", self.rng.u8(..30)),
            _ => format!("(own >> {} & 3)", self.rng.u8(..30)),
        }
    }

    fn block(&mut self, head: String, nesting: usize, in_loop: bool) -> Statement {
        let children = (0..self.rng.usize(1..4)).flat_map(|_| self.statements(nesting + 1, in_loop)).collect();
        Statement { head, children, is_block: true }
    }

    fn statements(&mut self, nesting: usize, in_loop: bool) -> Vec<Statement> {
        if nesting < MAX_NESTING && self.budget > 0 && self.rng.bool() {
            self.budget -= 1;
            return self.compound(nesting, in_loop);
        }
        vec![line(match self.rng.u8(..16) {
            0..=4 => format!("{} = {};", self.variable(), self.rng.u8(..)),
            5..=6 => format!("{} += {};", self.variable(), self.rng.u8(1..)),
            7 => format!("{} = i{};", self.variable(), self.rng.usize(..MAX_NESTING)),
            8..=9 if in_loop => format!("if ({} == 0) break;", self.number()),
            10 if in_loop => format!("if ({} == 0) continue;", self.number()),
            11 => format!("if ({} + {} == 0) return;", self.number(), self.number()),
            12 => format!("MARK({}) += {};", self.rng.u8(4..8), self.variable()),
            _ => format!("MARK(4 + (own >> {} & 3)) ^= own * (i{} + 1);", self.rng.u8(..30), nesting - 1),
        })]
    }

    fn compound(&mut self, nesting: usize, in_loop: bool) -> Vec<Statement> {
        let (counter, number) = (format!("i{nesting}"), self.number());
        match self.rng.u8(..8) {
            0 => vec![self.block(format!("for ({counter} = 0; {counter} < {number}; {counter}++)"), nesting, true)],
            // It runs at least once, so the compiler puts no test before it.
            1..=3 => {
                let head = format!("for ({counter} = 0; {counter} < 40; {counter} += {number} * 9 + 7)");
                vec![self.block(head, nesting, true)]
            }
            4 => vec![self.block(format!("if ({number} < 2)"), nesting, in_loop)],
            _ => [format!("if ({number} < 2)"), "else".into()].map(|head| self.block(head, nesting, in_loop)).into(),
        }
    }
}
