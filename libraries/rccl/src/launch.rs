//! Puts a group's operations into their streams.
//!
//! A rank's operations in one group must make progress together, and so must those that share a stream. Each such set
//! becomes one step: a host function in one of its streams, which follows all of them, and which all of them follow.

use std::collections::BTreeMap;
use std::ptr::null_mut;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use hip_abi::*;
use library_support::{Stream, check};

use crate::abi::ncclUnhandledCudaError;
use crate::communicator::{Communicator, InFlight};
use crate::device::{Buffer, Current};
use crate::error::{Error, Result};
use crate::operation::Operation;
use crate::proxy::Proxy;
use crate::transport::Tag;

pub struct Call {
    pub communicator: Arc<Communicator>,
    pub stream: Stream,
    pub operation: Operation,
}

/// Calls on one device that are connected by their ranks or streams.
struct Batch {
    device: i32,
    communicators: Vec<Arc<Communicator>>,
    streams: Vec<Stream>,
    /// Each with its place in the group.
    calls: Vec<(usize, Call)>,
}

/// What one rank does in one lane, in order.
struct Chain {
    proxy: Arc<Proxy>,
    operations: Vec<(Tag, Operation)>,
}

struct Step {
    chains: Vec<Arc<Chain>>,
    /// A stream must still run it. A graph need not.
    is_owed: AtomicBool,
    _in_flight: Vec<InFlight>,
    _kept_by_graph: Vec<Arc<Communicator>>,
}

pub fn launch(calls: Vec<Call>) -> Result {
    let batches = batches(calls);
    let captured = batches.iter().map(Batch::is_captured).collect::<Result<Vec<_>>>()?;
    let (mut awaited, mut result) = (Vec::new(), Ok(()));
    for (batch, is_captured) in batches.into_iter().zip(captured) {
        if batch.blocks_caller() && !is_captured {
            awaited.push((batch.device, batch.streams[0]));
        }
        let communicators = batch.communicators.clone();
        let fail = |error: &Error| communicators.iter().for_each(|it| it.endpoint().fail(error));
        result = result.and(batch.enqueue(is_captured).inspect_err(fail));
    }
    for (device, stream) in awaited {
        result = result.and(Current::set(device).and_then(|_current| Ok(stream.synchronize()?)));
    }
    result
}

fn batches(calls: Vec<Call>) -> Vec<Batch> {
    let mut batches = Vec::<Batch>::new();
    for (place, call) in calls.into_iter().enumerate() {
        let device = call.communicator.device().ordinal;
        let has_rank = |batch: &Batch| batch.communicators.iter().any(|it| Arc::ptr_eq(it, &call.communicator));
        let has_stream = |batch: &Batch| batch.device == device && batch.streams.contains(&call.stream);
        let connected = batches.extract_if(.., |it| has_rank(it) || has_stream(it)).reduce(Batch::merge);
        let mut batch =
            connected.unwrap_or(Batch { device, communicators: Vec::new(), streams: Vec::new(), calls: Vec::new() });
        if !has_rank(&batch) {
            batch.communicators.push(call.communicator.clone());
        }
        if !has_stream(&batch) {
            batch.streams.push(call.stream);
        }
        batch.calls.push((place, call));
        batches.push(batch);
    }
    batches.iter_mut().for_each(|batch| batch.calls.sort_by_key(|&(place, _)| place));
    batches
}

impl Batch {
    fn merge(mut self, other: Self) -> Self {
        self.communicators.extend(other.communicators);
        self.streams.extend(other.streams);
        self.calls.extend(other.calls);
        self
    }

    fn blocks_caller(&self) -> bool {
        self.communicators.iter().any(|it| it.endpoint().blocks_caller())
    }

    fn is_captured(&self) -> Result<bool> {
        let _current = Current::set(self.device)?;
        let mut captured = 0;
        for stream in &self.streams {
            captured += usize::from(stream.is_capturing()?);
        }
        if captured != 0 && captured != self.streams.len() {
            return Err(Error::usage("a group has a rank's work both in streams that are captured and in others"));
        }
        // One rank's launch would wait for another's, which the same thread may be about to make.
        let may_deadlock = |it: &Arc<Communicator>| it.endpoint().blocks_caller() && it.endpoint().shares_process();
        if captured != 0 && self.communicators.iter().any(may_deadlock) {
            return Err(Error::usage("to capture, a process with several ranks needs MPI_THREAD_MULTIPLE"));
        }
        Ok(captured != 0)
    }

    fn enqueue(self, is_captured: bool) -> Result {
        let _current = Current::set(self.device)?;
        let (leader, others) = (self.streams[0], self.streams[1..].to_vec());
        others.iter().try_for_each(|&other| follow(leader, other))?;
        match self.as_copies() {
            Some(copies) => copies.iter().filter(|it| it.0 != it.1).try_for_each(|it| it.0.copy_to(it.1, leader)),
            None if is_captured => self.capture(leader),
            None => self.into_step(false).enqueue(leader),
        }?;
        others.iter().try_for_each(|&other| follow(other, leader))
    }

    fn as_copies(&self) -> Option<Vec<(Buffer, Buffer)>> {
        let copy = |call: &Call| call.operation.as_copy().filter(|_| call.communicator.endpoint().size() == 1);
        self.calls.iter().map(|(_, call)| copy(call)).collect()
    }

    /// A copy of a byte onto itself does nothing, but the graph treats it as any other.
    fn capture(self, stream: Stream) -> Result {
        static PAGEABLE: u8 = 0;
        // A launch keeps the memory that its copies name, even that of a graph which is destroyed meanwhile.
        let buffers = self.calls.iter().flat_map(|(_, call)| call.operation.buffers());
        let mut bytes = Vec::from_iter(buffers.map(Buffer::address));
        // It also waits for a copy of pageable memory.
        bytes.extend(self.blocks_caller().then_some((&raw const PAGEABLE).addr()));
        bytes.sort_unstable();
        bytes.dedup();
        self.into_step(true).enqueue(stream)?;
        // SAFETY: nothing is read or written.
        Ok(bytes.into_iter().try_for_each(|byte| unsafe { stream.copy(byte, byte, 1) })?)
    }

    fn into_step(self, is_captured: bool) -> Step {
        let mut chains = BTreeMap::new();
        for (_, Call { communicator, operation, .. }) in self.calls {
            let chain = chains.entry((Arc::as_ptr(&communicator), operation.lane));
            let chain = chain.or_insert_with(|| Chain { proxy: communicator.proxy.clone(), operations: Vec::new() });
            chain.operations.push((communicator.next_tag(operation.lane), operation));
        }
        Step {
            chains: chains.into_values().map(Arc::new).collect(),
            is_owed: AtomicBool::new(!is_captured),
            _in_flight: self.communicators.iter().filter(|_| !is_captured).map(|it| it.in_flight()).collect(),
            _kept_by_graph: if is_captured { self.communicators } else { Vec::new() },
        }
    }
}

/// Makes a stream wait for the work that another has now.
fn follow(follower: Stream, leader: Stream) -> Result {
    let mut event = null_mut();
    // SAFETY: the first call writes one handle, and the others take any.
    unsafe {
        check(hipEventCreateWithFlags(&raw mut event, hipEventDisableTiming))?;
        let result = check(hipEventRecord(event, leader.raw()))
            .and_then(|()| check(hipStreamWaitEvent(follower.raw(), event, 0)));
        Ok(result.and(check(hipEventDestroy(event)))?)
    }
}

impl Chain {
    async fn run(self: Arc<Self>) -> Result {
        for (tag, operation) in &self.operations {
            operation.run(self.proxy.endpoint.channel(*tag, operation.signature), &self.proxy.device).await?;
        }
        Ok(())
    }
}

impl Step {
    fn enqueue(self, stream: Stream) -> Result {
        Ok(stream.call(move || self.run())?)
    }

    /// A failure stays with its rank, for `ncclCommGetAsyncError`, and the stream goes on.
    fn run(&self) {
        self.is_owed.store(false, SeqCst);
        let outcomes = Vec::from_iter(self.chains.iter().map(|chain| chain.proxy.spawn(chain.clone().run())));
        outcomes.into_iter().for_each(|outcome| _ = outcome.wait());
    }
}

impl Drop for Step {
    /// The runtime skips host functions once a device has failed. The other ranks must not wait for them.
    fn drop(&mut self) {
        if self.is_owed.load(SeqCst) {
            let error = Error::new(ncclUnhandledCudaError, "its stream has failed");
            self.chains.iter().for_each(|chain| chain.proxy.endpoint.fail(&error));
        }
    }
}
