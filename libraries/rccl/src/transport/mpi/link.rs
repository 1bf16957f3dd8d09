//! An MPI communicator of our own, which carries the messages of all ranks in a set of processes. A message is a
//! header, and then its payload if it has one. Nothing here waits for another process, once the link is made.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::Mpi;
use super::library::{ANY_SOURCE, Handle, Library, STATUS_IGNORE, mpi};
use crate::error::{Error, Result};
use crate::transport::mailbox::Mailbox;
use crate::transport::message::{Header, Kind, Payload};

const HEADER_TAG: c_int = 0;
const PAYLOAD_TAG: c_int = 1;
/// A peer that is not in MPI may hold up even a short message, which then goes with a later call.
const FLUSH_TIME: Duration = Duration::from_secs(1);

pub struct Link {
    mpi: &'static Mpi,
    communicator: Handle,
    /// Their ranks in `MPI_COMM_WORLD`, sorted. A process's number is its place here.
    processes: Vec<i32>,
    departed: Vec<AtomicBool>,
    /// Locked during calls, so that headers and payloads are in the same order.
    requests: Mutex<Vec<(Handle, Purpose)>>,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Envelope {
    sender: usize,
    header: Header,
}

/// Keeps the memory of a request, even if its rank has gone.
enum Purpose {
    SendHeader { _envelope: Box<Envelope>, receipt: Receipt },
    SendPayload { _payload: Payload },
    Receive(Header, Vec<u8>),
}

/// Tells when a header has gone.
#[derive(Clone, Default)]
pub struct Receipt(Arc<AtomicBool>);

impl Receipt {
    pub fn is_sent(&self) -> bool {
        self.0.load(SeqCst)
    }
}

impl Link {
    pub(super) fn new(mpi: &'static Mpi, processes: Vec<i32>) -> Result<Self> {
        let [mut all, mut group, mut communicator] = [Handle::default(); 3];
        // SAFETY: the handles are MPI's own, the list has its length, and each call writes one handle.
        mpi.call(|it| unsafe {
            mpi!(it.MPI_Comm_group(it.world, &raw mut all))?;
            mpi!(it.MPI_Group_incl(all, processes.len() as c_int, processes.as_ptr(), &raw mut group))
        })?;
        if processes.len() == mpi.processes {
            // SAFETY: as above.
            mpi.call(|it| unsafe { mpi!(it.MPI_Comm_create(it.world, group, &raw mut communicator)) })?;
        } else {
            // SAFETY: as above.
            mpi.with_tag(&processes, |it, tag| unsafe {
                mpi!(it.MPI_Comm_create_group(it.world, group, tag, &raw mut communicator))
            })?;
        }
        // SAFETY: the handles are those from above.
        mpi.call(|it| unsafe {
            mpi!(it.MPI_Group_free(&raw mut group))?;
            mpi!(it.MPI_Group_free(&raw mut all))?;
            mpi!(it.MPI_Comm_set_errhandler(communicator, it.errors_return))
        })?;
        let departed = processes.iter().map(|_| AtomicBool::new(false)).collect();
        Ok(Self { mpi, communicator, processes, departed, requests: Mutex::default() })
    }

    pub fn is_thread_safe(&self) -> bool {
        self.mpi.is_thread_safe
    }

    pub fn number_of(&self, process: i32) -> usize {
        self.processes.binary_search(&process).expect("the link has the process")
    }

    pub fn has_departed(&self, process: usize) -> bool {
        self.departed[process].load(SeqCst)
    }

    pub fn send(&self, process: usize, header: Header, payload: Payload) -> Result<Receipt> {
        let envelope = Box::new(Envelope { sender: self.number_of(self.mpi.process), header });
        let (receipt, mut requests) = (Receipt::default(), self.requests.lock());
        if self.has_departed(envelope.sender) && header.kind != Kind::PROCESS_LEFT {
            return Err(Error::usage("MPI is being finalised"));
        }
        self.mpi.call(|it| {
            let start = |data, bytes: usize, tag| {
                let (mut request, bytes, to) = (Handle::default(), bytes as c_int, process as c_int);
                // SAFETY: the bytes lie on the heap, and the request's purpose keeps them until it is complete.
                unsafe { mpi!(it.MPI_Isend(data, bytes, it.byte, to, tag, self.communicator, &raw mut request)) }
                    .map(|()| request)
            };
            let request = start((&raw const *envelope).cast(), size_of::<Envelope>(), HEADER_TAG)?;
            requests.push((request, Purpose::SendHeader { _envelope: envelope, receipt: receipt.clone() }));
            if !payload.is_empty() {
                let request = start(payload.as_ptr().cast(), payload.len(), PAYLOAD_TAG)?;
                requests.push((request, Purpose::SendPayload { _payload: payload }));
            }
            Ok(receipt)
        })
    }

    /// Delivers what has come, for any rank. Tells whether anything has happened.
    pub fn progress(&self) -> Result<bool> {
        let mut requests = self.requests.lock();
        self.mpi.call(|library| {
            let mut has_happened = false;
            while let Some(Envelope { sender, header }) = self.next_envelope(library)? {
                has_happened = true;
                match (header.kind, header.bytes) {
                    (Kind::PROCESS_LEFT, _) => self.departed[sender].store(true, SeqCst),
                    (_, 0) => Mailbox::deliver(header, Payload::default()),
                    _ => requests.push(self.start_receive(library, sender, header)?),
                }
            }
            for index in (0..requests.len()).rev() {
                let mut is_complete = 0;
                // SAFETY: the request is active, and it writes one integer.
                unsafe { mpi!(library.MPI_Test(&raw mut requests[index].0, &raw mut is_complete, STATUS_IGNORE)) }?;
                if is_complete != 0 {
                    has_happened = true;
                    match requests.swap_remove(index).1 {
                        Purpose::SendHeader { receipt, .. } => receipt.0.store(true, SeqCst),
                        Purpose::SendPayload { .. } => {}
                        Purpose::Receive(header, bytes) => Mailbox::deliver(header, bytes.into()),
                    }
                }
            }
            Ok(has_happened)
        })
    }

    /// Gives messages a while to go.
    pub fn flush(&self, receipts: &[Receipt]) {
        let start = Instant::now();
        while self.progress().is_ok() && !receipts.iter().all(Receipt::is_sent) && start.elapsed() < FLUSH_TIME {
            std::thread::sleep(Duration::from_micros(100));
        }
    }

    /// The notice is the last message that each of the others gets from this process.
    pub(super) fn announce_departure(&self) {
        let (own, notice) =
            (self.number_of(self.mpi.process), Header { kind: Kind::PROCESS_LEFT, ..Header::default() });
        self.departed[own].store(true, SeqCst);
        for other in (0..self.processes.len()).filter(|&it| it != own) {
            _ = self.send(other, notice, Payload::default());
        }
    }

    /// Makes progress, and tells whether more is to come or to go.
    pub(super) fn drain(&self) -> bool {
        let is_awaited = |process| !self.has_departed(process);
        self.progress().is_ok() && ((0..self.processes.len()).any(is_awaited) || !self.requests.lock().is_empty())
    }

    fn next_envelope(&self, it: &Library) -> Result<Option<Envelope>> {
        let (mut has_come, mut envelope, bytes) = (0, Envelope::default(), size_of::<Envelope>() as c_int);
        // SAFETY: the first writes one integer. Any bytes make an envelope, and there is room for them.
        unsafe {
            mpi!(it.MPI_Iprobe(ANY_SOURCE, HEADER_TAG, self.communicator, &raw mut has_come, STATUS_IGNORE))?;
            if has_come != 0 {
                let place = (&raw mut envelope).cast();
                mpi!(it.MPI_Recv(place, bytes, it.byte, ANY_SOURCE, HEADER_TAG, self.communicator, STATUS_IGNORE))?;
            }
        }
        Ok((has_come != 0).then_some(envelope))
    }

    fn start_receive(&self, it: &Library, sender: usize, header: Header) -> Result<(Handle, Purpose)> {
        let (mut request, mut bytes) = (Handle::default(), vec![0_u8; header.bytes]);
        let (place, count, from) = (bytes.as_mut_ptr().cast(), header.bytes as c_int, sender as c_int);
        // SAFETY: the bytes lie on the heap, and the request's purpose keeps them until it is complete.
        unsafe { mpi!(it.MPI_Irecv(place, count, it.byte, from, PAYLOAD_TAG, self.communicator, &raw mut request)) }?;
        Ok((request, Purpose::Receive(header, bytes)))
    }
}
