//! Finds the branches at which the threads of a block part, and what that means for the sites behind them.

mod flow;
mod presence;
mod rivals;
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
use super::sites::{Meeting, site_in};

pub struct Analysis {
    pub flow: Flow,
    pub thread_values: ThreadValues,
    /// The branches that threads may take differently on their way to a site, in order.
    pub splits: Vec<Split>,
}

pub struct Split {
    pub block: BlockId,
    pub variation: Variation,
    /// The threads on one side reach no site any more.
    pub is_leaving: bool,
    pub region: Region,
}

impl Split {
    /// Who meets at the sites that only some of the threads may reach.
    pub fn meetings(&self, function: &Function) -> impl Iterator<Item = Meeting> {
        self.region.blocks.iter().filter_map(|&block| Some(site_in(function, block)?.1))
    }
}

impl Analysis {
    /// Brings the function into the form that [`Flow`] describes.
    pub fn new(function: &mut Function, shape: Option<Shape>) -> Self {
        let flow = Flow::new(function);
        let thread_values = ThreadValues::new(function, shape);
        let splits = uniformity::find_splits(function, &flow, &thread_values);
        Self { flow, thread_values, splits }
    }
}
