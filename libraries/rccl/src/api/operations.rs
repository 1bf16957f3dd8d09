//! The collectives, send and receive. All but the reductions are lists of buffers to send and to receive.

use hip_abi::boundary::entry;
use library_support::Stream;

use super::{In, find, operators};
use crate::abi::*;
use crate::communicator::Communicator;
use crate::device::{Buffer, Current};
use crate::error::{Error, Result, valid};
use crate::group;
use crate::launch::Call;
use crate::operation::{Destination, Operation, Reduction, Transfer};
use crate::reduce::DataType;

type Parts = Vec<(usize, Buffer)>;

/// What all these calls have.
struct Arguments<'a> {
    communicator: &'a Communicator,
    data_type: DataType,
    count: usize,
    rank: usize,
    size: usize,
}

/// A call with a count of 0 is checked, and does nothing.
fn submit(
    count: usize,
    code: ncclDataType_t,
    handle: ncclComm_t,
    stream: Stream,
    describe: impl FnOnce(&Arguments) -> Result<Operation>,
) -> ncclResult_t {
    entry(|| {
        group::add(|group| {
            let (communicator, data_type) = (find(handle)?, DataType::new(code)?);
            let (endpoint, _current) = (communicator.endpoint(), Current::set(communicator.device().ordinal)?);
            let (rank, size) = (endpoint.rank(), endpoint.size());
            let operation = describe(&Arguments { communicator: &communicator, data_type, count, rank, size })?;
            communicator.device().check_stream(stream)?;
            endpoint.health()?;
            group.calls.extend((count > 0).then_some(Call { communicator, stream, operation }));
            Ok(())
        })
    })
}

fn too_great() -> Error {
    Error::argument("a count or offset is too great")
}

impl Arguments<'_> {
    fn peer(&self, rank: i32) -> Result<usize> {
        valid((0..self.size as i32).contains(&rank), "the root or peer is not one of the ranks").map(|()| rank as usize)
    }

    fn elements(&self, address: usize, offset: usize, count: usize) -> Result<Buffer> {
        let bytes = |elements: usize| elements.checked_mul(self.data_type.bytes).ok_or_else(too_great);
        self.communicator.device().buffer(address.checked_add(bytes(offset)?).ok_or_else(too_great)?, bytes(count)?)
    }

    fn blocks(&self, address: usize, blocks: usize) -> Result<Buffer> {
        self.elements(address, 0, self.count.checked_mul(blocks).ok_or_else(too_great)?)
    }

    fn block_for(&self, peer: usize, address: usize) -> Result<Parts> {
        Ok(vec![(peer, self.blocks(address, 1)?)])
    }

    fn same_block_for_all(&self, address: usize) -> Result<Parts> {
        self.blocks(address, 1).map(|block| (0..self.size).map(|peer| (peer, block)).collect())
    }

    fn block_for_each(&self, address: usize) -> Result<Parts> {
        let whole = self.blocks(address, self.size)?;
        let bytes = whole.bytes() / self.size;
        Ok((0..self.size).map(|peer| (peer, whole.part(peer * bytes, bytes))).collect())
    }

    /// Other ranks may give anything for a buffer that only the root uses.
    fn at_root<T: Default>(&self, root: usize, describe: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.rank == root { describe() } else { Ok(T::default()) }
    }

    fn reduction(&self, send: Buffer, receive: Buffer, op: ncclRedOp_t, result: Destination) -> Result<Operation> {
        let (operator, factor) = operators::decode(self.communicator, op, self.data_type)?;
        Ok(Operation::reduction(Reduction { send, receive, data_type: self.data_type, operator, factor, result }))
    }
}

/// Exports functions whose parameters are the buffers, a count and a data type, some more, a communicator and a stream.
macro_rules! operations {
    ($($name:ident($($buffer:ident),*; $($more:ident: $kind:ty),*) = $describe:expr;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name(
            $($buffer: usize,)* count: usize, code: ncclDataType_t, $($more: $kind,)*
            handle: ncclComm_t, stream: Stream,
        ) -> ncclResult_t {
            submit(count, code, handle, stream, $describe)
        }
    )*};
}

operations! {
    ncclAllReduce(send, receive; op: ncclRedOp_t) =
        |it| it.reduction(it.blocks(send, 1)?, it.blocks(receive, 1)?, op, Destination::All);
    ncclReduce(send, receive; op: ncclRedOp_t, root: i32) = |it| {
        let root = it.peer(root)?;
        it.reduction(it.blocks(send, 1)?, it.at_root(root, || it.blocks(receive, 1))?, op, Destination::Root(root))
    };
    ncclReduceScatter(send, receive; op: ncclRedOp_t) =
        |it| it.reduction(it.blocks(send, it.size)?, it.blocks(receive, 1)?, op, Destination::Scattered);
    ncclBroadcast(send, receive; root: i32) = |it| broadcast(it, send, receive, it.peer(root)?);
    ncclBcast(buffer; root: i32) = |it| broadcast(it, buffer, buffer, it.peer(root)?);
    ncclAllGather(send, receive;) = |it| {
        let transfer = Transfer { sends: it.same_block_for_all(send)?, receives: it.block_for_each(receive)? };
        Ok(Operation::collective("all-gather", 0, transfer))
    };
    ncclGather(send, receive; root: i32) = |it| {
        let root = it.peer(root)?;
        let (sends, receives) = (it.block_for(root, send)?, it.at_root(root, || it.block_for_each(receive))?);
        Ok(Operation::collective("gather", root, Transfer { sends, receives }))
    };
    ncclScatter(send, receive; root: i32) = |it| {
        let root = it.peer(root)?;
        let (sends, receives) = (it.at_root(root, || it.block_for_each(send))?, it.block_for(root, receive)?);
        Ok(Operation::collective("scatter", root, Transfer { sends, receives }))
    };
    ncclAllToAll(send, receive;) = |it| {
        let transfer = Transfer { sends: it.block_for_each(send)?, receives: it.block_for_each(receive)? };
        Ok(Operation::collective("all-to-all", 0, transfer))
    };
    ncclSend(send; peer: i32) = |it| Ok(Operation::send(it.peer(peer)?, it.blocks(send, 1)?));
    ncclRecv(receive; peer: i32) = |it| Ok(Operation::receive(it.peer(peer)?, it.blocks(receive, 1)?));
}

fn broadcast(it: &Arguments, send: usize, receive: usize, root: usize) -> Result<Operation> {
    let (sends, receives) = (it.at_root(root, || it.same_block_for_all(send))?, it.block_for(root, receive)?);
    Ok(Operation::collective("broadcast", root, Transfer { sends, receives }))
}

#[unsafe(no_mangle)]
extern "C" fn ncclAllToAllv(
    send: usize,
    send_counts: In<usize>,
    send_offsets: In<usize>,
    receive: usize,
    receive_counts: In<usize>,
    receive_offsets: In<usize>,
    code: ncclDataType_t,
    handle: ncclComm_t,
    stream: Stream,
) -> ncclResult_t {
    // A rank whose counts are all 0 still takes part.
    submit(1, code, handle, stream, |it| {
        let parts = |address, counts: &In<usize>, offsets: &In<usize>| -> Result<Parts> {
            let (counts, offsets) = (counts.slice(it.size)?, offsets.slice(it.size)?);
            (0..it.size).map(|peer| Ok((peer, it.elements(address, offsets[peer], counts[peer])?))).collect()
        };
        let sends = parts(send, &send_counts, &send_offsets)?;
        let receives = parts(receive, &receive_counts, &receive_offsets)?;
        Ok(Operation::collective("all-to-all", 0, Transfer { sends, receives }))
    })
}
