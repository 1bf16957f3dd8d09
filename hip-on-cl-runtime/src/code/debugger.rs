//! A kernel that was compiled with `-g` is built with line numbers, if a debugger runs the program. Otherwise it is as
//! fast as any.

use std::fs;
use std::sync::{LazyLock, Once};

use formats::bundle::{Kernel, Needs};
use kernel_fit::Instrument;
use opencl_devices::complain;

use crate::device::Device;

static IS_ATTACHED: LazyLock<bool> = LazyLock::new(|| {
    let name = || {
        let status = fs::read_to_string("/proc/self/status").ok()?;
        let tracer = status.split_once("TracerPid:")?.1.split_whitespace().next()?;
        fs::read_to_string(format!("/proc/{tracer}/comm")).ok()
    };
    name().is_some_and(|name| name.contains("gdb") || name.contains("lldb"))
});

pub(super) fn instrument(kernel: &Kernel, device: &Device) -> Option<Instrument> {
    static WARNED: Once = Once::new();
    if !kernel.needs.contains(Needs::LINES) || !*IS_ATTACHED {
        return None;
    }
    if !device.info.target.carries_lines {
        let name = &device.info.name;
        WARNED.call_once(|| complain!("no breakpoint stops a kernel on {name}: use PoCL or Intel's CPU runtime"));
    }
    device.info.target.carries_lines.then_some(Instrument::Lines)
}
