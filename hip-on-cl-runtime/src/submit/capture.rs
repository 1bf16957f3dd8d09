//! Stream capture. While a stream is captured, its commands become nodes. An event that is recorded there stands for
//! the nodes so far, and a stream that waits for it joins the capture.
//!
//! Every function here returns at once while nothing is being captured.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};

use hip_abi as abi;
use parking_lot::{Mutex, MutexGuard};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Command;
use crate::device::Device;
use crate::error::{Error, Result, ensure};
use crate::memory::Allocation;
use crate::stream::{Event, Role, Stream};

static CAPTURES: Mutex<Vec<Capture>> = Mutex::new(Vec::new());
static ANY: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// Which captures keep this thread from calls that a graph would not replay.
    pub static THREAD_MODE: Cell<abi::hipStreamCaptureMode> = const { Cell::new(abi::hipStreamCaptureModeGlobal) };
}

/// A node's handle. Later nodes have greater ones.
pub type NodeId = usize;

/// What a capture needs of the graph that it builds.
pub trait Target: Send + Sync {
    fn handle(&self) -> usize;

    /// Adds the node for a command that was submitted to a stream of `device`, and moves the cursor there.
    fn append_command(&self, cursor: &mut Cursor, command: Command, device: &'static Device) -> Result<()>;

    /// Fails unless they are this graph's, each once.
    fn check_distinct_nodes(&self, nodes: &[NodeId]) -> Result<()>;

    /// These nodes, and all that they depend on.
    fn with_ancestors(&self, nodes: &[NodeId]) -> FxHashSet<NodeId>;
}

struct Capture {
    id: u64,
    graph: Arc<dyn Target>,
    mode: abi::hipStreamCaptureMode,
    thread: libc::pthread_t,
    /// The first began it.
    members: Vec<Member>,
    /// By the event's address, which keeping the event keeps unique.
    records: FxHashMap<usize, (Arc<Event>, Vec<NodeId>)>,
    is_invalid: bool,
}

struct Member {
    stream: Arc<Stream>,
    cursor: Cursor,
}

/// Where in the graph a captured stream stands.
pub struct Cursor {
    /// What its next node depends on.
    pub frontier: Vec<NodeId>,
    /// Memory of the graph's that this stream has freed, and so can have again.
    pub freed: Vec<Arc<Allocation>>,
}

pub struct Status {
    pub id: u64,
    pub graph: usize,
    pub is_invalid: bool,
    /// The address and length of the stream's frontier, good until its next command.
    pub frontier: (usize, usize),
}

struct Captures(MutexGuard<'static, Vec<Capture>>);

impl Captures {
    fn if_any() -> Option<Self> {
        ANY.load(SeqCst).then(|| Self(CAPTURES.lock()))
    }

    /// The capture's index, and the member's.
    fn position(&self, stream: &Stream) -> Option<(usize, usize)> {
        self.0.iter().enumerate().find_map(|(index, capture)| {
            Some((index, capture.members.iter().position(|member| member.stream.id == stream.id)?))
        })
    }

    fn remove(mut self, should_remove: impl Fn(&Capture) -> bool) -> Vec<Capture> {
        let removed = self.0.extract_if(.., |capture| should_remove(capture)).collect();
        ANY.store(!self.0.is_empty(), SeqCst);
        removed
    }

    fn record_event(&mut self, position: Option<(usize, usize)>, event: &Arc<Event>) -> Result<()> {
        self.0.iter_mut().for_each(|capture| drop(capture.records.remove(&key(event))));
        let Some((index, member)) = position else { return Ok(()) };
        let capture = self.0[index].if_valid()?;
        capture.records.insert(key(event), (event.clone(), capture.members[member].cursor.frontier.clone()));
        Ok(())
    }

    /// Whether the wait has become part of a capture.
    fn wait_for_event(&mut self, stream: &Arc<Stream>, event: &Arc<Event>) -> Result<bool> {
        let position = self.position(stream);
        let Some(index) = self.0.iter().position(|capture| capture.records.contains_key(&key(event))) else {
            // The event was recorded outside: a launch waits for its latest record.
            let wait = |(index, member): (usize, usize)| self.0[index].add(member, Command::Wait(event.clone()));
            return Ok(position.map(wait).transpose()?.is_some());
        };
        let member = match position {
            Some((own, member)) if own == index => member,
            Some((own, _)) => return [own, index].map(|it| self.0[it].invalidate(Error::StreamCaptureMerge))[0],
            None if stream.role == Role::Null => return self.0[index].invalidate(Error::StreamCaptureImplicit),
            None => {
                self.0[index].members.push(Member::new(stream.clone(), &[]));
                self.0[index].members.len() - 1
            }
        };
        let capture = self.0[index].if_valid()?;
        capture.members[member].also_follow(&capture.records[&key(event)].1);
        Ok(true)
    }
}

impl Capture {
    fn if_valid(&mut self) -> Result<&mut Self> {
        ensure(!self.is_invalid, Error::StreamCaptureInvalidated).map(|()| self)
    }

    fn invalidate<T>(&mut self, error: Error) -> Result<T> {
        self.is_invalid = true;
        Err(error)
    }

    fn add(&mut self, member: usize, command: Command) -> Result<()> {
        let Self { graph, members, .. } = self.if_valid()?;
        let Member { stream, cursor } = &mut members[member];
        graph.append_command(cursor, command, stream.device)
    }

    fn is_joined(&self) -> bool {
        let reached = self.graph.with_ancestors(&self.members[0].cursor.frontier);
        self.members.iter().flat_map(|member| &member.cursor.frontier).all(|node| reached.contains(node))
    }

    fn restrains_this_thread(&self) -> bool {
        let modes = [self.mode, THREAD_MODE.get()];
        let is_own = self.thread == this_thread() && !modes.contains(&abi::hipStreamCaptureModeRelaxed);
        is_own || modes == [abi::hipStreamCaptureModeGlobal; 2]
    }

    fn streams_on(&self, device: &Device) -> impl Iterator<Item = &Stream> {
        self.members.iter().map(|member| &*member.stream).filter(move |stream| stream.device == device)
    }
}

impl Member {
    fn new(stream: Arc<Stream>, frontier: &[NodeId]) -> Self {
        Self { stream, cursor: Cursor { frontier: frontier.to_vec(), freed: Vec::new() } }
    }

    fn also_follow(&mut self, nodes: &[NodeId]) {
        let new: Vec<_> = nodes.iter().filter(|node| !self.cursor.frontier.contains(node)).collect();
        self.cursor.frontier.extend(new);
    }
}

fn key(event: &Event) -> usize {
    std::ptr::from_ref(event).addr()
}

fn this_thread() -> libc::pthread_t {
    // SAFETY: it has no preconditions.
    unsafe { libc::pthread_self() }
}

pub fn begin(
    stream: Arc<Stream>,
    graph: Arc<dyn Target>,
    after: &[NodeId],
    mode: abi::hipStreamCaptureMode,
) -> Result<()> {
    static NEXT_ID: AtomicU64 = AtomicU64::new(1);
    ensure(stream.role != Role::Null, Error::StreamCaptureUnsupported)?;
    graph.check_distinct_nodes(after)?;
    let mut captures = Captures(CAPTURES.lock());
    ensure(captures.position(&stream).is_none(), Error::IllegalState)?;
    captures.0.push(Capture {
        id: NEXT_ID.fetch_add(1, SeqCst),
        graph,
        mode,
        thread: this_thread(),
        members: vec![Member::new(stream, after)],
        records: FxHashMap::default(),
        is_invalid: false,
    });
    ANY.store(true, SeqCst);
    Ok(())
}

pub fn end(stream: &Stream) -> Result<Arc<dyn Target>> {
    let captures = Captures::if_any().ok_or(Error::IllegalState)?;
    let (index, member) = captures.position(stream).ok_or(Error::IllegalState)?;
    let Capture { id, mode, thread, .. } = captures.0[index];
    ensure(member == 0, Error::StreamCaptureUnmatched)?;
    ensure(mode == abi::hipStreamCaptureModeRelaxed || thread == this_thread(), Error::StreamCaptureWrongThread)?;
    let mut capture = captures.remove(|capture| capture.id == id).remove(0);
    ensure(capture.if_valid()?.is_joined(), Error::StreamCaptureUnjoined)?;
    Ok(capture.graph)
}

/// Drops the captures that began in streams which are going away.
pub fn abandon(is_going: impl Fn(&Stream) -> bool) {
    Captures::if_any().map(|captures| captures.remove(|capture| is_going(&capture.members[0].stream)));
}

/// Gives `command` back, unless it has become part of a capture.
pub fn intercept(stream: &Arc<Stream>, command: Command) -> Result<Option<Command>> {
    let Some(mut captures) = Captures::if_any() else { return Ok(Some(command)) };
    let position = captures.position(stream);
    let was_captured = match (&command, position) {
        (Command::Record(event), _) => captures.record_event(position, event).map(|()| position.is_some())?,
        (Command::Wait(event), _) => captures.wait_for_event(stream, event)?,
        (_, None) => false,
        (_, Some((index, member))) => {
            return captures.0[index].add(member, command).map(|()| None);
        }
    };
    Ok((!was_captured).then_some(command))
}

/// Lets `append` add a node that no command stands for, if the stream is being captured. It gets the graph's handle, or
/// the error of a capture that is invalid.
pub fn extend<T>(stream: &Stream, append: impl FnOnce(Result<usize>, &mut Cursor) -> Result<T>) -> Result<Option<T>> {
    let Some(mut captures) = Captures::if_any() else { return Ok(None) };
    let Some((index, member)) = captures.position(stream) else { return Ok(None) };
    let capture = &mut captures.0[index];
    append(capture.if_valid().map(|capture| capture.graph.handle()), &mut capture.members[member].cursor).map(Some)
}

/// `None` if the stream is not being captured.
pub fn status(stream: &Stream) -> Option<Status> {
    let captures = Captures::if_any()?;
    captures.position(stream).map(|(index, member)| {
        let Capture { id, ref graph, is_invalid, ref members, .. } = captures.0[index];
        let frontier = &members[member].cursor.frontier;
        Status { id, graph: graph.handle(), is_invalid, frontier: (frontier.as_ptr() as usize, frontier.len()) }
    })
}

/// Whether work in the null stream of `device` would have to follow a captured stream.
pub fn blocks_null_stream(device: &Device) -> bool {
    Captures::if_any().is_some_and(|all| all.0.iter().flat_map(|it| it.streams_on(device)).any(Stream::is_blocking))
}

pub fn frontier(stream: &Stream) -> Result<Vec<NodeId>> {
    let captures = Captures::if_any().ok_or(Error::IllegalState)?;
    let (index, member) = captures.position(stream).ok_or(Error::IllegalState)?;
    Ok(captures.0[index].members[member].cursor.frontier.clone())
}

pub fn change_frontier(stream: &Stream, nodes: &[NodeId], keeps_old: bool) -> Result<()> {
    let mut captures = Captures::if_any().ok_or(Error::IllegalState)?;
    let (index, member) = captures.position(stream).ok_or(Error::IllegalState)?;
    let capture = captures.0[index].if_valid()?;
    capture.graph.check_distinct_nodes(nodes)?;
    // `nodes` may be the frontier itself, as `status` showed it.
    let (nodes, member) = (nodes.to_vec(), &mut capture.members[member]);
    if !keeps_old {
        *member = Member::new(member.stream.clone(), &[]);
    }
    member.also_follow(&nodes);
    Ok(())
}

/// Fails, and invalidates the captures in question, if there are any.
fn refuse(error: Error, is_in_question: impl Fn(&Capture) -> bool) -> Result<()> {
    let Some(mut captures) = Captures::if_any() else { return Ok(()) };
    captures.0.iter_mut().filter(|it| is_in_question(it)).map(|it| it.invalidate(error)).last().unwrap_or(Ok(()))
}

/// For a call whose effect a graph would lack, such as `hipMalloc`.
pub fn permit_unrecorded_call() -> Result<()> {
    refuse(Error::StreamCaptureUnsupported, Capture::restrains_this_thread)
}

/// For a call that waits for `stream`, or asks whether it has finished.
pub fn permit_stream_wait(stream: &Stream) -> Result<()> {
    refuse(Error::StreamCaptureUnsupported, |it| it.members.iter().any(|member| member.stream.id == stream.id))
}

/// For a synchronous copy or fill.
pub fn permit_synchronous_work(stream: &Stream) -> Result<()> {
    permit_stream_wait(stream)?;
    let is_followed = |it: &Capture| stream.role == Role::Null && it.streams_on(stream.device).any(Stream::is_blocking);
    refuse(Error::StreamCaptureImplicit, |capture| is_followed(capture) && capture.restrains_this_thread())
}

pub fn permit_device_wait(device: &Device) -> Result<()> {
    let concerns_thread = |capture: &Capture| capture.thread == this_thread() || capture.restrains_this_thread();
    refuse(Error::StreamCaptureUnsupported, |it| it.streams_on(device).next().is_some() && concerns_thread(it))
}

pub fn permit_event_wait(event: &Event) -> Result<()> {
    refuse(Error::CapturedEvent, |capture| capture.records.contains_key(&key(event)))
}
