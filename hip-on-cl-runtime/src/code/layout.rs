//! Where a build takes each of its parameters. It is worked out once, since a launch should not walk them all.

use formats::bundle::Parameter;
use kernel_fit::Packing;

pub struct Layout {
    /// Of the struct that is the driver's first argument, or 0 if there is none.
    pub packed_bytes: usize,
    /// The values that are its members. A run may cover other members, which are written later.
    pub runs: Vec<Run>,
    /// The remaining parameters, in their order, the extras last.
    pub others: Vec<(Source, Slot)>,
}

/// Bytes that go from a launch's arguments into the struct.
pub struct Run {
    pub from: usize,
    pub to: usize,
    pub bytes: usize,
}

#[derive(Clone, Copy)]
pub enum Source {
    /// Among a launch's arguments.
    Value {
        offset: usize,
        size: usize,
    },
    DynamicShared,
    /// The next pointer that was bound.
    Memory,
}

#[derive(Clone, Copy)]
pub enum Slot {
    /// By the driver's index.
    Argument(usize),
    /// By its offset in the struct.
    Member(usize),
}

impl Layout {
    pub fn new(parameters: &[Parameter], extras: usize, packing: &Packing) -> Self {
        let (mut runs, mut others) = (Vec::new(), Vec::new());
        for index in 0..parameters.len() + extras {
            let source = match parameters.get(index) {
                Some(&Parameter::Value { offset, size }) => {
                    Source::Value { offset: offset as usize, size: size as usize }
                }
                Some(Parameter::DynamicShared) => Source::DynamicShared,
                _ => Source::Memory,
            };
            match (source, packing.offset_of(index)) {
                (Source::Value { offset, size }, Some(to)) => runs.push(Run { from: offset, to, bytes: size }),
                (_, Some(to)) => others.push((source, Slot::Member(to))),
                (_, None) => others.push((source, Slot::Argument(packing.index_of(index)))),
            }
        }
        runs.sort_by_key(|run| run.to);
        runs.dedup_by(|next, run| run.absorb(next));
        Self { packed_bytes: packing.bytes as usize, runs, others }
    }
}

impl Run {
    /// Takes in the run that follows it in the struct, if that moves its bytes just as far.
    fn absorb(&mut self, next: &Self) -> bool {
        let is_in_step = self.from + next.to == next.from + self.to;
        if is_in_step {
            self.bytes = next.to + next.bytes - self.to;
        }
        is_in_step
    }
}
