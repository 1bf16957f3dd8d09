//! Runs a program with the runtime's log on, then sums the log up and draws it.

mod labels;
mod page;
mod peaks;
mod roofline;
mod summary;
mod timeline;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use driver::Installation;
use formats::profile_log::{self, Record};
use labels::Labels;
use roofline::Roofline;

use crate::observed::{Output, Program};

#[derive(clap::Args)]
pub struct Args {
    /// Write the timeline to FILE [default: the program's name, with .trace.json]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Count each kernel's work, say what bounds it, and write a page to FILE [default: the name, with .roofline.html]
    #[arg(long, value_name = "FILE", num_args = 0..=1, require_equals = true)]
    roofline: Option<Option<PathBuf>>,
    #[command(flatten)]
    program: Program,
}

/// The report goes to the standard error, and the exit status is the program's, so that scripts around it still work.
pub fn run(args: &Args) -> Result<ExitCode> {
    let program = args.program.path();
    let name = program.file_name().unwrap_or_default();
    let path = |given: &Option<PathBuf>, suffix: &str| {
        given.clone().unwrap_or(OsString::from_iter([name, suffix.as_ref()]).into())
    };
    let (trace_path, page_path) =
        (path(&args.output, ".trace.json"), args.roofline.as_ref().map(|it| path(it, ".roofline.html")));
    let (trace, page) = (Output::new(&trace_path)?, page_path.as_deref().map(Output::new).transpose()?);
    let peaks =
        page.as_ref().map(|_| peaks::measure()).transpose().context("cannot measure the devices' peak rates")?;

    let run = args.program.run(profile_log::VARIABLE, |command| {
        command.envs(page.as_ref().map(|_| (profile_log::COUNTS_VARIABLE, "1")));
        command.envs(Installation::locate().map(|it| ("NVTX_INJECTION64_PATH", it.lib.join("libhipspv.so"))));
    })?;
    let mut log = &run.log[..];
    let mut records = Vec::<Record>::from_iter(std::iter::from_fn(|| formats::log::take(&mut log)));
    records.sort_by_key(|record| record.start);
    let (mut report, elapsed) = (io::stderr().lock(), summary::time(run.elapsed.as_nanos()));
    writeln!(report, "\n{} ran for {elapsed}, and ended with {}", program.display(), run.status)?;
    if !log.is_empty() {
        writeln!(report, "The last {} bytes of its log are unreadable: is the temporary folder full?", log.len())?;
    }
    if records.is_empty() {
        writeln!(report, "It made no call to hipspv's runtime.")?;
        return Ok(run.exit_code());
    }
    let (labels, name) = (Labels::of(&records), name.to_string_lossy());
    let (tables, peaks) = (summary::tables(&records, &labels), peaks.unwrap_or_default());
    let rooflines = Roofline::all(&records, &labels, &peaks);
    tables.iter().try_for_each(|table| write!(report, "\n{table}"))?;
    rooflines.iter().try_for_each(|roofline| write!(report, "\n{}", roofline.table()))?;
    trace.write(|out| timeline::write(&records, &labels, &name, out))?;
    writeln!(report, "\nThe timeline is in {}: open it in Perfetto.", trace_path.display())?;
    if let Some((page, path)) = page.zip(page_path.as_ref()) {
        page.write(|out| page::write(&name, &rooflines, &tables, out))?;
        writeln!(report, "The roofline is in {}: open it in a browser.", path.display())?;
    }
    Ok(run.exit_code())
}
