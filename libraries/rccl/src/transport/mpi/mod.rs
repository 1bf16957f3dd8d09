//! Open MPI, which is loaded only when a communicator spans processes.
//!
//! Proxies call MPI while the program goes on, which only `MPI_THREAD_MULTIPLE` allows. `lifetime` asks for that level
//! where it can. At a lower one our calls take turns, and the program's thread waits while an operation runs.

mod library;
mod lifetime;
mod link;
mod names;
mod tags;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use library::Library;
pub use lifetime::attach;
pub use link::{Link, Receipt};
use parking_lot::{Mutex, RwLock};

use crate::error::{Error, Result};

/// One thread makes it, and others who want it wait.
type LinkOnce = OnceLock<Result<&'static Link>>;

pub struct Mpi {
    /// This one's rank in `MPI_COMM_WORLD`.
    pub process: i32,
    processes: usize,
    library: Library,
    is_thread_safe: bool,
    /// Held for reading during calls. `MPI_Finalize` sets it.
    has_ended: RwLock<bool>,
    /// Held during calls, unless MPI is thread-safe.
    turn: Mutex<()>,
    /// Contexts and ranks. Held during calls to the name service, and others that replace the error handlers.
    published: Mutex<BTreeSet<(u64, usize)>>,
    /// By their processes. They are never freed, as that would need all of those again.
    links: Mutex<BTreeMap<Vec<i32>, Arc<LinkOnce>>>,
}

impl Mpi {
    /// The link between this process and `others`, who all ask for it.
    pub fn link(&'static self, mut others: Vec<i32>) -> Result<&'static Link> {
        others.push(self.process);
        others.sort_unstable();
        others.dedup();
        let link = self.links.lock().entry(others.clone()).or_default().clone();
        link.get_or_init(|| Ok(Box::leak(Box::new(Link::new(self, others)?)))).clone()
    }

    /// The only way to the library, once MPI runs.
    fn call<T>(&self, calls: impl FnOnce(&Library) -> Result<T>) -> Result<T> {
        let has_ended = self.has_ended.read();
        if *has_ended {
            return Err(Error::usage("MPI has been finalised"));
        }
        let _turn = (!self.is_thread_safe).then(|| self.turn.lock());
        calls(&self.library)
    }

    /// MPI is being finalised. Ranks that still wait for this process would keep it from ending.
    fn end(&self) {
        let mut links = Vec::from_iter(self.links.lock().values().filter_map(|link| link.get()?.clone().ok()));
        links.iter().for_each(|link| link.announce_departure());
        // A socket that is closed with a message unread is reset, and Open MPI 5's peer then dies of SIGPIPE.
        while !links.is_empty() {
            links.retain(|link| link.drain());
            std::thread::sleep(Duration::from_millis(1));
        }
        *self.has_ended.write() = true;
    }
}
