//! A rank's thread. Its tasks are futures, so a send that waits does not hold up a receive, or another stream's work.
//! A host function cannot do this itself, since it may not wait for the device.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::{Arc, mpsc};
use std::task::{Context, Poll, Waker};
use std::thread::JoinHandle;
use std::time::Instant;

use hip_abi::boundary::ApiError;
use parking_lot::Mutex;

use crate::device::Device;
use crate::error::{Error, Result};
use crate::thread;
use crate::transport::Endpoint;

type Task = Pin<Box<dyn Future<Output = ()> + Send>>;

pub struct Proxy {
    pub endpoint: Endpoint,
    pub device: Device,
    /// Those that the thread has yet to take. `None` once it is told to stop.
    new_tasks: Mutex<Option<Vec<Task>>>,
}

/// What a task gives at its end.
pub struct Outcome<T>(mpsc::Receiver<Result<T>>);

impl<T> Outcome<T> {
    pub fn wait(self) -> Result<T> {
        self.0.recv().unwrap_or(Err(Error::usage("the communicator was aborted")))
    }
}

impl Proxy {
    pub fn start(endpoint: Endpoint, device: Device) -> Result<(Arc<Self>, JoinHandle<()>)> {
        let proxy = Arc::new(Self { endpoint, device, new_tasks: Mutex::new(Some(Vec::new())) });
        let served = proxy.clone();
        let thread = thread::spawn("hipspv nccl", move || served.serve());
        Ok((proxy.clone(), thread.inspect_err(|error| proxy.endpoint.fail(error))?))
    }

    /// If it fails, then so does the rank.
    pub fn spawn<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Outcome<T> {
        let ((sender, receiver), proxy) = (mpsc::channel(), self.clone());
        let task = async move { _ = sender.send(work.await.inspect_err(|error| proxy.endpoint.fail(error))) };
        if let Some(tasks) = &mut *self.new_tasks.lock() {
            tasks.push(Box::pin(task));
        }
        self.endpoint.wake();
        Outcome(receiver)
    }

    /// The thread ends when the tasks that it has begun do.
    pub fn stop(&self) {
        self.new_tasks.lock().take();
        self.endpoint.wake();
    }

    fn serve(&self) {
        if let Err(error) = self.device.adopt_thread() {
            self.endpoint.fail(&error);
        }
        let (mut tasks, mut last_change) = (Vec::<Task>::new(), Instant::now());
        loop {
            let seen = self.endpoint.changes();
            let goes_on = self.new_tasks.lock().as_mut().map(|new| tasks.append(new)).is_some();
            tasks.retain_mut(|task| self.is_pending(task));
            if tasks.is_empty() && !goes_on {
                return self.device.close();
            }
            // MPI is called only while there are tasks: see `Endpoint::blocks_caller`.
            let has_changed = if tasks.is_empty() {
                self.endpoint.sleep(seen)
            } else {
                self.endpoint.make_progress(seen, last_change.elapsed())
            };
            if has_changed {
                last_change = Instant::now();
            }
        }
    }

    /// Whatever a task waits for changes the endpoint, after which all are polled. So they need no wakers.
    fn is_pending(&self, task: &mut Task) -> bool {
        let poll = catch_unwind(AssertUnwindSafe(|| task.as_mut().poll(&mut Context::from_waker(Waker::noop()))));
        poll.inspect_err(|_| self.endpoint.fail(&Error::INTERNAL)).is_ok_and(|it| it == Poll::Pending)
    }
}
