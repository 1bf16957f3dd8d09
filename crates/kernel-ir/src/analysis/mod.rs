//! What passes find out about a function. An analysis is a value, which is stale once the function has changed.

mod cfg;
mod definitions;
mod dominators;
mod loops;
mod reachability;
mod sources;

pub use cfg::Cfg;
pub use definitions::Definitions;
pub use dominators::Dominators;
pub use loops::{Loop, LoopForest};
pub use reachability::{flood, reachable, successors};
pub use sources::Sources;
