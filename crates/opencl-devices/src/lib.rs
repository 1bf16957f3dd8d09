//! Finds the OpenCL devices of all platforms, with their abilities and their [`quirks`]. No code outside
//! this crate asks who made a device.

mod abilities;
mod device;
mod diagnosis;
pub mod host;
mod limits;
mod memory;
pub mod messages;
mod probe;
pub mod quirks;
mod rusticl;
mod selection;
pub mod settings;
mod target;

pub use device::{Device, Flushing, Kind, PciAddress};
pub use limits::{LEAST_SHARED_BYTES, Limits};
pub use memory::{Managed, Memory, MemoryRoute, Pinned};
pub use quirks::Quirk;
pub use target::*;

use probe::Probe;
use selection::Candidate;
use settings::Settings;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoDevice {
    #[error(
        "no OpenCL device was found: install your GPU's OpenCL driver, or run on the CPU with \
         'apt install pocl-opencl-icd'"
    )]
    NoneInstalled,
    #[error("no usable OpenCL device was found. {}", .0.join(" "))]
    NoneUsable(Vec<String>),
    #[error("no OpenCL device was found for {variable}={value}: the devices are {choices}")]
    NoneChosen { variable: &'static str, value: String, choices: String },
}

pub struct Devices {
    /// What a program sees, in HIP's order: the best first, unless the environment chooses. Never empty.
    pub visible: Vec<Device>,
    /// The others that `HIPSPV_DEVICE` could pick, each with the index that does so.
    pub hidden: Vec<(usize, Device)>,
}

/// [`Devices::visible`].
pub fn visible() -> Result<Vec<Device>, NoDevice> {
    find().map(|devices| devices.visible)
}

pub fn find() -> Result<Devices, NoDevice> {
    let settings = Settings::from_environment();
    let described: Vec<_> = host::starting_drivers(|| {
        rusticl::enable_gpus();
        let (probes, stack_bytes) = host::stacks::enlarged(Probe::all);
        probes.into_iter().map(|probe| (Device::describe(&probe, &settings, stack_bytes), probe)).collect()
    });
    let (mut devices, mut obstacles) = (Vec::new(), Vec::new());
    for (description, probe) in described {
        match description.inspect_err(|why| log!("leaving out {}: {why}", probe.name)) {
            Ok(device) => devices.push(device),
            Err(why) if probe.is_gpu() => obstacles.push(diagnosis::of_device(&probe, why)),
            Err(_) => {}
        }
    }
    // Whoever names a device has chosen, and wants no advice.
    if !devices.iter().any(|device| device.kind.is_gpu()) && (devices.is_empty() || settings.device.is_none()) {
        if obstacles.is_empty() {
            obstacles = diagnosis::of_machine();
        }
        if devices.is_empty() {
            return Err(if obstacles.is_empty() { NoDevice::NoneInstalled } else { NoDevice::NoneUsable(obstacles) });
        }
        if !obstacles.is_empty() {
            complain!("kernels run on the CPU, which HIPSPV_DEVICE=cpu chooses silently. {}", obstacles.join(" "));
        }
    }
    devices.sort_by_key(Device::rank);

    let candidate =
        |it: &Device| Candidate { label: it.label(), kind: it.kind, is_duplicate: it.is_second_way(&devices) };
    let candidates: Vec<_> = devices.iter().map(candidate).collect();
    let choice = selection::choose(&candidates, settings.visible_devices.as_deref(), settings.device.as_deref())?;
    let visible: Vec<_> = choice.visible.into_iter().map(|index| devices[index].clone()).collect();
    let hidden: Vec<_> = choice.hidden.into_iter().map(|(pick, index)| (pick, devices[index].clone())).collect();
    for (ordinal, device) in visible.iter().enumerate() {
        let (route, memory) = (device.target.route, device.memory.route);
        log!("device {ordinal} is {}: kernels as {route:?}, memory as {memory:?}", device.label());
    }
    for (pick, device) in &hidden {
        log!("{} is hidden: HIPSPV_DEVICE={pick} picks it", device.label());
    }
    Ok(Devices { visible, hidden })
}
