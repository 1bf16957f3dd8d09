//! Beginning, inspecting and ending a capture.

use hip_abi::*;

use crate::api::{In, Out, entry, streams};
use crate::error::{Error, Result, Status, ensure, valid};
use crate::graph::{Graph, NodeId};
use crate::stream::Role;
use crate::submit::capture;

fn check_mode(mode: hipStreamCaptureMode) -> Result<hipStreamCaptureMode> {
    valid(mode <= hipStreamCaptureModeRelaxed).map(|()| mode)
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamBeginCapture(stream: hipStream_t, mode: hipStreamCaptureMode) -> Status {
    entry(|| capture::begin(streams::find(stream)?, Graph::new(), &[], check_mode(mode)?))
}

/// An edge's data can only loosen the order, so it is ignored.
#[unsafe(no_mangle)]
extern "C" fn hipStreamBeginCaptureToGraph(
    stream: hipStream_t,
    graph: usize,
    after: In<NodeId>,
    _edges: In<hipGraphEdgeData>,
    count: usize,
    mode: hipStreamCaptureMode,
) -> Status {
    entry(|| capture::begin(streams::find(stream)?, Graph::find(graph)?, after.slice(count)?, check_mode(mode)?))
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamEndCapture(stream: hipStream_t, graph: Out<usize>) -> Status {
    entry(|| match capture::end(&*streams::find(stream)?) {
        Ok(captured) if !graph.is_null() => graph.write(Graph::find(captured.handle())?.give_to_program()),
        // A program that captures into its own graph needs no answer.
        Ok(captured) => valid(Graph::find(captured.handle())?.is_with_program()),
        Err(error @ (Error::StreamCaptureInvalidated | Error::StreamCaptureUnjoined)) => graph.write(0).and(Err(error)),
        Err(error) => Err(error),
    })
}

/// Gives the details of an active capture.
fn report(stream: hipStream_t, status: &Out<hipStreamCaptureStatus>) -> Result<Option<capture::Status>> {
    let stream = status.check().and(streams::find(stream))?;
    ensure(stream.role != Role::Null || !capture::blocks_null_stream(stream.device), Error::StreamCaptureImplicit)?;
    let found = capture::status(&stream);
    status.write(match &found {
        None => hipStreamCaptureStatusNone,
        Some(capture) if capture.is_invalid => hipStreamCaptureStatusInvalidated,
        Some(_) => hipStreamCaptureStatusActive,
    })?;
    Ok(found.filter(|capture| !capture.is_invalid))
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamIsCapturing(stream: hipStream_t, status: Out<hipStreamCaptureStatus>) -> Status {
    entry(|| report(stream, &status).map(drop))
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamGetCaptureInfo(
    stream: hipStream_t,
    status: Out<hipStreamCaptureStatus>,
    id: Out<u64>,
) -> Status {
    entry(|| report(stream, &status).map(|active| active.into_iter().for_each(|capture| id.write_optional(capture.id))))
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamGetCaptureInfo_v2(
    stream: hipStream_t,
    status: Out<hipStreamCaptureStatus>,
    id: Out<u64>,
    graph: Out<usize>,
    frontier: Out<usize>,
    frontier_length: Out<usize>,
) -> Status {
    entry(|| {
        if let Some(capture) = report(stream, &status)? {
            let (address, length) = capture.frontier;
            id.write_optional(capture.id);
            graph.write_optional(capture.graph);
            frontier.write_optional(if length == 0 { 0 } else { address });
            frontier_length.write_optional(length);
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipStreamUpdateCaptureDependencies(
    stream: hipStream_t,
    nodes: In<NodeId>,
    count: usize,
    flags: u32,
) -> Status {
    entry(|| {
        let (stream, nodes) = (streams::find(stream)?, nodes.slice(count)?);
        valid(flags <= hipStreamSetCaptureDependencies)?;
        capture::change_frontier(&stream, nodes, flags == hipStreamAddCaptureDependencies)
    })
}

#[unsafe(no_mangle)]
extern "C" fn hipThreadExchangeStreamCaptureMode(mode: Out<hipStreamCaptureMode>) -> Status {
    entry(|| mode.write(capture::THREAD_MODE.replace(check_mode(mode.read()?)?)))
}
