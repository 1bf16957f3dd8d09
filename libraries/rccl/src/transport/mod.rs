//! Messages between ranks. Each rank has a mailbox. A rank of the same process delivers to it directly, and one of
//! another process through MPI.

mod bootstrap;
mod endpoint;
mod mailbox;
mod message;
mod mpi;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

pub use bootstrap::{Applicant, Id};
pub use endpoint::{Channel, Endpoint, Peer};
pub use message::{Payload, Tag};

/// The same in every process.
pub fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
