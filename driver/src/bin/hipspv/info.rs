use std::io::Write;

use anyhow::Result;
use driver::identity::{DEFAULT_CUDA_CAPABILITY, DEFAULT_WARP_SIZE};
use opencl_devices::{Device, Kind, MemoryRoute, Route, Target};

pub fn run(out: &mut impl Write) -> Result<()> {
    let devices = opencl_devices::visible()?;
    writeln!(out, "hipspv {}, HIP {}", driver::VERSION, driver::hip_version())?;
    for (ordinal, device) in devices.iter().enumerate() {
        writeln!(out, "\nDevice {ordinal}: {}{}", device.name, if ordinal == 0 { " (default)" } else { "" })?;
        for (label, value) in rows(device) {
            writeln!(out, "  {label:<16}{value}")?;
        }
    }
    writeln!(out, "\nEach device reports what a program was built for:")?;
    for (label, value) in identities() {
        writeln!(out, "  {label:<16}{value}")?;
    }
    Ok(())
}

fn identities() -> [(&'static str, String); 3] {
    let (major, minor) = (DEFAULT_CUDA_CAPABILITY / 10, DEFAULT_CUDA_CAPABILITY % 10);
    [
        ("Architecture", driver::OFFLOAD_ARCH.into()),
        ("Capability", format!("that of -arch; else {major}.{minor} for CUDA (sm_{major}{minor}), and 0.0 for HIP")),
        ("Warp size", format!("{DEFAULT_WARP_SIZE}; 64 with -mwavefrontsize64, or for HIP with --offload-arch=gfx9…")),
    ]
}

fn rows(device: &Device) -> Vec<(&'static str, String)> {
    let limits = &device.limits;
    let kind = match device.kind {
        Kind::DiscreteGpu => "discrete GPU",
        Kind::IntegratedGpu => "integrated GPU",
        Kind::Cpu => "CPU",
        Kind::Other => "accelerator",
    };
    let route = match device.target.route {
        Route::Spirv => "SPIR-V",
        Route::Source => "OpenCL C source",
    };
    let allocations = match device.memory.route {
        MemoryRoute::Usm => "unified shared memory (usm)",
        MemoryRoute::Svm => "shared virtual memory (svm)",
        MemoryRoute::Buffer | MemoryRoute::ProbedBuffer => "buffers with device addresses (buffer)",
    };
    let gibibytes = limits.memory_bytes as f64 / f64::from(1 << 30);
    let shared = device.target.shared.promised >> 10;
    vec![
        ("Driver", format!("{} {}", device.platform, device.driver_version)),
        ("Kind", format!("{kind}, {} multiprocessors", limits.multiprocessors)),
        ("Route", route.into()),
        ("Memory", format!("{gibibytes:.1} GiB, as {allocations}")),
        ("Blocks", format!("up to {} threads and {shared} KiB of shared memory", limits.threads_per_block)),
        ("Has", abilities(&device.target, true)),
        ("Lacks", abilities(&device.target, false)),
        ("Quirks", list(device.target.quirks.iter().map(<&str>::from))),
    ]
}

fn list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let names: Vec<_> = names.collect();
    if names.is_empty() { "nothing".into() } else { names.join(", ") }
}

fn abilities(target: &Target, present: bool) -> String {
    let abilities = [
        ("fp16", target.fp16),
        ("fp64", target.fp64),
        ("fused multiply-add", target.fused_multiply_add),
        ("float atomics", !target.float_atomics.is_empty()),
        ("inline PTX", target.ptx.is_some()),
    ];
    list(abilities.iter().filter(|(_, has)| *has == present).map(|(name, _)| *name))
}
