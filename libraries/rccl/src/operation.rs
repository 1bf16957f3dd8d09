//! The algorithms. Every rank talks to every other directly, in rounds of a bounded size, so the host's memory for an
//! operation does not grow with its count.

use crate::device::{Buffer, Device};
use crate::error::Result;
use crate::reduce::{DataType, Operator};
use crate::transport::{Channel, Payload, Peer, hash};

/// The most that a rank reads in one round, until the ranks are so many that a chunk would be under its least.
const ROUND_BYTES: usize = 4 << 20;
const LEAST_CHUNK_BYTES: usize = 64 << 10;
const MOST_CHUNK_BYTES: usize = 1 << 20;

/// One rank's share of a call.
pub struct Operation {
    pub lane: Lane,
    /// Stands for the arguments that all ranks must give alike.
    pub signature: u64,
    pub work: Work,
}

/// A lane's operations pair up with the other ranks' in the order of their calls.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Lane {
    Collective,
    SendTo(usize),
    ReceiveFrom(usize),
}

pub enum Work {
    Transfer(Transfer),
    Reduction(Reduction),
}

/// Buffers by peer, with at most one for each in either direction.
#[derive(Default)]
pub struct Transfer {
    pub sends: Vec<(usize, Buffer)>,
    pub receives: Vec<(usize, Buffer)>,
}

pub struct Reduction {
    pub send: Buffer,
    pub receive: Buffer,
    pub data_type: DataType,
    pub operator: Operator,
    pub factor: Option<Scalar>,
    pub result: Destination,
}

/// What a rank multiplies its own elements by.
#[derive(Clone)]
pub enum Scalar {
    Value(Vec<u8>),
    OnDevice(Buffer),
}

#[derive(Clone, Copy, Hash)]
pub enum Destination {
    All,
    Root(usize),
    /// Each rank gets its own block.
    Scattered,
}

impl Operation {
    pub fn collective(name: &str, root: usize, transfer: Transfer) -> Self {
        Self { lane: Lane::Collective, signature: hash((name, root)), work: Work::Transfer(transfer) }
    }

    pub fn send(peer: usize, buffer: Buffer) -> Self {
        let work = Work::Transfer(Transfer { sends: vec![(peer, buffer)], receives: Vec::new() });
        Self { lane: Lane::SendTo(peer), signature: 0, work }
    }

    pub fn receive(peer: usize, buffer: Buffer) -> Self {
        let work = Work::Transfer(Transfer { sends: Vec::new(), receives: vec![(peer, buffer)] });
        Self { lane: Lane::ReceiveFrom(peer), signature: 0, work }
    }

    pub fn reduction(it: Reduction) -> Self {
        let signature = hash((it.data_type.code, it.operator, it.result));
        Self { lane: Lane::Collective, signature, work: Work::Reduction(it) }
    }

    /// All that it reads and writes, but for empty ones.
    pub fn buffers(&self) -> Vec<Buffer> {
        let mut all = match &self.work {
            Work::Transfer(it) => it.sends.iter().chain(&it.receives).map(|&(_, buffer)| buffer).collect(),
            Work::Reduction(Reduction { send, receive, factor: Some(Scalar::OnDevice(factor)), .. }) => {
                vec![*send, *receive, *factor]
            }
            Work::Reduction(it) => vec![it.send, it.receive],
        };
        all.retain(|buffer| buffer.bytes() > 0);
        all
    }

    /// Its source and target, if on a communicator of one rank it is a plain copy.
    pub fn as_copy(&self) -> Option<(Buffer, Buffer)> {
        match &self.work {
            Work::Transfer(it) => {
                let (&(_, from), &(_, to)) = it.sends.first().zip(it.receives.first())?;
                (from.bytes() == to.bytes()).then_some((from, to))
            }
            Work::Reduction(it) => it.factor.is_none().then_some((it.send, it.receive)),
        }
    }

    pub async fn run(&self, channel: Channel<'_>, device: &Device) -> Result {
        let peers = if self.lane == Lane::Collective { channel.size() } else { 1 };
        let chunk = (ROUND_BYTES / peers.next_power_of_two()).clamp(LEAST_CHUNK_BYTES, MOST_CHUNK_BYTES);
        match &self.work {
            Work::Transfer(transfer) => transfer.run(channel, device, chunk).await,
            Work::Reduction(reduction) => reduction.run(channel, device, chunk).await,
        }
    }
}

impl Transfer {
    async fn run(&self, channel: Channel<'_>, device: &Device, chunk: usize) -> Result {
        let own = |list: &[(usize, Buffer)]| list.iter().find(|(peer, _)| *peer == channel.rank()).map(|it| it.1);
        let is_in_place = own(&self.sends) == own(&self.receives);
        let longest = self.sends.iter().chain(&self.receives).map(|(_, buffer)| buffer.bytes()).max().unwrap_or(0);
        for offset in (0..longest.max(1)).step_by(chunk) {
            // An empty buffer takes part once, so that a peer who expects more finds out.
            let round = |list: &[(usize, Buffer)]| {
                let is_due = |&&(peer, buffer): &&(usize, Buffer)| {
                    offset < buffer.bytes().max(1) && !(is_in_place && peer == channel.rank())
                };
                let part = |&(rank, it): &(usize, Buffer)| (Peer { rank, total: it.bytes() }, it.part(offset, chunk));
                Vec::from_iter(list.iter().filter(is_due).map(part))
            };
            let (mut sends, mut last) = (Vec::new(), (Buffer::default(), Payload::default()));
            for (peer, part) in round(&self.sends) {
                if part != last.0 {
                    last = (part, device.read(part)?.into());
                }
                sends.push((peer, last.1.clone()));
            }
            let (senders, targets): (Vec<_>, Vec<_>) = round(&self.receives).into_iter().unzip();
            for (payload, target) in channel.exchange(sends, &senders).await?.iter().zip(targets) {
                device.write(target, payload)?;
            }
        }
        Ok(())
    }
}

impl Reduction {
    /// Each element is reduced by one rank, which hands the result on. So all ranks get the same bits.
    async fn run(&self, channel: Channel<'_>, device: &Device, chunk: usize) -> Result {
        let (size, total) = (channel.size(), self.send.bytes());
        let all = Vec::from_iter((0..size).map(|rank| Peer { rank, total }));
        let factor = match &self.factor {
            Some(Scalar::OnDevice(buffer)) => Some(device.read(*buffer)?),
            Some(Scalar::Value(value)) => Some(value.clone()),
            None => None,
        };
        let read = |part: Buffer| -> Result<Payload> {
            let mut elements = device.read(part)?;
            factor.iter().for_each(|factor| (self.data_type.scale)(&mut elements, factor));
            Ok(elements.into())
        };
        let (receivers, senders) = match self.result {
            Destination::All => (&all[..], &all[..]),
            Destination::Root(root) => (&all[root..=root], if root == channel.rank() { &all[..] } else { &[] }),
            Destination::Scattered => {
                let block = self.receive.bytes();
                for offset in (0..block).step_by(chunk) {
                    let share = |rank| read(self.send.part(rank * block, block).part(offset, chunk));
                    let reduced =
                        self.reduce_scatter(channel, &all, (0..size).map(share).collect::<Result<_>>()?).await?;
                    device.write(self.receive.part(offset, chunk), &reduced)?;
                }
                return Ok(());
            }
        };
        for offset in (0..total).step_by(chunk * size) {
            let round = read(self.send.part(offset, chunk * size))?;
            let share = round.len().div_ceil(size).next_multiple_of(self.data_type.bytes);
            let shares = (0..size).map(|rank| round.part(rank * share, share)).collect();
            let reduced = self.reduce_scatter(channel, &all, shares).await?;
            let sends = receivers.iter().map(|&peer| (peer, reduced.clone())).collect();
            for (rank, result) in channel.exchange(sends, senders).await?.iter().enumerate() {
                device.write(self.receive.part(offset + rank * share, share), result)?;
            }
        }
        Ok(())
    }

    async fn reduce_scatter(&self, channel: Channel<'_>, all: &[Peer], shares: Vec<Payload>) -> Result<Payload> {
        let shares = channel.exchange(all.iter().copied().zip(shares).collect(), all).await?;
        Ok((self.data_type.reduce)(self.operator, &Vec::from_iter(shares.iter().map(|share| &share[..]))).into())
    }
}
