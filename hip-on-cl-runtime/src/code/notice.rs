//! Tells someone at a terminal why the program stands still.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use formats::bundle;
use opencl_devices::{complain, host};

use super::helpers;

const DELAY: Duration = Duration::from_secs(1);

/// Lives as long as a build.
pub struct Notice {
    _running: Sender<()>,
}

impl Notice {
    pub fn of_long_build(kernel: &str, device: &'static str) -> Option<Self> {
        io::stderr().is_terminal().then_some(())?;
        let (kernel, (running, ended)) = (kernel.to_owned(), mpsc::channel());
        let watch = move || {
            if ended.recv_timeout(DELAY) == Err(RecvTimeoutError::Timeout) {
                let others = Some(helpers::orders()).filter(|&it| it > 0).map(|it| format!(", with {it} more to come"));
                complain!("building kernel {} for {device}{}", bundle::short_name(&kernel), others.unwrap_or_default());
            }
        };
        host::starting_threads(|| thread::Builder::new().name("hipspv notice".into()).spawn(watch))
            .ok()
            .map(|_| Self { _running: running })
    }
}
