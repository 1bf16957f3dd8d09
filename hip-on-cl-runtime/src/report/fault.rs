//! Says which threads failed, and why.

use opencl_devices::complain;

use super::buffer::{Contents, Fault};
use crate::error::Error;

const ASSERTION: u32 = 0;
/// What a thread did, for the kinds after [`ASSERTION`] in spirv-lower/device-library/report.h.
const CAUSES: [&str; 4] = [
    "called abort",
    "reached a trap, or called through an invalid function pointer",
    "overflowed its stack: raise hipLimitStackSize with hipDeviceSetLimit",
    "called free on a pointer that malloc did not give, or twice",
];

/// Gives the error of the first fault.
pub fn explain(contents: &Contents) -> Option<Error> {
    let error = if contents.faults.first()?.kind == ASSERTION { Error::Assert } else { Error::LaunchFailure };
    for fault in &contents.faults {
        complain!("{}", describe(fault));
    }
    let unlisted = contents.fault_count - contents.faults.len() as u64;
    if unlisted > 0 {
        complain!("{unlisted} more threads failed");
    }
    Some(error)
}

fn describe(fault: &Fault) -> String {
    let place = |[x, y, z]: [u32; 3]| format!("[{x},{y},{z}]");
    let thread = format!("block: {}, thread: {}", place(fault.block), place(fault.thread));
    if fault.kind != ASSERTION {
        return format!("{thread} {}", CAUSES.get(fault.kind as usize - 1).unwrap_or(&"failed"));
    }
    let [expression, file, function] = fault
        .texts
        .each_ref()
        .map(|text| String::from_utf8_lossy(text.split(|&byte| byte == 0).next().unwrap_or(text)));
    format!("{file}:{}: {function}: {thread} Assertion `{expression}` failed.", fault.line)
}
