//! A rank's end of a communicator.
//!
//! A rank that ends or fails tells all others. One that then needs a message from it fails in turn, and tells all
//! others. So no rank waits for ever, and none that has all it needs is disturbed.

use std::future::poll_fn;
use std::sync::{Arc, OnceLock};
use std::task::Poll;
use std::time::Duration;

use super::hash;
use super::mailbox::Mailbox;
use super::message::{Header, Kind, Payload, Tag};
use super::mpi::{Link, Receipt};
use crate::abi::ncclRemoteError;
use crate::error::{Error, Result};

/// MPI must be polled. That goes on without a pause for this long, and then with growing ones.
const SPIN: Duration = Duration::from_micros(200);
const LONGEST_PAUSE: Duration = Duration::from_millis(1);

/// `None` for a rank of this process. Otherwise a link, and the process's number in that.
pub type Route = Option<(&'static Link, usize)>;

pub struct Endpoint {
    context: u64,
    rank: usize,
    routes: Vec<Route>,
    link: Option<&'static Link>,
    mailbox: Arc<Mailbox>,
    /// Why the rank has left.
    fault: OnceLock<Error>,
}

/// The messages of one operation.
#[derive(Clone, Copy)]
pub struct Channel<'a> {
    endpoint: &'a Endpoint,
    tag: Tag,
    signature: u64,
}

#[derive(Clone, Copy)]
pub struct Peer {
    pub rank: usize,
    /// The bytes of the whole buffer, on which both sides must agree.
    pub total: usize,
}

impl Endpoint {
    pub(super) fn new(context: u64, rank: usize, routes: Vec<Route>, mailbox: Arc<Mailbox>) -> Self {
        let link = routes.iter().flatten().next().map(|&(link, _)| link);
        Self { context, rank, routes, link, mailbox, fault: OnceLock::new() }
    }

    /// This rank's end of a new communicator. All `members` give the same name, which no other subset has had.
    pub fn subset(&self, name: u64, members: &[usize]) -> Result<Self> {
        let context = hash((self.context, name));
        let rank = members.iter().position(|&member| member == self.rank).expect("the rank is a member");
        let routes = members.iter().map(|&member| self.routes[member]).collect();
        Ok(Self::new(context, rank, routes, Mailbox::claim(context, rank, members.len())?))
    }

    pub fn rank(&self) -> usize {
        self.rank
    }

    pub fn size(&self) -> usize {
        self.routes.len()
    }

    pub fn shares_process(&self) -> bool {
        self.routes.iter().filter(|route| route.is_none()).count() > 1
    }

    /// Whether the program's thread must wait while operations run, so that it cannot call MPI beside the proxy.
    pub fn blocks_caller(&self) -> bool {
        self.link.is_some_and(|link| !link.is_thread_safe())
    }

    pub fn channel(&self, tag: Tag, signature: u64) -> Channel<'_> {
        Channel { endpoint: self, tag, signature }
    }

    pub fn health(&self) -> Result {
        self.fault.get().cloned().map_or(Ok(()), Err)
    }

    /// Leaves, and says why: a program that asks for no status would take its buffers for results.
    pub fn fail(&self, error: &Error) {
        let error = Error::new(error.status, format!("rank {} has failed: {}", self.rank, error.reason));
        if self.fault.set(error.clone()).is_ok() {
            error.remember();
            error.print();
            self.announce_departure();
        }
    }

    pub fn leave(&self, why: &Error) {
        if self.fault.set(why.clone()).is_ok() {
            self.announce_departure();
        }
    }

    fn announce_departure(&self) {
        self.mailbox.close();
        let notice = |to| self.post(Header { to, kind: Kind::RANK_LEFT, ..Header::default() }, Payload::default());
        // If MPI has ended, it has told them.
        let receipts = Vec::from_iter((0..self.size()).filter_map(|to| notice(to).ok().flatten()));
        self.link.iter().for_each(|link| link.flush(&receipts));
    }

    pub fn wake(&self) {
        self.mailbox.wake();
    }

    pub fn changes(&self) -> u64 {
        self.mailbox.changes()
    }

    /// Waits for more changes than `seen`, without a call to MPI. Tells whether there are any.
    pub fn sleep(&self, seen: u64) -> bool {
        self.mailbox.wait(seen, None)
    }

    /// As [`Self::sleep`], but keeps MPI going. Nothing has happened for the time `idle`.
    pub fn make_progress(&self, seen: u64, idle: Duration) -> bool {
        match self.link.map(Link::progress) {
            None => self.sleep(seen),
            Some(Ok(true)) => true,
            Some(Ok(false)) if idle < SPIN => {
                std::thread::yield_now();
                self.changes() != seen
            }
            Some(Ok(false)) => self.mailbox.wait(seen, Some(LONGEST_PAUSE.min(idle / 8))),
            Some(Err(error)) => {
                self.fail(&error);
                true
            }
        }
    }

    fn post(&self, header: Header, payload: Payload) -> Result<Option<Receipt>> {
        let header = Header { context: self.context, from: self.rank, bytes: payload.len(), ..header };
        let Some((link, process)) = self.routes[header.to] else {
            Mailbox::deliver(header, payload);
            return Ok(None);
        };
        link.send(process, header, payload).map(Some)
    }

    fn has_departed(&self, rank: usize) -> bool {
        self.mailbox.has_departed(rank) || self.routes[rank].is_some_and(|(link, process)| link.has_departed(process))
    }

    /// Waits until `check` gives something. It is told whether `rank` had left before it was called.
    async fn until<T>(&self, rank: usize, check: impl Fn(bool) -> Option<Result<T>>) -> Result<T> {
        let outcome = || self.health().err().map(Err).or_else(|| check(self.has_departed(rank)));
        poll_fn(|_| outcome().map_or(Poll::Pending, Poll::Ready)).await
    }
}

impl Channel<'_> {
    pub fn rank(self) -> usize {
        self.endpoint.rank()
    }

    pub fn size(self) -> usize {
        self.endpoint.size()
    }

    /// Gives a payload from each of `senders`. It ends when the peers have taken all `sends`, and need no more of this
    /// rank: its proxy may then sleep.
    pub async fn exchange(self, sends: Vec<(Peer, Payload)>, senders: &[Peer]) -> Result<Vec<Payload>> {
        let Self { endpoint, tag, signature } = self;
        let header = |kind, Peer { rank, total }| Header { to: rank, kind, tag, signature, total, ..Header::default() };
        endpoint.health()?;
        for (peer, payload) in &sends {
            endpoint.post(header(Kind::DATA, *peer), payload.clone())?;
        }
        let (mut payloads, mut receipts) = (Vec::new(), Vec::new());
        for &peer in senders {
            let (got, payload) = self.take(peer.rank, Kind::DATA).await?;
            if (got.signature, got.total) != (signature, peer.total) {
                let reason = format!("rank {} gave another operation, count, type, operator or root", peer.rank);
                return Err(Error::usage(reason));
            }
            payloads.push(payload);
            let receipt = endpoint.post(header(Kind::ACKNOWLEDGEMENT, peer), Payload::default())?;
            receipts.extend(receipt.map(|receipt| (peer.rank, receipt)));
        }
        for (peer, _) in &sends {
            self.take(peer.rank, Kind::ACKNOWLEDGEMENT).await?;
        }
        for (rank, receipt) in receipts {
            endpoint.until(rank, |has_left| (has_left || receipt.is_sent()).then_some(Ok(()))).await?;
        }
        Ok(payloads)
    }

    async fn take(self, from: usize, kind: Kind) -> Result<(Header, Payload)> {
        let lost = || Err(Error::new(ncclRemoteError, format!("it needs rank {from}, which has ended or failed")));
        let check = |has_left: bool| self.endpoint.mailbox.take(from, kind, self.tag).map(Ok).or(has_left.then(lost));
        self.endpoint.until(from, check).await
    }
}
