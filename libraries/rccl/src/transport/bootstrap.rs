//! How the ranks of a new communicator find each other. An id is only a random name. Those of this process are seen by
//! their mailboxes, and the others in MPI's name service, so they may be any of the job's processes in any order.

use std::ffi::c_char;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use super::endpoint::Endpoint;
use super::mailbox::Mailbox;
use super::message::{Header, Kind, Payload};
use super::mpi::{self, Mpi};
use crate::abi::{NCCL_UNIQUE_ID_BYTES, ncclUniqueId};
use crate::error::{Error, Result, valid};

/// Ends in the version of the messages' format.
const MAGIC: [u8; 8] = *b"hipspv\0\x01";
/// The process that made an id cannot know whether the other ranks are its own threads. They get this long to come,
/// before it starts MPI.
const GRACE: Duration = Duration::from_secs(1);
const DEFAULT_TIMEOUT_SECONDS: u64 = 600;
const LONGEST_PAUSE: Duration = Duration::from_millis(50);

#[derive(Clone, Copy)]
pub struct Id {
    context: u64,
    maker: u64,
}

/// A rank that has yet to find the others.
pub struct Applicant {
    id: Id,
    rank: usize,
    /// Until it has joined.
    mailbox: Option<Arc<Mailbox>>,
    places: Vec<Option<Place>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Here,
    /// By its rank in `MPI_COMM_WORLD`.
    Process(i32),
}

fn this_process() -> u64 {
    static SEED: LazyLock<RandomState> = LazyLock::new(RandomState::new);
    SEED.hash_one(std::process::id())
}

impl Id {
    pub fn fresh() -> Self {
        Self { context: RandomState::new().hash_one(this_process()), maker: this_process() }
    }

    pub fn decode(id: &ncclUniqueId) -> Result<Self> {
        let bytes = id.internal.map(|byte| byte.to_ne_bytes()[0]);
        let words = bytes.as_chunks().0;
        valid(words[0] == MAGIC, "the id is not from ncclGetUniqueId")?;
        Ok(Self { context: u64::from_le_bytes(words[1]), maker: u64::from_le_bytes(words[2]) })
    }

    pub fn encode(self) -> ncclUniqueId {
        let mut bytes = [MAGIC, self.context.to_le_bytes(), self.maker.to_le_bytes()].concat();
        bytes.resize(NCCL_UNIQUE_ID_BYTES as usize, 0);
        ncclUniqueId { internal: std::array::from_fn(|index| bytes[index] as c_char) }
    }
}

impl Applicant {
    pub fn new(id: Id, rank: usize, size: usize) -> Result<Self> {
        Ok(Self { id, rank, mailbox: Some(Mailbox::claim(id.context, rank, size)?), places: vec![None; size] })
    }

    pub fn context(&self) -> u64 {
        self.id.context
    }

    /// Waits for all other ranks.
    pub fn join(mut self) -> Result<Endpoint> {
        // One rank's status alone does not tell what is wrong with a job.
        let mpi = self.find_all().inspect_err(Error::print)?;
        let process = |place: &Option<Place>| if let Some(Place::Process(it)) = *place { Some(it) } else { None };
        let others = Vec::from_iter(self.places.iter().filter_map(process));
        let link = mpi.filter(|_| !others.is_empty()).map(|mpi| mpi.link(others)).transpose()?;
        let route = |place| link.zip(process(place)).map(|(link, process)| (link, link.number_of(process)));
        let mailbox = self.mailbox.take().expect("a rank joins once");
        Ok(Endpoint::new(self.id.context, self.rank, self.places.iter().map(route).collect(), mailbox))
    }

    fn find_all(&mut self) -> Result<Option<&'static Mpi>> {
        let seconds = std::env::var("HIPSPV_NCCL_TIMEOUT").ok().and_then(|text| text.parse().ok());
        let (start, seconds) = (Instant::now(), seconds.unwrap_or(DEFAULT_TIMEOUT_SECONDS));
        let is_own = self.id.maker == this_process();
        loop {
            let here = Mailbox::claimed(self.id.context);
            here.iter().try_for_each(|&(rank, size)| self.note(rank, size, Place::Here))?;
            if here.len() == self.places.len() {
                return Ok(None);
            }
            let hindrance = match mpi::attach(!is_own || start.elapsed() >= GRACE) {
                Ok(Some(mpi)) if self.find_others(mpi, &here)? => return Ok(Some(mpi)),
                Ok(Some(_)) => String::new(),
                Ok(None) => ": MPI starts only when all of the job's processes ask for it".into(),
                Err(error) if is_own => format!(": {}", error.reason),
                Err(error) => return Err(error),
            };
            if start.elapsed().as_secs() >= seconds {
                let missing = self.places.iter().position(Option::is_none).unwrap_or(0);
                return Err(Error::system(format!("rank {missing} has not joined in {seconds} s{hindrance}")));
            }
            std::thread::sleep((start.elapsed() / 8).clamp(Duration::from_micros(100), LONGEST_PAUSE));
        }
    }

    /// Whether all are found.
    fn find_others(&mut self, mpi: &'static Mpi, here: &[(usize, usize)]) -> Result<bool> {
        // All of this process's, since the next may be waiting for this thread.
        here.iter().try_for_each(|&(rank, size)| mpi.publish(self.id.context, rank, size))?;
        for rank in 0..self.places.len() {
            if self.places[rank].is_none() {
                let Some((process, size)) = mpi.look_up(self.id.context, rank)? else { return Ok(false) };
                self.note(rank, size, if process == mpi.process { Place::Here } else { Place::Process(process) })?;
            }
        }
        Ok(true)
    }

    fn note(&mut self, rank: usize, size: usize, place: Place) -> Result {
        if size != self.places.len() {
            let own = self.places.len();
            return Err(Error::usage(format!("rank {rank} counts {size} ranks, and rank {} counts {own}", self.rank)));
        }
        self.places[rank] = Some(place);
        Ok(())
    }
}

impl Drop for Applicant {
    /// Other threads' ranks may already count on this one.
    fn drop(&mut self) {
        let Some(mailbox) = &self.mailbox else { return };
        mailbox.close();
        let notice = Header { context: self.id.context, from: self.rank, kind: Kind::RANK_LEFT, ..Header::default() };
        (0..self.places.len()).for_each(|to| Mailbox::deliver(Header { to, ..notice }, Payload::default()));
    }
}
