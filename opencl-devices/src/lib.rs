//! Finds the OpenCL devices of all platforms, and fills the one table of their abilities and quirks. No code outside
//! this crate asks who made a device.

mod compiler_options;
mod device;
mod limits;
mod memory;
pub mod messages;
mod probe;
mod selection;
mod settings;
mod target;

pub use device::{Device, Kind, PciAddress};
pub use limits::Limits;
pub use memory::{Managed, Memory, MemoryRoute, Pinned};

use probe::Probe;
use settings::Settings;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoDevice {
    #[error(
        "no OpenCL device was found: install your GPU's OpenCL driver, or run on the CPU with \
         'apt install pocl-opencl-icd'"
    )]
    NoneInstalled,
    #[error("no OpenCL device was found for {variable}={value}: the devices are {choices}")]
    NoneChosen { variable: &'static str, value: String, choices: String },
}

/// The devices that a program sees, in HIP's order: the best first, unless the environment chooses. Never empty.
pub fn visible() -> Result<Vec<Device>, NoDevice> {
    let settings = Settings::from_environment();
    let probes = Probe::all();
    compiler_options::set_for(&probes);
    let mut devices: Vec<_> = probes.iter().filter_map(|probe| Device::describe(probe, &settings)).collect();
    if devices.is_empty() {
        return Err(NoDevice::NoneInstalled);
    }
    devices.sort_by_key(Device::rank);

    let labels: Vec<_> = devices.iter().map(Device::label).collect();
    let chosen = selection::choose(&labels, settings.visible_devices.as_deref(), settings.device.as_deref())?;
    let devices: Vec<_> = chosen.into_iter().map(|index| devices[index].clone()).collect();
    for (ordinal, device) in devices.iter().enumerate() {
        let (route, memory) = (device.target.route, device.memory.route);
        log!("device {ordinal} is {}: kernels as {route:?}, memory as {memory:?}", device.label());
    }
    Ok(devices)
}
