//! One rank of a communicator, as the program holds it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::thread::JoinHandle;

use parking_lot::{Condvar, Mutex};

use crate::abi::{NCCL_SPLIT_NOCOLOR, ncclDataType_t, ncclRedOp_t};
use crate::device::{Current, Device};
use crate::error::{Error, Result};
use crate::operation::{Lane, Scalar};
use crate::proxy::Proxy;
use crate::transport::{Endpoint, Payload, Peer, Tag, hash};

/// The rank leaves when this is dropped. A graph that has captured one of its operations keeps it.
pub struct Communicator {
    pub proxy: Arc<Proxy>,
    pub factors: Mutex<HashMap<ncclRedOp_t, (ncclDataType_t, Scalar)>>,
    pub registrations: Mutex<HashSet<usize>>,
    thread: Option<JoinHandle<()>>,
    issued: Mutex<HashMap<Lane, u64>>,
    unfinished: Arc<Unfinished>,
}

/// Counts the steps that are in streams.
#[derive(Default)]
struct Unfinished {
    count: Mutex<usize>,
    dropped: Condvar,
}

/// [`Communicator::drain`] waits until this is dropped.
pub struct InFlight(Arc<Unfinished>);

impl Communicator {
    pub fn new(endpoint: Endpoint, ordinal: i32) -> Result<Self> {
        let device = Current::set(ordinal).and_then(|_current| Device::open());
        let device = device.inspect_err(|error| endpoint.fail(error))?;
        let (proxy, thread) = Proxy::start(endpoint, device)?;
        let (factors, registrations, issued, unfinished) = Default::default();
        Ok(Self { proxy, factors, registrations, thread: Some(thread), issued, unfinished })
    }

    pub fn endpoint(&self) -> &Endpoint {
        &self.proxy.endpoint
    }

    pub fn device(&self) -> &Device {
        &self.proxy.device
    }

    /// Operations pair up by the order of their calls, and not by that in which streams come to them. A graph uses
    /// its tags at each launch.
    pub fn next_tag(&self, lane: Lane) -> Tag {
        let number = *self.issued.lock().entry(lane).and_modify(|count| *count += 1).or_default();
        Tag(number << 1 | u64::from(lane == Lane::Collective))
    }

    pub fn in_flight(&self) -> InFlight {
        *self.unfinished.count.lock() += 1;
        InFlight(self.unfinished.clone())
    }

    pub fn drain(&self) {
        self.unfinished.dropped.wait_while(&mut self.unfinished.count.lock(), |count| *count > 0);
    }

    pub fn abort(&self) {
        self.endpoint().leave(&Error::usage("the communicator was aborted"));
    }

    /// Tells all ranks this one's colour and key. The result waits for theirs, and gives this rank's part.
    pub fn start_split(&self, colour: i32, key: i32) -> impl FnOnce() -> Result<Option<Self>> + use<> {
        let (proxy, tag) = (self.proxy.clone(), self.next_tag(Lane::Collective));
        let choices = self.proxy.spawn(async move {
            let own = Payload::from([colour, key].map(i32::to_le_bytes).concat());
            let all = Vec::from_iter((0..proxy.endpoint.size()).map(|rank| Peer { rank, total: own.len() }));
            let sends = all.iter().map(|&peer| (peer, own.clone())).collect();
            proxy.endpoint.channel(tag, hash("split")).exchange(sends, &all).await
        });
        let proxy = self.proxy.clone();
        move || {
            let choices = choices.wait()?;
            if colour == NCCL_SPLIT_NOCOLOR {
                return Ok(None);
            }
            let word = |rank: usize, index: usize| i32::from_le_bytes(choices[rank].as_chunks().0[index]);
            let mut members = Vec::from_iter((0..choices.len()).filter(|&rank| word(rank, 0) == colour));
            members.sort_by_key(|&rank| word(rank, 1));
            Self::new(proxy.endpoint.subset(hash((tag, colour)), &members)?, proxy.device.ordinal).map(Some)
        }
    }
}

impl Drop for Communicator {
    fn drop(&mut self) {
        self.abort();
        self.proxy.stop();
        self.thread.take().map(JoinHandle::join);
    }
}

impl Drop for InFlight {
    fn drop(&mut self) {
        *self.0.count.lock() -= 1;
        self.0.dropped.notify_all();
    }
}
