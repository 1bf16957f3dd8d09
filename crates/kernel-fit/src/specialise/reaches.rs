//! Keeps the [`Reach`] of a kernel's pointers for the launches that it has seen, since the analysis takes longer than a
//! launch does.

use formats::bundle::Parameter;
use kernel_ir::analysis::Sources;
use kernel_ir::{Function, Inst, Op};
use opencl_devices::Target;
use serde::{Deserialize, Serialize};

use super::launch::Launch;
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
    /// The integers that addresses and branches depend on: each one's index, offset and size.
    integers: Vec<(usize, u32, u32)>,
    /// Those integers, the grid and the block, as the last launch had them.
    key: Vec<u64>,
    /// The latest comes last.
    known: Vec<(Vec<u64>, Vec<Reach>)>,
    unknown: Vec<Reach>,
}

impl Reaches {
    pub fn new(kernel: Function, parameters: &[Parameter]) -> Self {
        let offsets = kernel.body().filter(|&value| matches!(kernel[value].op, Op::Offset { .. }));
        let conditions = kernel.blocks.iter().filter_map(|block| block.terminator.operand());
        // Nothing is known of floats, whatever they come from.
        let is_followed = |inst: &Inst| inst.op.is_pure() && !inst.ty.is_float();
        let matters = Sources::new(&kernel).behind(offsets.chain(conditions).collect(), is_followed);
        let integer = |(index, (param, parameter)): (usize, (&kernel_ir::Value, &Parameter))| match *parameter {
            Parameter::Value { offset, size } if matters[param.index()] && kernel[*param].ty.is_int() => {
                Some((index, offset, size))
            }
            _ => None,
        };
        let integers = kernel.params().iter().zip(parameters).enumerate().filter_map(integer).collect();
        Self { integers, key: Vec::new(), known: Vec::new(), unknown: vec![Reach::Anywhere; parameters.len()], kernel }
    }

    /// By parameter.
    pub fn of(&mut self, launch: &Launch, target: &Target) -> &[Reach] {
        let Self { integers, key, known, .. } = self;
        key.clear();
        key.extend(integers.iter().map(|&(_, offset, size)| launch.argument(offset, size).unwrap_or(0)));
        key.extend(launch.grid.iter().chain(&launch.block).map(|&size| u64::from(size)));
        if let Some(index) = known.iter().rposition(|(seen, _)| seen == key) {
            return &self.known[index].1;
        }
        if known.len() == MOST_KNOWN {
            if launch.threads() < threads_worth_analysis(target) {
                return &self.unknown;
            }
            known.pop();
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
        let values = self.integers.iter().map(|&(index, ..)| index).zip(values.iter().copied()).collect();
        let reaches = reach::of_parameters(&self.kernel, &Ranges::of_launch(&self.kernel, grid, block, values));
        &self.known.push_mut((key, reaches)).1
    }
}
