//! Numbers the places in the source that are checked. The copies that unrolling makes are one place.

use formats::check_log::{Action, Line, Site};
use indexmap::IndexSet;
use kernel_ir::{Location, Locations};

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
