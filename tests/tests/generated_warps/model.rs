//! What a kernel means: each statement is done at once by the set of threads that reach it.

use crate::kernel::{Choice, Kernel, Mask, Operation, Statement};

pub const SEED_FACTOR: u32 = 0x9e37_79b9;

/// What each thread of a block writes at its end.
pub fn run(kernel: &Kernel, warp_size: u32, block: u32) -> Vec<u32> {
    let threads = kernel.threads();
    let x = (0..threads).map(|t| (block * threads + t + 1).wrapping_mul(SEED_FACTOR)).collect();
    let mut model = Model { warp_size, block, x, y: vec![0; threads as usize], broken: vec![], continued: vec![] };
    model.statements(&kernel.body, (0..threads as usize).collect());
    model.x.iter().zip(&model.y).map(|(x, y)| x ^ y).collect()
}

struct Model {
    warp_size: u32,
    block: u32,
    x: Vec<u32>,
    y: Vec<u32>,
    /// The threads that have left the innermost loop, and those that have left its round.
    broken: Vec<usize>,
    continued: Vec<usize>,
}

fn joined(mut some: Vec<usize>, others: Vec<usize>) -> Vec<usize> {
    some.extend(others);
    some.sort();
    some
}

fn mask_digest(lanes: impl Iterator<Item = u32>) -> u32 {
    let mask = lanes.fold(0u64, |mask, lane| mask | 1 << lane);
    (mask as u32).wrapping_add(((mask >> 32) as u32).wrapping_mul(3))
}

impl Model {
    fn lane(&self, t: usize) -> u32 {
        t as u32 % self.warp_size
    }

    fn choose(&self, choice: Choice, t: usize) -> u32 {
        let (number, factor) = match choice {
            Choice::ByBlock(factor) => (self.block + 1, factor),
            Choice::ByWarp(factor) => (t as u32 / self.warp_size + 1, factor),
            Choice::ByLane(factor) => (self.lane(t) + 1, factor),
            Choice::ByData(factor) => (self.x[t], factor),
            Choice::FromRank(rank) => return if (t as u32) < rank { 0 } else { 3 },
        };
        number.wrapping_mul(factor) >> 30
    }

    /// Each thread first works out what it sees, and then all take it in.
    fn observe(&mut self, active: &[usize], seen: impl Fn(&Self, usize) -> u32) {
        let values: Vec<u32> = active.iter().map(|&t| seen(self, t)).collect();
        for (&t, value) in active.iter().zip(values) {
            self.y[t] = self.y[t].wrapping_mul(31).wrapping_add(value);
        }
    }

    fn stir(&mut self, active: &[usize], factor: u32) {
        active.iter().for_each(|&t| self.x[t] = self.x[t].wrapping_mul(factor).wrapping_add(self.y[t]));
    }

    /// Gives the threads that come out at the end.
    fn statements(&mut self, statements: &[Statement], active: Vec<usize>) -> Vec<usize> {
        statements.iter().fold(active, |active, statement| self.statement(statement, active))
    }

    fn statement(&mut self, statement: &Statement, active: Vec<usize>) -> Vec<usize> {
        let below = |model: &Self, choice, bound| active.iter().partition(|&&t| model.choose(choice, t) < bound);
        match *statement {
            Statement::If(choice, ref first, ref second) => {
                let (takers, others) = below(self, choice, 2);
                return joined(self.statements(first, takers), self.statements(second, others));
            }
            Statement::Repeat(choice, ref body) => return self.repeat(choice, body, active, false),
            Statement::RepeatTogether(choice, ref body) => return self.repeat(choice, body, active, true),
            Statement::Leave(keyword, choice) => {
                let (leaving, staying): (Vec<usize>, _) = below(self, choice, 1);
                match keyword {
                    "break" => self.broken.extend(leaving),
                    "continue" => self.continued.extend(leaving),
                    _ => {}
                }
                return staying;
            }
            Statement::Return => return Vec::new(),
            Statement::Stir(factor) => self.stir(&active, factor),
            Statement::Warp(mask, operation) => self.observe(&active, |it, t| it.warp(mask, operation, &active, t)),
            Statement::Chain(kind, width) => self.chain(kind, width, &active),
            Statement::Rotate(distance) => self.rotate(distance, &active),
            Statement::RotateApart(choice, distance) => {
                let (first, second): (Vec<usize>, Vec<usize>) = below(self, choice, 2);
                self.stir(&first, 3);
                self.stir(&second, 5);
                self.rotate(distance, &active);
            }
            Statement::SwapApart(choice, bits) => {
                let factor = |it: &Self, t| if it.choose(choice, t) < 2 { 3 } else { 5 };
                let offer = |it: &Self, t: usize| it.x[t].wrapping_mul(factor(it, t));
                self.swap(bits, &active, offer);
            }
            Statement::SwapVolatile(bits) => self.swap(bits, &active, |it, t| it.x[t]),
            Statement::Count(choice) => {
                let (agreeing, _): (Vec<usize>, Vec<usize>) = below(self, choice, 2);
                self.observe(&active, |_, _| agreeing.len() as u32);
            }
        }
        active
    }

    fn repeat(&mut self, choice: Choice, body: &[Statement], mut active: Vec<usize>, together: bool) -> Vec<usize> {
        let rounds: Vec<u32> = (0..self.x.len()).map(|t| self.choose(choice, t)).collect();
        let outer = (std::mem::take(&mut self.broken), std::mem::take(&mut self.continued));
        for round in 0..=3 {
            let any_goes_on = together && active.iter().any(|&t| round < rounds[t]);
            let (going_on, done): (Vec<usize>, Vec<usize>) =
                active.iter().partition(|&&t| any_goes_on || round < rounds[t]);
            self.broken.extend(done);
            self.observe(&going_on, |_, _| round);
            active = joined(self.statements(body, going_on), std::mem::take(&mut self.continued));
        }
        self.continued = outer.1;
        joined(active, std::mem::replace(&mut self.broken, outer.0))
    }

    /// A thread that has returned has left its last `x` in shared memory.
    fn rotate(&mut self, distance: u32, active: &[usize]) {
        self.observe(active, |it, t| it.x[(t + distance as usize) % it.x.len()]);
    }

    fn swap(&mut self, bits: u32, active: &[usize], offer: impl Fn(&Self, usize) -> u32) {
        self.observe(
            active,
            |it, t| if active.contains(&(t ^ bits as usize)) { offer(it, t ^ bits as usize) } else { 0 },
        );
    }

    fn chain(&mut self, kind: &str, width: u32, active: &[usize]) {
        let mut sums = self.x.clone();
        for distance in (0..width.ilog2()).map(|step| 1 << step) {
            let before = sums.clone();
            for &t in active {
                sums[t] = before[t].wrapping_mul(3).wrapping_add(before[self.source(kind, t, distance, width)]);
            }
        }
        self.observe(active, |_, t| sums[t]);
    }

    fn source(&self, kind: &str, t: usize, operand: u32, width: u32) -> usize {
        let (lane, start) = (self.lane(t), self.lane(t) / width * width);
        let source = match kind {
            "" => Some(start + operand % width),
            "_up" => lane.checked_sub(operand).filter(|&source| source >= start),
            "_down" => Some(lane + operand),
            _ => Some(lane ^ operand),
        };
        t - lane as usize + source.filter(|&source| source < start + width).unwrap_or(lane) as usize
    }

    fn warp(&self, mask: Mask, operation: Operation, active: &[usize], t: usize) -> u32 {
        let agree = |choice, other| self.choose(choice, other) == self.choose(choice, t);
        let in_warp =
            active.iter().copied().filter(|other| other / self.warp_size as usize == t / self.warp_size as usize);
        let mut group =
            in_warp.filter(|&other| if let Mask::Groups(choice) = mask { agree(choice, other) } else { true });
        match operation {
            Operation::Shuffle(kind, choice, step, width) => {
                let source = self.source(kind, t, self.choose(choice, t) * step, width);
                group.find(|&other| other == source).map_or(0, |source| self.x[source])
            }
            Operation::Ballot(choice) => {
                mask_digest(group.filter(|&it| self.choose(choice, it) < 2).map(|it| self.lane(it)))
            }
            Operation::Any(choice) => group.any(|other| self.choose(choice, other) == 0).into(),
            Operation::Match(choice) => mask_digest(group.filter(|&it| agree(choice, it)).map(|it| self.lane(it))),
            Operation::Reduce(kind) => {
                let combine = match kind {
                    "add" => u32::wrapping_add,
                    "min" => u32::min,
                    "max" => u32::max,
                    _ => std::ops::BitXor::bitxor,
                };
                group.map(|other| self.x[other]).reduce(combine).expect("a thread is in its group")
            }
        }
    }
}
