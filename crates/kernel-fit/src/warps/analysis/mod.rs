//! Finds the branches at which the threads of a block diverge, and what that means for the sites behind them.

mod flow;
mod forward_progress;
mod presence;
mod roots;
mod stable_loads;
mod study;
mod thread_values;
mod uniformity;

pub use flow::{Flow, Region, blocks_in};
use kernel_ir::{BlockId, Function};
pub use roots::{Access, Root};
pub use study::Study;
pub use thread_values::ThreadValues;
pub use uniformity::Variation;

use super::shape::Shape;
use super::sites::{Participants, site_in};

pub struct Analysis {
    pub flow: Flow,
    pub thread_values: ThreadValues,
    /// The branches that threads may take differently on their way to a site, in order.
    pub divergences: Vec<Divergence>,
}

pub struct Divergence {
    pub block: BlockId,
    pub variation: Variation,
    /// The threads on one side reach no site any more.
    pub is_leaving: bool,
    pub region: Region,
}

impl Divergence {
    /// Who takes part in the sites that only some of the threads may reach.
    pub fn participants(&self, function: &Function) -> impl Iterator<Item = Participants> {
        self.region.blocks.iter().filter_map(|&block| Some(site_in(function, block)?.1))
    }
}

impl Analysis {
    /// Brings the function into the form that [`Flow`] describes.
    pub fn new(function: &mut Function, shape: Option<Shape>) -> Self {
        let flow = Flow::new(function);
        let thread_values = ThreadValues::new(function, shape);
        let divergences = uniformity::find_divergences(function, &flow, &thread_values);
        Self { flow, thread_values, divergences }
    }
}
