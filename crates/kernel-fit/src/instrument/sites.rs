//! Numbers the places in the source that are checked. The copies that unrolling makes are one place.

use formats::check_log::{Action, Line, Site};
use indexmap::IndexSet;
use kernel_ir::{Flags, Function, Location, Locations, Value};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Sites {
    all: IndexSet<(Action, Option<Location>)>,
    /// How many shared variables are the program's. Later ones serve the emulation of warps.
    pub(super) shared_variables: usize,
    /// Barriers are to be checked, and analysis cannot show that all threads reach each.
    pub(super) barriers_may_differ: bool,
    /// Likewise for the lanes in a mask.
    pub(super) masks_may_differ: bool,
}

impl Sites {
    /// Whether a mistake that is looked for could leave threads waiting for ever, on hardware that trusts the program.
    pub fn may_deadlock(&self) -> bool {
        self.barriers_may_differ || self.masks_may_differ
    }

    pub(super) fn number(&mut self, action: Action, location: Option<Location>) -> u64 {
        self.all.insert_full((action, location)).0 as u64
    }

    pub(super) fn describe(&self, locations: &Locations) -> Vec<Site> {
        let lines = |location| locations.trace(location).map(|(file, line)| Line { file: file.into(), line });
        let site = |&(action, at): &(Action, Option<Location>)| Site {
            action,
            lines: at.into_iter().flat_map(lines).collect(),
        };
        self.all.iter().map(site).collect()
    }
}

/// An access has no line once LLVM has made it of two, or taken it out of a loop. It gets that of its address, or else
/// that of the first instruction to use its result.
pub(super) fn lent_lines(function: &Function) -> FxHashMap<Value, Location> {
    let mut lines = FxHashMap::default();
    for &value in function.blocks.iter().rev().flat_map(|block| block.body.iter().rev()) {
        let inst = &function[value];
        if inst.flags.contains(Flags::CHECKED) {
            lines.extend(function[inst.args[0]].location.map(|line| (value, line)));
        }
        if let Some(line) = inst.location.or(lines.get(&value).copied()) {
            lines.extend(inst.args.iter().filter(|&&arg| function[arg].location.is_none()).map(|&arg| (arg, line)));
        }
    }
    lines
}
