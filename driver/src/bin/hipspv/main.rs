//! The toolchain's commands other than the compiler.

mod cache;
mod check;
mod config;
mod info;
mod inspect;
mod observed;
mod prebuild;
mod profile;
mod runtime;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, iter};

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser, Subcommand};
use driver::{hipify, identity};

/// ROCm's and CUDA's programs, which installed trees link to this one, and the arguments that each stands for.
const VENDORS_NAMES: &[(&str, &[&str])] = &[
    ("hipconfig", &["config"]),
    ("hipify-perl", &["hipify"]),
    ("rocm_agent_enumerator", &["config", "--architecture", "--newline", "--"]),
    ("__nvcc_device_query", &["native-capability"]),
];

/// Tools for HIP programs on OpenCL devices. The compiler is hipspv-cc.
#[derive(Parser)]
#[command(name = "hipspv", bin_name = "hipspv", version, disable_help_subcommand = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the devices, their abilities and the route that each takes
    Info,
    /// List the kernels in an object, library, executable or code object, or print their code
    Inspect(inspect::Args),
    Hipify(hipify::Args),
    /// Run a program, and report its kernels' bad accesses, races and inconsistent barriers, and its leaks
    Check(check::Args),
    /// Run a program, print where its time went, and write a timeline for Perfetto
    Profile(profile::Args),
    /// Build a program's kernels into the cache, so that its launches wait for no compiler
    Prebuild(prebuild::Args),
    /// Show or clear the cache of built kernels and precompiled headers
    Cache(cache::Args),
    /// Print what build systems ask of hipconfig
    Config(config::Args),
    /// Print the completion script for a shell
    Completions {
        shell: clap_complete::Shell,
    },
    /// Print the compute capability that -arch=native stands for
    #[command(hide = true)]
    NativeCapability {
        /// Even one below the default
        #[arg(long)]
        suited: bool,
    },
    /// Build kernels for the program that started this process
    #[command(hide = true)]
    BuildHelper,
    /// Write the man pages into a folder
    #[command(hide = true)]
    Manual {
        dir: PathBuf,
    },
}

fn arguments() -> Vec<OsString> {
    let name = driver::invoked_name();
    let implied = VENDORS_NAMES.iter().filter(move |(known, _)| name == *known).flat_map(|(_, words)| *words);
    let words: Vec<_> =
        iter::once(&"hipspv").chain(implied).map(OsString::from).chain(env::args_os().skip(1)).collect();
    if words.get(1).is_some_and(|command| command == "hipify") {
        hipify::with_double_dashes(words).collect()
    } else {
        words
    }
}

fn run(command: Command, out: &mut impl Write) -> Result<ExitCode> {
    match command {
        Command::Info => info::run(out)?,
        Command::Inspect(args) => inspect::run(&args, out)?,
        Command::Hipify(args) => return hipify::run(args),
        Command::Check(args) => return check::run(&args, out),
        Command::Profile(args) => return profile::run(&args),
        Command::Prebuild(args) => prebuild::run(&args, out)?,
        Command::Cache(args) => cache::run(&args, out)?,
        Command::Config(args) => config::run(&args, out)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "hipspv", &mut script);
            out.write_all(&script)?;
        }
        Command::NativeCapability { suited } => {
            let capability = identity::suited_capability().context("no OpenCL device was found")?;
            writeln!(out, "{}", if suited { capability } else { capability.max(identity::DEFAULT_CUDA_CAPABILITY) })?;
        }
        Command::BuildHelper => runtime::Runtime::load()?.serve_builds()?,
        Command::Manual { dir } => clap_mangen::generate_to(Cli::command(), dir)?,
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    run(Cli::parse_from(arguments()).command, &mut io::stdout()).unwrap_or_else(|error| {
        // A reader such as head has seen enough.
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        eprintln!("hipspv: error: {error:#}");
        ExitCode::FAILURE
    })
}
