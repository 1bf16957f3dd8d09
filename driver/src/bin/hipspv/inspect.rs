//! Shows the kernels in a file, and what a device's driver would be given for each.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use formats::bundle::{self, Bundle, Kernel, Needs, demangle, short_name};
use kernel_emit::stored;
use kernel_fit::{Code, Facts, Fitted};
use opencl_devices::{Route, SharedMemory, Target, WarpTier};

/// `hipLimitStackSize`, which only shapes the code of kernels that recurse.
const STACK_BYTES: u32 = 1024;

#[derive(clap::Args)]
pub struct Args {
    file: PathBuf,
    /// Only the kernels whose name, mangled or not, holds TEXT
    #[arg(short, long, value_name = "TEXT")]
    kernel: Option<String>,
    /// Print SPIR-V as text
    #[arg(long, group = "form")]
    spirv: bool,
    /// Print OpenCL C
    #[arg(long, group = "form")]
    opencl_c: bool,
    /// Print the SPIR-V that the file stores, before it is fitted to a device
    #[arg(long, group = "form")]
    stored: bool,
    /// Print the stored code as hipspv's IR, with the source line of each instruction
    #[arg(long, group = "form", conflicts_with = "save")]
    ir: bool,
    /// Write a file per kernel into DIR instead: binary SPIR-V, or source with --opencl-c
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Fit to a GPU with no vendor's abilities, not to the default device
    #[arg(long)]
    generic: bool,
    /// The shape of the block, on which the code for warps depends
    #[arg(long, value_name = "X[,Y[,Z]]", value_parser = parse_block)]
    block: Option<[u32; 3]>,
}

pub fn parse_block(text: &str) -> Result<[u32; 3]> {
    let sizes = text.split(',').map(str::parse).collect::<Result<Vec<u16>, _>>()?;
    let threads: u64 = sizes.iter().take(3).map(|&size| u64::from(size)).product();
    ensure!(sizes.len() <= 3 && (1..=1024).contains(&threads), "a block has up to 3 sizes, and 1 to 1024 threads");
    Ok(std::array::from_fn(|axis| sizes.get(axis).map_or(1, |&size| size.into())))
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let file = args.file.display();
    let bytes = fs::read(&args.file).with_context(|| format!("cannot read {file}"))?;
    let bundles = find_bundles(&bytes).with_context(|| file.to_string())?;
    let (device, target) = choose_target(args);
    let all = bundles.iter().flat_map(|bundle| bundle.kernels.iter().map(move |kernel| (kernel, bundle)));
    let mut entries: Vec<_> = all.map(|(kernel, bundle)| Entry { kernel, bundle, args, target: &target }).collect();
    if let Some(text) = &args.kernel {
        entries.retain(|entry| entry.kernel.name.contains(text) || demangle(entry.kernel.name).contains(text));
        ensure!(!entries.is_empty(), "no kernel's name in {file} holds `{text}`");
    }

    if let Some(dir) = &args.save {
        fs::create_dir_all(dir).with_context(|| format!("cannot make {}", dir.display()))?;
        for (index, entry) in entries.iter().enumerate() {
            // Static kernels of different files may share a name, and a template's may be longer than a file's can be.
            let name = entry.kernel.name.replace(|it: char| !it.is_ascii_alphanumeric(), "_");
            let path = dir.join(format!("{index}-{name:.200}.{}", if args.opencl_c { "cl" } else { "spv" }));
            fs::write(&path, entry.code()?).with_context(|| format!("cannot write {}", path.display()))?;
            writeln!(out, "{}", path.display())?;
        }
    } else if args.ir {
        for Entry { kernel, .. } in entries {
            writeln!(out, "; {}\n{}", demangle(kernel.name), stored::load_with_locations(&kernel.code)?)?;
        }
    } else if args.spirv || args.stored || args.opencl_c {
        entries.iter().try_for_each(|entry| entry.print_code(out))?;
    } else if entries.is_empty() {
        writeln!(out, "{file} has no kernels (those compiled with -fgpu-rdc appear once linked)")?;
    } else {
        writeln!(out, "Kernels in {file}, as fitted to {device}")?;
        entries.iter().try_for_each(|entry| entry.print_summary(out))?;
    }
    Ok(())
}

/// Objects, archives, executables and code objects all embed the same bytes, so the container does not matter.
pub fn find_bundles(bytes: &[u8]) -> Result<Vec<Bundle<'_>>> {
    let is_binary = [&b"\x7fELF"[..], b"!<arch>", &bundle::MAGIC].iter().any(|magic| bytes.starts_with(magic));
    ensure!(is_binary, "not an object, archive, executable or code object");
    Ok(memchr::memmem::find_iter(bytes, &bundle::MAGIC)
        .map(|at| Bundle::parse(&bytes[at..]))
        .collect::<Result<_, _>>()?)
}

fn choose_target(args: &Args) -> (String, Target) {
    let device = (!args.generic && !args.stored && !args.ir).then(opencl_devices::visible).and_then(Result::ok);
    let (name, mut target) = match device.as_deref() {
        Some([device, ..]) => (device.label(), device.target.clone()),
        _ => {
            let (route, shared) = (Route::Spirv, SharedMemory::of(u32::MAX));
            let target =
                Target { route, shared, fp16: true, fp64: true, fused_multiply_add: true, ..Target::default() };
            ("a generic GPU".into(), target)
        }
    };
    if args.opencl_c {
        target.route = Route::Source;
    } else if args.spirv || args.save.is_some() {
        target = Target { route: Route::Spirv, ptx: None, ..target };
    }
    (name, target)
}

struct Entry<'a> {
    kernel: &'a Kernel<'a>,
    bundle: &'a Bundle<'a>,
    args: &'a Args,
    target: &'a Target,
}

impl Entry<'_> {
    fn fit(&self) -> Result<Fitted, kernel_fit::Error> {
        let block = self.args.block.unwrap_or([self.kernel.max_threads.unwrap_or(256).min(256), 1, 1]);
        let facts = Facts::required(self.kernel, self.target, block, STACK_BYTES);
        let fit = |facts: &Facts| kernel_fit::fit(self.kernel, self.bundle.warp_size, self.target, facts);
        match fit(&facts) {
            Err(kernel_fit::Error::NeedsBlock) => fit(&facts.with_block(block)),
            fitted => fitted,
        }
    }

    fn code(&self) -> Result<Vec<u8>> {
        if self.args.stored {
            return Ok(self.kernel.code.spirv()?.into());
        }
        Ok(match self.fit().with_context(|| format!("cannot fit {}", demangle(self.kernel.name)))?.code {
            Code::Spirv(words) => words.into_iter().flat_map(u32::to_le_bytes).collect(),
            Code::Source(text) => text.into_bytes(),
        })
    }

    fn print_code(&self, out: &mut impl Write) -> Result<()> {
        let (name, code) = (demangle(self.kernel.name), self.code()?);
        if self.args.opencl_c {
            Ok(writeln!(out, "// {name}\n{}", String::from_utf8_lossy(&code))?)
        } else {
            Ok(writeln!(out, "; {name}\n{}\n", kernel_emit::spirv::disassemble(&code)?)?)
        }
    }

    fn print_summary(&self, out: &mut impl Write) -> Result<()> {
        let kernel = self.kernel;
        let needs: Vec<_> = kernel.needs.iter_names().map(|(name, _)| name.to_lowercase().replace('_', " ")).collect();
        let fitted = self.fit();
        let warps = fitted.as_ref().ok().and_then(|fitted| fitted.warps.as_ref());
        let rows = [
            ("Symbol", Some(kernel.name.into())),
            ("Symbol", (short_name(kernel.name) != demangle(kernel.name)).then(|| kernel.name.into())),
            ("Built for", self.bundle.capability.map(|it| if it == 0 { "HIP".into() } else { format!("sm_{it}") })),
            ("Arguments", Some(format!("{}, in {} bytes", kernel.arguments.len(), kernel.argument_bytes()))),
            ("Memory", Some(format!("{} bytes shared, {} per thread", kernel.static_shared, kernel.private_bytes))),
            ("Bounds", kernel.max_threads.map(|threads| format!("{threads} threads"))),
            ("Needs", (!needs.is_empty()).then(|| needs.join(", "))),
            (
                "Warps",
                warps.map(|it| format!("{} lanes, {} tier: {}", self.bundle.warp_size, tier_name(it.tier), it.reason)),
            ),
            (
                "Doubles",
                (kernel.needs.contains(Needs::FP64) && !self.target.fp64)
                    .then(|| "emulated, as the device has none".into()),
            ),
            ("Cannot run", fitted.as_ref().err().map(ToString::to_string)),
        ];
        writeln!(out, "\n{}", short_name(kernel.name))?;
        for (label, value) in rows {
            if let Some(value) = value {
                writeln!(out, "  {label:<12}{value}")?;
            }
        }
        Ok(())
    }
}

fn tier_name(tier: WarpTier) -> &'static str {
    match tier {
        WarpTier::Native => "native",
        WarpTier::Predicated => "predicated",
        WarpTier::StateMachine => "state machine",
    }
}
