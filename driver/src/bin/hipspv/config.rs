//! Answers as ROCm's hipconfig does. The platform is `amd`, since that is the dialect which the headers speak.

use std::io::Write;

use anyhow::Result;
use driver::Installation;

#[derive(clap::Args)]
pub struct Args {
    /// The level of HIP
    #[arg(short, long)]
    version: bool,
    /// The root of the installed tree
    #[arg(short, long, visible_alias = "rocmpath", visible_short_alias = 'R')]
    path: bool,
    /// The platform that build systems should assume
    #[arg(short = 'P', long)]
    platform: bool,
    /// The kind of compiler
    #[arg(short, long)]
    compiler: bool,
    /// The kind of runtime
    #[arg(short, long)]
    runtime: bool,
    /// The folder with a clang++ that compiles HIP
    #[arg(short = 'l', long)]
    hipclangpath: bool,
    /// The preprocessor flags for other compilers
    #[arg(short = 'C', long = "cpp_config")]
    cpp_config: bool,
    /// The name to give to --offload-arch
    #[arg(long)]
    architecture: bool,
    /// Everything, with labels; the default
    #[arg(short, long, visible_alias = "check")]
    full: bool,
    /// End the answer with a newline
    #[arg(short, long)]
    newline: bool,
    /// rocm_agent_enumerator's filters, which change nothing with one architecture
    #[arg(last = true, hide = true)]
    _filters: Vec<String>,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let installation = Installation::locate()?;
    let root = installation.root.display();
    let cpp_config = format!("{} -I{}", driver::PLATFORM_MACROS.join(" "), installation.include().display());
    let facts = [
        (args.version, "HIP_VERSION", format!("{}-0", driver::hip_version())),
        (args.path, "HIP_PATH", root.to_string()),
        (args.platform, "HIP_PLATFORM", "amd".into()),
        (args.compiler, "HIP_COMPILER", "clang".into()),
        (args.runtime, "HIP_RUNTIME", "rocclr".into()),
        (args.hipclangpath, "HIP_CLANG_PATH", format!("{root}/llvm/bin")),
        (args.cpp_config, "CPP_CONFIG", cpp_config),
        (args.architecture, "OFFLOAD_ARCH", driver::OFFLOAD_ARCH.into()),
    ];
    let answers: Vec<&str> = facts.iter().filter(|(is_asked, ..)| *is_asked).map(|(.., value)| &**value).collect();
    if args.full || answers.is_empty() {
        writeln!(out, "hipspv {}", driver::VERSION)?;
        return Ok(facts.iter().try_for_each(|(_, label, value)| writeln!(out, "{label:<15}: {value}"))?);
    }
    // Scripts take the answer as it comes, so a newline would become part of a path.
    Ok(write!(out, "{}{}", answers.join("\n"), if args.newline { "\n" } else { "" })?)
}
