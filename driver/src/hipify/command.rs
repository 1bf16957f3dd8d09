//! The command `hipspv hipify`, also known as `hipify-perl`.

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};

use crate::hipify::files::{self, Exclusions};
use crate::hipify::port::{Options, port};
use crate::hipify::report::Report;

/// Port CUDA sources to HIP
///
/// Prints the ported text, and warns on standard error of whatever needs a person. As with hipify-perl, a long option
/// may also be written with one dash.
#[derive(clap::Args, Debug)]
pub struct Args {
    /// Source files, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    inputs: Vec<PathBuf>,
    /// Write the ported text to FILE
    #[arg(short, long, alias = "o", value_name = "FILE", group = "destination")]
    output: Option<PathBuf>,
    /// Change the files, and keep each original as FILE.prehip
    #[arg(long, alias = "in-place", group = "destination")]
    inplace: bool,
    /// Print the changes as a patch
    #[arg(long, group = "destination")]
    diff: bool,
    /// Only report what would be ported and what needs a person, by file and line
    #[arg(long, visible_alias = "report")]
    examine: bool,
    /// Write no ported text
    #[arg(long)]
    no_output: bool,
    /// List each change, and the totals
    #[arg(long)]
    print_stats: bool,
    /// Print no warnings
    #[arg(long)]
    quiet_warnings: bool,
    /// Do not warn of these names
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    whitelist: Vec<String>,
    /// Skip these folders
    #[arg(long, value_name = "DIRS", value_delimiter = ',')]
    exclude_dirs: Vec<PathBuf>,
    /// Skip these files
    #[arg(long, value_name = "FILES", value_delimiter = ',')]
    exclude_files: Vec<PathBuf>,
    /// Write launches as hipLaunchKernelGGL(...)
    #[arg(long)]
    hip_kernel_execution_syntax: bool,
    /// Keep launches as kernel<<<...>>>(...), which is the default
    #[arg(long)]
    cuda_kernel_execution_syntax: bool,
    /// Accepted for hipify-perl's sake; every name is always ported
    #[arg(long, hide = true)]
    experimental: bool,
    /// Refused by name, so that the message can say why
    #[arg(long, hide = true)]
    roc: bool,
}

/// Turns hipify-perl's `-inplace` into `--inplace`, for the parser of [`Args`].
pub fn with_double_dashes(words: impl IntoIterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    let mut options_ended = false;
    words.into_iter().map(move |word| {
        options_ended |= word == "--";
        match word.as_encoded_bytes() {
            [b'-', b'a'..=b'z', _, ..] if !options_ended => OsString::from_iter(["-".into(), word]),
            _ => word,
        }
    })
}

enum Destination<'a> {
    Nowhere,
    StandardOutput,
    Patch,
    File(&'a Path),
    InPlace,
}

impl Args {
    fn destination(&self) -> Result<Destination<'_>> {
        let has_folder = self.inputs.iter().any(|input| input.is_dir());
        Ok(match &self.output {
            _ if self.examine || self.no_output => Destination::Nowhere,
            _ if self.inplace => Destination::InPlace,
            _ if self.diff => Destination::Patch,
            _ if has_folder => bail!("to port a folder, choose --inplace, --diff or --report"),
            Some(_) if self.inputs.len() > 1 => bail!("-o takes the text of one file; port several with --inplace"),
            Some(path) => Destination::File(path),
            None => Destination::StandardOutput,
        })
    }
}

impl Destination<'_> {
    fn deliver(&self, path: &Path, original: &[u8], ported: &[u8]) -> Result<()> {
        match self {
            Self::StandardOutput => io::stdout().write_all(ported)?,
            Self::File(output) => files::write_whole(output, ported, output)?,
            Self::Patch if original != ported => io::stdout().write_all(&patch(path, original, ported))?,
            Self::InPlace if original != ported => files::replace_with_backup(path, original, ported)?,
            _ => {}
        }
        Ok(())
    }

    /// The report has standard output, unless code goes there.
    fn report_stream(&self) -> Box<dyn Write> {
        match self {
            Self::Nowhere | Self::InPlace => Box::new(BufWriter::new(io::stdout())),
            _ => Box::new(BufWriter::new(io::stderr())),
        }
    }
}

fn patch(path: &Path, original: &[u8], ported: &[u8]) -> Vec<u8> {
    // A tab ends the name for `patch`, which would otherwise stop at a space.
    let name = path.strip_prefix(".").unwrap_or(path).display();
    let patch = diffy::create_patch_bytes(original, ported).to_bytes();
    let hunks = patch.splitn(3, |&byte| byte == b'\n').nth(2).unwrap_or_default();
    [format!("--- a/{name}\t\n+++ b/{name}\t\n").as_bytes(), hunks].concat()
}

/// A file that cannot be ported is reported and fails the command, but the others are still done.
pub fn run(args: Args) -> Result<ExitCode> {
    ensure!(!args.roc, "--roc is not supported: libraries are ported to their hip* twins, which run on the roc* ones");
    let destination = args.destination()?;
    let exclusions = Exclusions::new(args.exclude_dirs.iter().chain(&args.exclude_files));
    let (mut report, mut stream) = (Report::new(args.examine || args.print_stats), destination.report_stream());
    let mut port_file = |path: PathBuf| -> Result<()> {
        let original = files::read(&path)?;
        let mut port = port(&original, &path, Options { launch_calls: args.hip_kernel_execution_syntax });
        port.findings.retain(|finding| !args.quiet_warnings && !args.whitelist.contains(&finding.subject));
        destination.deliver(&path, &original, &port.text)?;
        Ok(report.add(&path, &port, &mut stream)?)
    };
    let mut status = ExitCode::SUCCESS;
    for source in args.inputs.iter().flat_map(|input| files::sources(input, &exclusions)) {
        match source.and_then(&mut port_file) {
            Ok(()) => continue,
            Err(error) if is_closed_pipe(&error) => return Ok(ExitCode::FAILURE),
            Err(error) => eprintln!("hipify: error: {error:#}"),
        }
        status = ExitCode::FAILURE;
    }
    report.finish(&mut stream)?;
    io::stdout().flush()?;
    Ok(status)
}

/// The reader, such as `head`, has seen enough.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_patch_names_the_file_as_git_does() {
        let patch = super::patch("./my src/a.cu".as_ref(), b"x\r\ncudaFree", b"x\r\nhipFree");
        let expected = "--- a/my src/a.cu\t\n+++ b/my src/a.cu\t\n@@ -1,2 +1,2 @@\n x\r\n-cudaFree\n";
        assert!(patch.starts_with(expected.as_bytes()), "{}", String::from_utf8_lossy(&patch));
    }
}
