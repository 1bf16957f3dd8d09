//! Choosing the facts to build a kernel for, so that few builds serve all of its launches.

use bundle::Kernel;

use crate::{Facts, Launch};

/// Follows the launches of one kernel on one device.
#[derive(Debug, Default)]
pub struct Specialiser {
    chosen: Facts,
}

impl Specialiser {
    /// Facts that are true of this launch. Few distinct ones are ever given, so keep a build for each.
    pub fn facts(&mut self, kernel: &Kernel, _target: &crate::Target, launch: &Launch) -> &Facts {
        self.chosen = Facts::required(kernel, launch.block, launch.stack_size);
        self.chosen.integer_pointers = launch.integer_pointers;
        &self.chosen
    }
}
