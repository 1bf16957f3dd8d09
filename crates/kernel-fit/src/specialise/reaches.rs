//! Keeps the [`Reach`] of a kernel's pointers for the launches that it has seen, since the analysis takes longer than a
//! launch does.

use formats::bundle::Parameter;
use kernel_ir::analysis::Sources;
use kernel_ir::{Function, Op};
use opencl_devices::Target;

use super::launch::Launch;
use crate::analysis::{Ranges, Reach, reach};

/// Once this many different launches have been analysed, a new one is only if it is large.
const MOST_KNOWN: usize = 64;

/// The threads beside whose work the analysis takes no time.
fn threads_worth_analysis(target: &Target) -> u64 {
    if target.is_cpu { 1 << 17 } else { 1 << 24 }
}

#[derive(Debug)]
pub struct Reaches {
    kernel: Function,
    /// The integers that addresses and branches depend on: each one's index, offset and size.
    integers: Vec<(usize, u32, u32)>,
    /// The grid, the block and those integers, as the last launch had them.
    key: Vec<u64>,
    /// The latest comes last.
    known: Vec<(Vec<u64>, Vec<Reach>)>,
    unknown: Vec<Reach>,
}

impl Reaches {
    pub fn new(kernel: Function, parameters: &[Parameter]) -> Self {
        let offsets = kernel.body().filter(|&value| matches!(kernel[value].op, Op::Offset { .. }));
        let conditions = kernel.blocks.iter().filter_map(|block| block.terminator.operand());
        let matters = Sources::new(&kernel).behind(offsets.chain(conditions).collect(), |inst| inst.op.is_pure());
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
        let Self { kernel, integers, key, known, unknown } = self;
        key.clear();
        key.extend(integers.iter().map(|&(_, offset, size)| launch.argument(offset, size).unwrap_or(0)));
        key.extend(launch.grid.iter().chain(&launch.block).map(|&size| u64::from(size)));
        if let Some(index) = known.iter().rposition(|(seen, _)| seen == key) {
            return &known[index].1;
        }
        if known.len() == MOST_KNOWN {
            if launch.threads() < threads_worth_analysis(target) {
                return unknown;
            }
            known.pop();
        }
        let values = integers.iter().map(|&(index, ..)| index).zip(key.iter().copied()).collect();
        let ranges = Ranges::of_launch(kernel, launch.grid, launch.block, values);
        known.push((key.clone(), reach::of_parameters(kernel, &ranges)));
        &known[known.len() - 1].1
    }
}
