//! Between `ncclGroupStart` and `ncclGroupEnd` a thread's calls are only gathered, so that one thread can act for
//! several ranks. Any other call is a group by itself.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::sync::{Arc, OnceLock};

use crate::communicator::Communicator;
use crate::error::{Error, Result};
use crate::launch::{Call, launch};
use crate::transport::Applicant;

thread_local! {
    /// It has no destructor, so it is still there for static destructors. Outside a group it holds no memory.
    static GROUP: ManuallyDrop<RefCell<Group>> = ManuallyDrop::default();
}

/// What a handle stands for. The program has the handle before the group that makes the communicator has ended.
pub type Slot = OnceLock<Arc<Communicator>>;

pub struct Join {
    pub applicant: Applicant,
    pub device: i32,
    pub slot: Arc<Slot>,
}

pub struct Split {
    pub parent: Arc<Communicator>,
    pub colour: i32,
    pub key: i32,
    pub slot: Arc<Slot>,
}

#[derive(Default)]
pub struct Group {
    depth: usize,
    /// Of the first call that was refused.
    error: Option<Error>,
    pub joins: Vec<Join>,
    pub splits: Vec<Split>,
    pub calls: Vec<Call>,
    pub finalized: Vec<Arc<Communicator>>,
    pub destroyed: Vec<Arc<Communicator>>,
}

pub fn start() {
    GROUP.with(|group| group.borrow_mut().depth += 1);
}

pub fn end() -> Result {
    let complete = GROUP.with(|group| {
        let mut group = group.borrow_mut();
        group.depth = group.depth.checked_sub(1).ok_or(Error::usage("there is no group to end"))?;
        Ok::<_, Error>((group.depth == 0).then(|| std::mem::take(&mut *group)))
    })?;
    complete.map_or(Ok(()), Group::run)
}

/// Runs `call`, which checks its arguments and adds to the thread's group. If it fails, then so does the group.
pub fn add(call: impl FnOnce(&mut Group) -> Result) -> Result {
    start();
    let added = GROUP.with(|group| {
        let mut group = group.borrow_mut();
        let added = hip_abi::boundary::catch_panic(|| call(&mut group));
        added.inspect_err(|error| _ = group.error.get_or_insert_with(|| error.clone()))
    });
    added.and(end())
}

impl Group {
    fn run(self) -> Result {
        let result = match self.error {
            Some(error) => Err(error),
            None => join(self.joins).and_then(|()| split(self.splits)).and_then(|()| launch(self.calls)),
        };
        self.finalized.iter().chain(&self.destroyed).for_each(|it| it.drain());
        result.and_then(|()| self.finalized.iter().try_for_each(|it| it.endpoint().health()))
    }
}

fn join(mut joins: Vec<Join>) -> Result {
    // Each waits for other processes, so all take them in one order.
    joins.sort_by_key(|join| join.applicant.context());
    joins.into_iter().try_for_each(|Join { applicant, device, slot }| {
        Communicator::new(applicant.join()?, device).map(|it| _ = slot.set(Arc::new(it)))
    })
}

fn split(splits: Vec<Split>) -> Result {
    let started = Vec::from_iter(splits.iter().map(|it| it.parent.start_split(it.colour, it.key)));
    let finished = started.into_iter().zip(&splits).map(|(finish, split)| {
        finish().map(|part| part.into_iter().for_each(|part| _ = split.slot.set(Arc::new(part))))
    });
    // All are waited for, whichever fails.
    Vec::from_iter(finished).into_iter().collect()
}
