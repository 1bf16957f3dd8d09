//! Numbers the places in the source that are checked. The copies that unrolling makes are one place.

use formats::check_log::{Action, Line, Site};
use indexmap::IndexSet;
use kernel_ir::{Location, Locations};

#[derive(Default)]
pub struct Sites {
    all: IndexSet<(Action, Option<Location>)>,
    /// How many shared variables are the program's. Later ones serve the emulation of warps.
    pub(super) shared_variables: usize,
}

impl Sites {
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
