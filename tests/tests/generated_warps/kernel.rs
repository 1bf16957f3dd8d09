//! Random kernels that mix divergence, loops, early returns, barriers and warp operations, within what HIP defines.
//!
//! Each thread has its rank `t`, and two numbers: `x` steers it, and `y` gathers all that it observes.

use fastrand::Rng;

pub const BLOCKS: u32 = 2;
const SHAPES: [[u32; 3]; 9] =
    [[64, 1, 1], [128, 1, 1], [96, 1, 1], [40, 1, 1], [101, 1, 1], [16, 4, 2], [12, 7, 1], [32, 3, 1], [64, 2, 1]];
const DEEPEST: u32 = 3;

pub struct Kernel {
    pub seed: u64,
    pub block: [u32; 3],
    pub body: Vec<Statement>,
}

/// The threads among which something is sure to be the same.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Same {
    Block,
    Warp,
    Thread,
}

/// A number from 0 to 3: the top bits of something times an odd factor, or a step at a rank.
#[derive(Clone, Copy)]
pub enum Choice {
    ByBlock(u32),
    ByWarp(u32),
    ByLane(u32),
    ByData(u32),
    /// 0 below this rank, and 3 from it.
    FromRank(u32),
}

#[derive(Clone, Copy)]
pub enum Mask {
    /// The form without a mask.
    None,
    Full,
    Active,
    /// Several groups at once: the active lanes that make the same choice.
    Groups(Choice),
}

#[derive(Clone, Copy)]
pub enum Operation {
    /// The source is a choice times this, and the width follows.
    Shuffle(&'static str, Choice, u32, u32),
    Ballot(Choice),
    Any(Choice),
    Match(Choice),
    Reduce(&'static str),
}

pub enum Statement {
    Stir(u32),
    /// Takes the first arm if the choice is below 2.
    If(Choice, Vec<Statement>, Vec<Statement>),
    Repeat(Choice, Vec<Statement>),
    /// Repeats for as long as `__syncthreads_or` finds a thread with rounds left.
    RepeatTogether(Choice, Vec<Statement>),
    /// `break`, `continue` or `return`, if the choice is 0.
    Leave(&'static str, Choice),
    Return,
    Warp(Mask, Operation),
    /// Adds up by shuffles of this kind and width, in whole warps.
    Chain(&'static str, u32),
    /// Reads the `x` of the thread this many ranks on, between two barriers.
    Rotate(u32),
    /// The same, with the first barrier in both arms of a branch.
    RotateApart(Choice, u32),
    /// Reads the `x` of the lane whose number differs by these bits, by a shuffle in both arms of a branch.
    SwapApart(Choice, u32),
    /// The same, through volatile shared memory.
    SwapVolatile(u32),
    Count(Choice),
}

impl Kernel {
    pub fn new(seed: u64, warp_size: u32) -> Self {
        let mut rng = Rng::with_seed(seed);
        let block = SHAPES[rng.usize(..SHAPES.len())];
        let threads = block.iter().product();
        let returns = [None, Some(Same::Warp), Some(Same::Thread), Some(Same::Thread)][rng.usize(..4)];
        let (meets_apart, budget) = (rng.u32(..4) == 0, rng.u32(8..20));
        let mut generator = Generator { rng, warp_size, threads, returns, meets_apart, budget };
        let mut body = Vec::new();
        while generator.budget > 0 {
            body.extend(generator.statement(Place { same: Same::Block, depth: 0, in_loop: false, jumps: false }));
        }
        Self { seed, block, body }
    }

    pub fn threads(&self) -> u32 {
        self.block.iter().product()
    }
}

#[derive(Clone, Copy)]
struct Place {
    /// Those of these threads that have not returned all get here, or none does.
    same: Same,
    depth: u32,
    in_loop: bool,
    jumps: bool,
}

struct Generator {
    rng: Rng,
    warp_size: u32,
    threads: u32,
    /// The threads that return together, if any return early.
    returns: Option<Same>,
    /// Most kernels leave that out, since it needs the state machine.
    meets_apart: bool,
    budget: u32,
}

impl Generator {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn factor(&mut self) -> u32 {
        self.rng.u32(..) | 1
    }

    fn choice(&mut self, same: Same) -> Choice {
        match (same, self.rng.u32(..3)) {
            (Same::Block, _) => Choice::ByBlock(self.factor()),
            (Same::Warp, 0) => Choice::FromRank(self.warp_size),
            (Same::Warp, _) => Choice::ByWarp(self.factor()),
            (Same::Thread, 0) => Choice::FromRank(self.rng.u32(1..self.threads)),
            (Same::Thread, 1) => Choice::ByLane(self.factor()),
            (Same::Thread, _) => Choice::ByData(self.factor()),
        }
    }

    fn sameness(&mut self) -> Same {
        self.pick(&[Same::Block, Same::Warp, Same::Thread, Same::Thread])
    }

    fn any_choice(&mut self) -> Choice {
        let same = self.sameness();
        self.choice(same)
    }

    fn statements(&mut self, outer: Place) -> Vec<Statement> {
        let place = Place { depth: outer.depth + 1, ..outer };
        let mut statements = Vec::new();
        let wanted = self.rng.usize(1..4);
        while statements.len() < wanted && self.budget > 0 {
            statements.extend(self.statement(place));
        }
        statements
    }

    /// `None` if what was drawn is not allowed at this place.
    fn statement(&mut self, place: Place) -> Option<Statement> {
        let (in_block, in_warp) = (place.same == Same::Block, place.same <= Same::Warp);
        let whole_warps = in_warp && self.threads.is_multiple_of(self.warp_size) && self.returns < Some(Same::Thread);
        let (distance, bits) = (self.rng.u32(1..self.threads), self.rng.u32(1..self.warp_size));
        let statement = match self.rng.u32(..26) {
            0..2 => Statement::Stir(self.factor()),
            2..6 if place.depth < DEEPEST => self.branch(place),
            6..9 if place.depth < DEEPEST => self.repeat(place),
            9..11 if place.jumps => Statement::Leave(self.pick(&["break", "continue"]), Choice::ByData(self.factor())),
            11 => self.early_return(place)?,
            12..18 => Statement::Warp(self.mask(in_warp), self.operation()),
            18 if whole_warps => Statement::Chain(self.pick(&["_up", "_down", "_xor"]), self.width().max(8)),
            19..21 if in_block => Statement::Rotate(distance),
            21 if in_block => Statement::Count(self.any_choice()),
            22 if in_block && self.meets_apart => Statement::RotateApart(self.choice(Same::Warp), distance),
            23 if in_warp && self.meets_apart => Statement::SwapApart(self.choice(Same::Thread), bits),
            24 => Statement::SwapVolatile(bits),
            _ => return None,
        };
        self.budget = self.budget.saturating_sub(1);
        Some(statement)
    }

    /// GPUs differ on who is together in code that certainly leaves a loop. The compiler cannot see through a choice
    /// by data, so that makes no such code.
    fn early_return(&mut self, place: Place) -> Option<Statement> {
        let choice = match self.returns? {
            Same::Thread if place.in_loop => Choice::ByData(self.factor()),
            same if place.same <= same && !place.in_loop => self.choice(same),
            _ => return None,
        };
        Some(Statement::Leave("return", choice))
    }

    fn branch(&mut self, outer: Place) -> Statement {
        let same = self.sameness();
        let place = Place { same: same.max(outer.same), ..outer };
        let (choice, mut first) = (self.choice(same), self.statements(place));
        if !place.in_loop && self.returns >= Some(place.same) && self.rng.u32(..5) == 0 {
            first.push(Statement::Return);
        }
        Statement::If(choice, first, if self.rng.bool() { self.statements(place) } else { Vec::new() })
    }

    fn repeat(&mut self, outer: Place) -> Statement {
        let place = Place { in_loop: true, jumps: false, ..outer };
        if outer.same == Same::Block && self.rng.u32(..5) == 0 {
            return Statement::RepeatTogether(self.choice(Same::Thread), self.statements(place));
        }
        let (same, jumps) = (self.sameness(), self.rng.u32(..3) == 0);
        let place = Place { same: if jumps { Same::Thread } else { same.max(outer.same) }, jumps, ..place };
        Statement::Repeat(self.choice(same), self.statements(place))
    }

    fn mask(&mut self, in_warp: bool) -> Mask {
        match self.rng.u32(..6) {
            0 | 1 if in_warp => Mask::Full,
            2 => Mask::Active,
            3 => Mask::Groups(self.choice(Same::Thread)),
            _ => Mask::None,
        }
    }

    fn width(&mut self) -> u32 {
        self.pick(&[2, 8, 16, self.warp_size, self.warp_size])
    }

    fn operation(&mut self) -> Operation {
        match self.rng.u32(..8) {
            0..4 => {
                let kind = self.pick(&["", "_up", "_down", "_xor"]);
                let choice = if self.rng.bool() { self.any_choice() } else { Choice::FromRank(0) };
                Operation::Shuffle(kind, choice, self.rng.u32(1..10), self.width())
            }
            4 => Operation::Ballot(self.choice(Same::Thread)),
            5 => Operation::Any(self.choice(Same::Thread)),
            6 => Operation::Match(self.any_choice()),
            _ => Operation::Reduce(self.pick(&["add", "min", "max", "xor"])),
        }
    }
}
