//! Random statements and functions. Every jump backward spends fuel, so every function ends.

use fastrand::Rng;

use super::expressions::{FLOATS, INTS};
use crate::fuzzer::kernel::{Statement, line};

const ROWS: [&str; 4] = ["rows.global", "own", "rows.shared", "rows.dynamic"];
const MAX_NESTING: usize = 3;
const EXPRESSION_DEPTH: u32 = 2;

pub struct Generator<'r> {
    pub rng: &'r mut Rng,
    pub ints: Vec<usize>,
    pub floats: Vec<usize>,
    /// The rows that pointers may lead into. Few, as a rule, so that pointers of one space are tested too.
    rows: Vec<&'static str>,
    callees: Vec<String>,
    labels_placed: usize,
    labels_wanted: usize,
    /// How many more statements may open a block.
    budget: usize,
}

impl<'r> Generator<'r> {
    /// For function `index` of `count`. It calls later ones, and if `recurses`, earlier ones too.
    pub fn new(rng: &'r mut Rng, seed: u64, index: usize, count: usize, recurses: bool) -> Self {
        let ints = (0..rng.usize(2..6)).map(|_| rng.usize(..INTS.len())).collect();
        let floats = (0..rng.usize(1..3)).map(|_| rng.usize(..FLOATS.len())).collect();
        let rows = (0..rng.usize(1..4)).map(|_| ROWS[rng.usize(..ROWS.len())]).collect();
        let callees = (if recurses { 0 } else { index + 1 }..count).map(|it| format!("body{seed}_{it}")).collect();
        let labels_wanted = rng.usize(..8).saturating_sub(5);
        Self { rng, ints, floats, rows, callees, labels_placed: 0, labels_wanted, budget: 5 }
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    pub fn row(&mut self) -> &'static str {
        self.rows[self.rng.usize(..self.rows.len())]
    }

    pub fn body(&mut self) -> Vec<Statement> {
        let mut body: Vec<_> = (0..self.rng.usize(4..9)).map(|_| self.statement(0, false)).collect();
        body.extend((self.labels_placed..self.labels_wanted).map(|label| line(format!("label{label}:;"))));
        body
    }

    fn block(&mut self, head: String, nesting: usize, in_loop: bool) -> Statement {
        let children = (0..self.rng.usize(1..4)).map(|_| self.statement(nesting + 1, in_loop)).collect();
        Statement { head, children, is_block: true }
    }

    fn statement(&mut self, nesting: usize, in_loop: bool) -> Statement {
        if nesting < MAX_NESTING && self.budget > 0 && self.rng.u8(..3) == 0 {
            self.budget -= 1;
            return self.compound(nesting, in_loop);
        }
        line(match self.rng.u8(..10) {
            0 if self.labels_placed < self.labels_wanted => {
                self.labels_placed += 1;
                format!("label{}:;", self.labels_placed - 1)
            }
            1 if self.labels_wanted > 0 => {
                format!("if ({} && fuel-- > 0) goto label{};", self.condition(1), self.rng.usize(..self.labels_wanted))
            }
            2 if in_loop => format!("if ({}) {};", self.condition(1), self.pick(&["break", "continue"])),
            3..=4 if !self.callees.is_empty() => self.call(),
            _ => self.assignment(),
        })
    }

    fn compound(&mut self, nesting: usize, in_loop: bool) -> Statement {
        let counter = format!("i{nesting}");
        match self.rng.u8(..6) {
            0 => {
                let head = format!("for ({counter} = 0; {counter} < int({} % 6); {counter}++)", self.index(1));
                self.block(head, nesting, true)
            }
            1 => {
                let head = format!("while ({} && fuel-- > 0)", self.condition(1));
                self.block(head, nesting, true)
            }
            2 => {
                let head = format!("switch (unsigned({}) % 6)", self.int(1));
                let arm = |label: &str| {
                    let arm = self.block(format!("{label}:"), nesting, in_loop);
                    [arm].into_iter().chain(self.rng.bool().then(|| line("break;".into())))
                };
                let children = ["case 0", "default", "case 3: case 4"].into_iter().flat_map(arm).collect();
                Statement { head, children, is_block: true }
            }
            _ => {
                let head = format!("if ({})", self.condition(EXPRESSION_DEPTH));
                self.block(head, nesting, in_loop)
            }
        }
    }

    fn call(&mut self) -> String {
        let callees = self.callees.clone();
        let callee = match self.rng.u8(..4) {
            0 => format!("({} ? {} : {})", self.condition(0), self.pick(&callees), self.pick(&callees)),
            _ => self.pick(&callees),
        };
        let call = format!("{callee}(rows, other, {}, hash + u64({}), depth - 1)", self.pointer(1), self.int(1));
        format!("if (depth > 0 && (fuel -= 6) > 0) pair = {call}, mix(hash, pair.hash), p1 = pair.pointer;")
    }

    fn assignment(&mut self) -> String {
        let depth = EXPRESSION_DEPTH;
        match self.rng.u8(..16) {
            0..=1 => {
                let variable = self.rng.usize(..self.floats.len());
                format!("f{variable} = tame(({})({}));", FLOATS[self.floats[variable]], self.float(depth))
            }
            2..=4 => format!("{} = {};", self.pointer_place(1), self.pointer(depth)),
            5 => self.pick(&["other = record;", "record = other;", "other.bits = record.bits;"]).to_owned(),
            6 => format!("lanes = lanes.wzxy {} Lanes(unsigned({}));", self.pick(&["+", "*", "^"]), self.int(1)),
            7 => format!("lanes = Lanes(Shorts(lanes).s12034765 + Shorts(uint16_t({})));", self.int(1)),
            8 => {
                let (target, source) = (self.pointer(1), self.pointer(1));
                format!("__builtin_memmove((char *){target} + 1, {source}, {} % 31);", self.index(1))
            }
            9 => format!("__builtin_memset({}, int({}), {} % 32);", self.pointer(1), self.int(0), self.index(1)),
            10 => {
                let (op, ty) = (self.pick(&["add", "xor", "max"]), self.pick(&["unsigned", "uint8_t", "short"]));
                let target = format!("({ty} *){} + {} % 8", self.pointer(1), self.index(1));
                format!("mix(hash, __atomic_fetch_{op}({target}, ({ty})({}), __ATOMIC_RELAXED));", self.int(1))
            }
            _ => format!("{} = {};", self.int_place(1), self.int(depth + 1)),
        }
    }
}
