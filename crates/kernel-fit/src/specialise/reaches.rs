//! Keeps the [`Reach`] of a kernel's pointers for the launches that it has seen, since the analysis takes longer than a
//! launch does.

use formats::bundle::Parameter;
use kernel_ir::analysis::Sources;
use kernel_ir::{Function, Inst, Op};
use opencl_devices::Target;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::launch::{Argument, Launch};
use crate::analysis::{Ranges, Reach, reach};

/// Once this many different launches have been analysed, a new one is only if it is large.
const MOST_KNOWN: usize = 64;

/// The threads beside whose work the analysis takes no time.
fn threads_worth_analysis(target: &Target) -> u64 {
    if target.is_cpu { 1 << 17 } else { 1 << 24 }
}

/// The numbers of a launch on which the analysis depends, for a later run of the program.
#[derive(Default, Serialize, Deserialize)]
pub struct Rehearsal(Vec<u64>);

#[derive(Debug)]
pub struct Reaches {
    kernel: Function,
    /// The integers that addresses and branches depend on.
    integers: Vec<Argument>,
    /// Those integers, the grid and the block, as the last launch had them.
    key: Vec<u64>,
    /// By key, an index of `known`.
    places: FxHashMap<Vec<u64>, usize>,
    /// The latest comes last.
    known: Vec<Vec<Reach>>,
    unknown: Vec<Reach>,
}

impl Reaches {
    pub fn new(kernel: Function, parameters: &[Parameter]) -> Self {
        let offsets = kernel.body().filter(|&value| matches!(kernel[value].op, Op::Offset { .. }));
        let conditions = kernel.blocks.iter().filter_map(|block| block.terminator.operand());
        // Nothing is known of floats, whatever they come from.
        let is_followed = |inst: &Inst| inst.op.is_pure() && !inst.ty.is_float();
        let matters = Sources::new(&kernel).behind(offsets.chain(conditions).collect(), is_followed);
        let decides = |&param: &kernel_ir::Value| matters[param.index()] && kernel[param].ty.is_int();
        let integers = Argument::numbers(parameters).filter(|it| kernel.params().get(it.index).is_some_and(decides));
        let integers = integers.collect();
        let (key, places, known) = Default::default();
        Self { integers, key, places, known, unknown: vec![Reach::Anywhere; parameters.len()], kernel }
    }

    /// By parameter.
    pub fn of(&mut self, launch: &Launch, target: &Target) -> &[Reach] {
        let Self { integers, key, places, known, .. } = self;
        key.clear();
        key.extend(integers.iter().map(|integer| integer.of(launch)));
        key.extend(launch.grid.map(u64::from));
        key.extend(launch.block.map(u64::from));
        if let Some(&place) = places.get(key) {
            return &self.known[place];
        }
        if known.len() == MOST_KNOWN {
            if launch.threads() < threads_worth_analysis(target) {
                return &self.unknown;
            }
            known.pop();
            places.retain(|_, place| *place < known.len());
        }
        self.analyse(self.key.clone())
    }

    pub fn last_launch(&self) -> Rehearsal {
        Rehearsal(self.key.clone())
    }

    /// It may come from another kernel of the same name.
    pub fn rehearse(&mut self, Rehearsal(key): &Rehearsal) {
        if key.len() == self.integers.len() + 6 {
            self.analyse(key.clone());
        }
    }

    fn analyse(&mut self, key: Vec<u64>) -> &[Reach] {
        let (values, shape) = key.split_at(self.integers.len());
        let [grid, block] = [0, 3].map(|first| [0, 1, 2].map(|axis| shape[first + axis] as u32));
        let values = self.integers.iter().map(|it| it.index).zip(values.iter().copied()).collect();
        let reaches = reach::of_parameters(&self.kernel, &Ranges::of_launch(&self.kernel, grid, block, values));
        self.places.insert(key, self.known.len());
        self.known.push_mut(reaches)
    }
}
